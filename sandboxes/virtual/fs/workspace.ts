import { dirname, isInside } from "../../../src/core/paths.ts";
import { limitMessage, type Limits } from "../limits.ts";
import type { Backing } from "./backing.ts";
import { FileClock } from "./clock.ts";
import { FsError } from "./errors.ts";
import { defer, type FileProvider, fill, LazyContent, loadFile } from "./lazy.ts";
import { Ledger } from "./ledger.ts";
import { locate, type Place } from "./locate.ts";
import { contentOf, type DirectoryNode, type FileNode, type FsNode } from "./nodes.ts";
import { LARGE_FILE_BYTES, Pager } from "./pager.ts";
import { PAGE_BYTES, type Pages } from "./pages.ts";
import { readRange, wholeFileBytes } from "./reader.ts";
import { walk } from "./walk.ts";

/** The flags of `open(2)` that touch the file. */
export interface OpenOptions {
  create?: boolean;
  /** With `create`, fail when the name exists. */
  exclusive?: boolean;
  truncate?: boolean;
  /** The mode of a new file. */
  mode?: number;
}

const EMPTY = new Uint8Array();

/** The memory that a name and its node take. */
const NAME_BYTES = 400;

/**
 * The filesystem. It is synchronous, because an engine's system calls cannot wait.
 * Paths are absolute, and every failure is an {@linkcode FsError}.
 */
export class Workspace {
  /** Grows whenever a name or a file's content changes. */
  revision = 0;
  /** The last error that a limit caused. */
  lastRefusal?: FsError;
  /** When set, it collects the paths that are made, removed or opened in order to write. */
  touched?: Set<string>;
  /** The memory of the sandbox that these files belong to. */
  readonly ledger: Ledger;
  /** Keeps the files' content within that memory, where there is a store. */
  readonly pager: Pager;
  /** The source of modification times, and of the present that they are compared with. */
  readonly clock: FileClock = new FileClock();
  /** The files that have a name, and are not loaded yet. */
  readonly lazyFiles: Set<FileNode> = new Set();
  readonly #limits: Limits;
  readonly #root: DirectoryNode;
  #inodes = 0;
  #bytes = 0;
  #names = 0;

  constructor(limits: Limits, backing?: Backing) {
    this.#limits = limits;
    this.ledger = new Ledger(limits);
    this.pager = new Pager(this.ledger, backing);
    this.#root = { kind: "directory", entries: new Map(), ...this.#inode(0o755) };
  }

  /** The bytes in all files. */
  get usedBytes(): number {
    return this.#bytes;
  }

  /** Whether content that is written can leave memory. */
  get spills(): boolean {
    return this.pager.spills;
  }

