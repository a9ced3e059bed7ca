// The content of the workspace's files, as sources and sinks.
import { snapshotOf } from "../fs/lazy.ts";
import type { FileNode } from "../fs/nodes.ts";
import { FileReader } from "../fs/reader.ts";
import type { Workspace } from "../fs/workspace.ts";
import type { Budget } from "./budget.ts";
import { loadNode } from "./lazy_files.ts";
import { ByteSink } from "./sinks.ts";
import { ByteSource } from "./sources.ts";
import type { Stage } from "./stage.ts";
import { awaitStore, storeOf } from "./stored_files.ts";

/** Reads a file. It sees later writes, but keeps the old content of a file that is replaced. */
export class FileSource extends ByteSource {
  readonly #reader = new FileReader();
  #seen: FileNode;

  constructor(private readonly file: FileNode, private readonly stage?: Stage) {
    super();
    this.#seen = snapshotOf(stage?.view(file) ?? file);
  }

  /** Like a stream, a file that is not loaded yet has none. */
  override get size(): number | undefined {
    const file = this.#current();
    return file.lazy ? undefined : file.size;
  }

  /** Waits until `take` can give `min` bytes from `position` on. */
  override wait(budget: Budget, min = 1, position = this.position): Promise<void> {
    const file = this.#current();
    if (file.lazy) return loadNode({ budget }, file);
    return awaitStore(budget, this.#reader.load(file, position, min));
  }

  /** It gives fewer than `min` bytes only at the end. */
  take(max: number, min = Math.min(max, 1)): Uint8Array | undefined {
    const file = this.#current();
    const bytes = file.lazy ? undefined : this.#reader.take(file, this.position, max, min);
    this.position += bytes?.length ?? 0;
    return bytes;
  }

  /** For a command that cannot wait: brings the rest from the store, if it is at most `max` bytes. */
  async readAhead(budget: Budget, max: number): Promise<void> {
    const [file, { position }] = [this.#current(), this];
    if (!file.pages || file.size - position > max) return;
    if (!this.#reader.take(file, position, Infinity)) await this.wait(budget, Infinity);
  }

  override reopen(): ByteSource {
    return new FileSource(this.file, this.stage);
  }

  /** Without a stage, it stays with the file as it was opened. */
  #current(): FileNode {
    const [file, seen] = [this.stage?.view(this.file), this.#seen];
    const hasChanged = file && file.version !== seen.version && file.replacedAt === seen.replacedAt;
    return hasChanged ? this.#seen = snapshotOf(file) : seen;
  }
}

/** Writes a file at `cursor`, which a reader may share, or else at its end. */
export class FileSink extends ByteSink {
  constructor(
    private readonly fs: Workspace,
    override readonly file: FileNode,
    private readonly cursor?: { position: number },
  ) {
    super();
  }

  override wait(budget: Budget): Promise<void> {
    this.isFull = false;
    return storeOf(this.fs).wait(budget);
  }

  protected push(bytes: Uint8Array): void {
    this.fs.write(this.file, bytes, this.cursor?.position ?? this.file.size);
    if (this.cursor) this.cursor.position += bytes.length;
    this.isFull = this.fs.pager.isBehind;
  }
}
