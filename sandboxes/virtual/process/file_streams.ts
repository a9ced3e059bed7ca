// The content of the workspace's files, as sources and sinks. Commands and redirections reach it in
// no other way, so a store that loads and saves on demand needs only `wait` and `isFull` here.
import { snapshotOf } from "../fs/lazy.ts";
import { contentOf, type FileNode } from "../fs/nodes.ts";
import type { Workspace } from "../fs/workspace.ts";
import type { Budget } from "./budget.ts";
import { loadNode } from "./lazy_files.ts";
import { ByteSink } from "./sinks.ts";
import { ByteSource } from "./sources.ts";
import type { Stage } from "./stage.ts";

/** Reads a file. It sees later writes, but keeps the old content of a file that is replaced. */
export class FileSource extends ByteSource {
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

  override wait(budget: Budget): Promise<void> {
    return loadNode({ budget }, this.#current());
  }

  take(max: number): Uint8Array | undefined {
    const file = this.#current();
    if (file.lazy) return undefined;
    const bytes = contentOf(file).subarray(this.position, this.position + max);
    this.position += bytes.length;
    return bytes;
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

  protected push(bytes: Uint8Array): void {
    this.fs.write(this.file, bytes, this.cursor?.position ?? this.file.size);
    if (this.cursor) this.cursor.position += bytes.length;
  }
}
