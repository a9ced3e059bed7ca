// Files whose content comes from a function of the application, when it is first needed.
import { toBytes } from "../../../src/core/bytes.ts";
import { messageOf } from "../../../src/core/errors.ts";
import { FsError } from "./errors.ts";
import type { FileNode } from "./nodes.ts";

/** Gives a file's content. */
export type FileProvider = () => string | Uint8Array | Promise<string | Uint8Array>;

/** Code that cannot wait has met a file that is not loaded. Its caller may load it and try again. */
export class NotLoaded extends FsError {
  constructor(readonly file: FileNode, path: string, reason: string) {
    super("EIO", path, reason);
  }
}

/** The content that a file waits for. */
export class LazyContent {
  #loading?: Promise<Uint8Array>;
  #failure?: FsError;

  /** `keep` gets the bytes, and gives those that the workspace holds. It throws past a limit. */
  constructor(
    private readonly path: string,
    private readonly provide: FileProvider,
    private readonly keep: (bytes: Uint8Array) => Uint8Array,
  ) {}

  /** Calls the provider once, and again only after a failure. */
  load(): Promise<Uint8Array> {
    return this.#loading ??= this.#fetch().catch((error) => {
      this.#loading = undefined;
      const reason = error instanceof FsError
        ? error.reason
        : `Its content could not be loaded (${messageOf(error)})`;
      throw this.#failure = new FsError("EIO", this.path, reason);
    });
  }

  /** For code that cannot wait, and did not load the file first. */
  refuse(file: FileNode): never {
    const reason = "Its content is not loaded yet; read it once, as with wc -c, and try again";
    throw new NotLoaded(file, this.path, this.#failure?.reason ?? reason);
  }

  async #fetch(): Promise<Uint8Array> {
    const content = await this.provide();
    if (typeof content === "string" || content instanceof Uint8Array) {
      return this.keep(toBytes(content));
    }
    throw new TypeError("its function must give a string or a Uint8Array");
  }
}

/** Makes a file wait. Its size and bytes then throw, so that nothing takes it for an empty one. */
export function defer(
  file: Omit<FileNode, "buffer" | "size">,
  lazy: NonNullable<FileNode["lazy"]>,
): FileNode {
  const absent = { get: () => lazy.refuse(file as FileNode), configurable: true };
  file.lazy = lazy;
  return Object.defineProperties(file, { buffer: absent, size: absent }) as FileNode;
}

/** Ends a file's wait. */
export function fill(file: FileNode, buffer: Uint8Array): void {
  file.lazy = undefined;
  Object.defineProperties(
    file,
    Object.getOwnPropertyDescriptors({ buffer, size: buffer.length }),
  );
}

/** Resolves when the file has its content. */
export async function loadFile(file: FileNode): Promise<void> {
  const bytes = await file.lazy?.load();
  // The workspace has filled its own file by now, but not a snapshot of it.
  if (file.lazy) fill(file, bytes!);
}

/** A file as it is now, whatever happens to it later. */
export function snapshotOf(file: FileNode): FileNode {
  if (!file.lazy) return { ...file };
  const { kind, ino, mode, mtime, links, version, replacedAt, lazy } = file;
  return defer({ kind, ino, mode, mtime, links, version, replacedAt }, lazy);
}