  /** The node at `path`, or undefined when the path leads nowhere. */
  find(path: string, follow = true): FsNode | undefined {
    try {
      return locate(this.#root, path, follow).node;
    } catch (error) {
      if (error instanceof FsError) return undefined;
      throw error;
    }
  }

  /** The node at `path`. Its `mode` and `mtime` may be assigned. */
  stat(path: string, follow = true): FsNode {
    return this.#existing(path, follow).node;
  }

  /** The path without links. Only its last name may be missing. */
  realPath(path: string): string {
    return locate(this.#root, path, true).path;
  }

  /** The path without links, as `realpath -m` gives it: any part may be missing. */
  canonicalPath(path: string): string {
    return locate(this.#root, path, true, true).path;
  }

  /** The regular file at `path`. */
  open(path: string, options: OpenOptions = {}): FileNode {
    const place = locate(this.#root, path, !options.exclusive);
    if (!place.node) {
      if (!options.create) throw new FsError("ENOENT", path);
      if (path.endsWith("/")) throw new FsError("EISDIR", path);
      const inode = this.#inode(options.mode ?? 0o644);
      const file: FileNode = {
        kind: "file",
        buffer: EMPTY,
        size: 0,
        links: 0,
        version: 0,
        ...inode,
      };
      this.#attach(place, file);
      return file;
    }
    if (options.exclusive) throw new FsError("EEXIST", path);
    if (place.node.kind !== "file") throw new FsError("EISDIR", path);
    if (options.create || options.truncate) this.touched?.add(place.path);
    if (options.truncate) this.truncate(place.node, 0);
    return place.node;
  }

  /** A file's bytes, not copied: see {@linkcode contentOf}. */
  readFile(path: string): Uint8Array {
    return contentOf(this.open(path));
  }

  /**
   * The same for a file that may have to be loaded.
   * @throws {FsError} When it is too large to hold.
   */
  async readWhole(path: string, { asCopy = false } = {}): Promise<Uint8Array<ArrayBuffer>> {
    const file = this.open(path);
    await loadFile(file);
    const max = wholeFileBytes(this.#limits);
    if (this.spills && file.size > max) {
      const reason = `Too large to read at once (${file.size} bytes, limit ${max}). ` +
        "Use a command that streams it, such as head, grep or sql";
      throw new FsError("EFBIG", path, reason);
    }
    const isJoined = file.pages && file.size > PAGE_BYTES;
    const bytes = await readRange(file) as Uint8Array<ArrayBuffer>;
    return asCopy && !isJoined ? bytes.slice() : bytes;
  }

  /** Replaces a file's content with a copy of `bytes`. When it fails, nothing has changed. */
  writeFile(path: string, bytes: Uint8Array, mode?: number): void {
    this.write(this.#emptied(path, bytes.length, bytes.length, mode), bytes, 0);
  }

  /** The same for a buffer that becomes the file's own, in a workspace that does not spill. */
  adoptFile(path: string, buffer: Uint8Array): void {
    const file = this.#emptied(path, buffer.length, buffer.length);
    file.pages = undefined;
    file.buffer = buffer;
    this.#changed(file, buffer.length);
    this.pager.count(file);
  }

  /** The same for the content of another file. What is in the store is shared, and not read. */
  copyFile(source: FileNode, path: string, mode?: number): void {
    if (!source.pages) return this.writeFile(path, contentOf(source), mode);
    this.writePages(path, source.pages.clone(source.size), mode);
  }

  /** The same for pages, which become the file's own. */
  writePages(path: string, pages: Pages, mode?: number): void {
    const file = this.#emptied(path, pages.size, pages.memory, mode);
    file.pages = pages;
    this.#changed(file, pages.size);
    this.pager.count(file);
  }

  /** Makes a file whose content is asked for when it is first needed. Loading is no change. */
  writeLazily(path: string, provide: FileProvider): void {
    const file = this.open(path, { create: true, truncate: true });
    const lazy = new LazyContent(path, provide, (given) => {
      // It may have been replaced or removed meanwhile, and still have a reader.
      if (!this.lazyFiles.has(file)) return new Uint8Array(given);
      this.#admit(0, given.length, path);
      this.#allocate(given.length, path);
      this.#fill(file, new Uint8Array(given));
      return file.buffer;
    });
    this.lazyFiles.add(defer(file, lazy));
  }

  /** Appends in amortised constant time a byte. */
  appendFile(path: string, bytes: Uint8Array): void {
    const file = this.open(path, { create: true });
    this.write(file, bytes, file.size);
  }

  /** Copies `bytes` into an open file: all of them, or none. */
  write(file: FileNode, bytes: Uint8Array, position: number): void {
    if (bytes.length === 0) return;
    const size = Math.max(file.size, position + bytes.length);
    // SQLite undoes a transaction by writing inside a pinned file, and that must not be refused.
    const isPinned = this.pager.isPinned(file);
    if (!isPinned) this.pager.checkStore();
    this.#resize(file, size, isPinned ? size - file.size : bytes.length);
    if (!file.pages) return file.buffer.set(bytes, position);
    file.pages.write(bytes, position);
    this.pager.count(file);
  }

  /** Cuts an open file, or extends it with zeros. */
  truncate(file: FileNode, size: number): void {
    if (file.lazy && size === 0) this.#fill(file, EMPTY);
    // A new buffer, so that whoever is still reading the old content sees all of it.
    if (size < file.size) {
      file.pages = size > 0 ? file.pages?.clone(size) : undefined;
      file.buffer = file.buffer.slice(0, size);
    }
    this.#resize(file, size, 0);
    this.pager.count(file);
  }

  /** Creates a directory. With `recursive`, also its parents, and it may exist already. */
  mkdir(path: string, options: { recursive?: boolean; mode?: number } = {}): void {
    if (options.recursive) {
      if (this.find(path)?.kind === "directory") return;
      if (path.length > 1 && !this.find(dirname(path))) this.mkdir(dirname(path), options);
      if (this.find(path)?.kind === "directory") return;
    }
    const inode = this.#inode(options.mode ?? 0o755);
    this.#attach(this.#vacant(path), { kind: "directory", entries: new Map(), ...inode });
  }

  /** The names in a directory, sorted. */
  readDir(path: string): string[] {
    const node = this.stat(path);
    if (node.kind !== "directory") throw new FsError("ENOTDIR", path);
    return [...node.entries.keys()].sort();
  }

  /** Every node below a directory with its path, parents first. Links are not followed. */
  *walk(path = "/"): Generator<[string, FsNode]> {
    for (const visit of walk(this, path)) if (visit.depth > 0) yield [visit.path, visit.node];
  }

  /** Removes a file, a link or an empty directory; with `recursive`, any directory. */
  remove(path: string, options: { recursive?: boolean } = {}): void {
    const { parent, name, node, path: real } = this.#existing(path, false);
    if (node === this.#root) throw new FsError("EBUSY", path);
    if (node.kind === "directory" && node.entries.size > 0 && !options.recursive) {
      throw new FsError("ENOTEMPTY", path);
    }
    this.#detach(parent, name);
    this.touched?.add(real);
  }

  /** Removes everything. */
  clear(): void {
    for (const name of this.readDir("/")) this.#detach(this.#root, name);
    this.pager.forgetAll();
  }

  /** Moves a node, and replaces what `rename(2)` would replace. */
  rename(from: string, to: string): void {
    const source = this.#existing(from, false);
    const target = locate(this.#root, to, false);
    if (source.node === target.node) return;
    const isDirectory = source.node.kind === "directory";
    if (isDirectory && isInside(target.path, source.path)) throw new FsError("EINVAL", to);
    if (!isDirectory && !target.node && to.endsWith("/")) throw new FsError("ENOTDIR", to);
    if (target.node) {
      if (isDirectory !== (target.node.kind === "directory")) {
        throw new FsError(isDirectory ? "ENOTDIR" : "EISDIR", to);
      }
      this.remove(target.path);
    }
    source.parent.entries.delete(source.name);
    target.parent.entries.set(target.name, source.node);
    this.touched?.add(source.path).add(target.path);
    source.parent.mtime = target.parent.mtime = this.clock.stamp();
    this.revision++;
  }

  /** Creates a symbolic link at `path`. */
  symlink(target: string, path: string): void {
    if (target === "") throw new FsError("ENOENT", path);
    if (target.length > 4096) throw new FsError("ENAMETOOLONG", path);
    this.#attach(this.#vacantForLink(path), { kind: "symlink", target, ...this.#inode(0o777) });
  }

  /** Gives an existing file the further name `path`. */
  link(existing: string, path: string): void {
    const node = this.stat(existing);
    if (node.kind !== "file") throw new FsError("EPERM", existing);
    this.#attach(this.#vacantForLink(path), node);
  }

  /** The target of a symbolic link. */
  readLink(path: string): string {
    const node = this.stat(path, false);
    if (node.kind !== "symlink") throw new FsError("EINVAL", path);
    return node.target;
  }

  #inode(mode: number): { ino: number; mode: number; mtime: number; born: number } {
    const born = this.clock.stamp();
    return { ino: ++this.#inodes, mode: mode & 0o7777, mtime: born, born };
  }

  #existing(path: string, follow: boolean): Place & { node: FsNode } {
    const place = locate(this.#root, path, follow);
    if (!place.node) throw new FsError("ENOENT", path);
    return place as Place & { node: FsNode };
  }

  #vacant(path: string): Place {
    const place = locate(this.#root, path, false);
    if (place.node) throw new FsError("EEXIST", path);
    return place;
  }

  /** A vacant place for a link, which a name that ends in a slash cannot be. */
  #vacantForLink(path: string): Place {
    const place = this.#vacant(path);
    if (path.endsWith("/")) throw new FsError("ENOENT", path);
    return place;
  }

  #attach({ parent, name, path }: Place, node: FsNode): void {
    if (this.#names >= this.#limits.maxFiles) {
      throw this.#refuse("maxFiles", path);
    }
    this.#allocate(NAME_BYTES, path);
    this.ledger.files += NAME_BYTES;
    this.#names++;
    if (node.kind === "file") node.links++;
    parent.entries.set(name, node);
    this.touched?.add(path);
    this.revision++;
    parent.mtime = this.clock.stamp();
  }

  #detach(parent: DirectoryNode, name: string): void {
    const doomed = [parent.entries.get(name)!];
    parent.entries.delete(name);
    this.revision++;
    parent.mtime = this.clock.stamp();
    for (const node of doomed) {
      this.#names--;
      this.ledger.files -= NAME_BYTES;
      if (node.kind === "file" && --node.links === 0 && !this.lazyFiles.delete(node)) {
        this.#bytes -= node.size;
        this.pager.forget(node);
      }
      if (node.kind === "directory") node.entries.forEach((child) => doomed.push(child));
    }
  }

  #refuse(limit: keyof Limits, path: string): FsError {
    const code = limit === "maxFileBytes" ? "EFBIG" : "ENOSPC";
    return this.lastRefusal = new FsError(code, path, limitMessage(limit, this.#limits));
  }

  #admit(oldSize: number, newSize: number, path: string): void {
    if (newSize <= oldSize) return;
    if (newSize > this.#limits.maxFileBytes) {
      throw this.#refuse("maxFileBytes", path);
    }
    // A file without a name is not among the bytes, and is bound on its own.
    if (Math.max(this.#bytes - oldSize, 0) + newSize > this.#limits.maxWorkspaceBytes) {
      throw this.#refuse("maxWorkspaceBytes", path);
    }
  }

  #allocate(bytes: number, path: string): void {
    if (bytes > 0 && bytes > this.ledger.room) throw this.#refuse("maxTotalBytes", path);
  }

  #fill(file: FileNode, buffer: Uint8Array): void {
    fill(file, buffer);
    this.lazyFiles.delete(file);
    this.#bytes += buffer.length;
    this.pager.count(file);
  }

  /** Makes or empties a file, if new content of this size and memory will fit. */
  #emptied(path: string, size: number, memory: number, mode?: number): FileNode {
    const found = this.find(path);
    const old = found?.kind === "file" && !found.lazy ? found : undefined;
    const freed = old?.pages?.memory ?? old?.size ?? 0;
    this.pager.checkStore();
    this.#admit(old?.size ?? 0, size, path);
    this.#allocate(memory - freed + (found ? 0 : NAME_BYTES), path);
    const file = this.open(path, { create: true, truncate: true, mode });
    file.replacedAt = file.version;
    return file;
  }

  /** `written` is how many bytes are about to be written. Only those take memory in pages. */
  #resize(file: FileNode, size: number, written: number): void {
    this.#admit(file.size, size, "");
    if (file.pages || (size > LARGE_FILE_BYTES && this.spills)) {
      this.#allocate(written, "");
      this.pager.pagesOf(file).grow(size);
    } else if (size > file.buffer.length) {
      this.#allocate(size, "");
      const room = Math.min(
        Math.ceil(file.size * 1.5),
        this.#limits.maxFileBytes,
        this.ledger.room,
      );
      const buffer = new Uint8Array(Math.max(size, room));
      buffer.set(contentOf(file));
      file.buffer = buffer;
      this.pager.count(file);
    }
    this.#changed(file, size);
  }

  #changed(file: FileNode, size: number): void {
    if (file.links > 0) this.#bytes += size - file.size;
    file.size = size;
    file.version++;
    this.revision++;
    file.mtime = this.clock.stamp();
  }
}
