import { snapshotOf } from "../fs/lazy.ts";
import type { Ledger } from "../fs/ledger.ts";
import type { FileNode } from "../fs/nodes.ts";

/**
 * A stage of a pipeline, a process substitution, or the rest of a call.
 *
 * In bash, `sort f | tee f` is a race that often empties `f`. Here, while a stage writes a file, the
 * stages that feed it go on seeing the file as it was.
 */
export class Stage {
  /** The stages whose output comes here. */
  readonly feeders: Set<Stage> = new Set();
  /** Whether it has opened a file in order to write. */
  hasWritten = false;
  hasEnded = false;
  #originals?: Map<FileNode, FileNode>;

  /** `source` names it in messages. */
  constructor(readonly ledger: Ledger, readonly outer?: Stage, readonly source = "") {}

  /** A file as this stage reads it. */
  view(file: FileNode): FileNode {
    return this.#originals?.get(file) ?? this.outer?.view(file) ?? file;
  }

  /** The running stages that feed this one or those around it. */
  upstream(inner?: Stage): Stage[] {
    const feeders = inner && this.feeders.has(inner) ? [] : [...this.feeders];
    return [...feeders.filter((stage) => !stage.hasEnded), ...this.outer?.upstream(this) ?? []];
  }

  /** Comes before the first change to a file. Call the result when the writing is over. */
  beginWrite(file: FileNode): () => void {
    this.noteWrite();
    const readers = this.upstream().filter((stage) => !stage.#originals?.has(file));
    const original = readers.length > 0 ? snapshotOf(file) : undefined;
    const size = original && !original.lazy ? original.pages?.memory ?? original.size : 0;
    for (const stage of readers) (stage.#originals ??= new Map()).set(file, original!);
    this.ledger.running += size;
    return () => {
      for (const stage of readers) stage.#originals!.delete(file);
      this.ledger.running -= size;
    };
  }

  noteWrite(): void {
    this.hasWritten = true;
    this.outer?.noteWrite();
  }
}
