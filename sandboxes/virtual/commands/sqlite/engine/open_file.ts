import { contentOf, type FileNode } from "../../../fs/nodes.ts";
import type { Workspace } from "../../../fs/workspace.ts";

const SHARED = 1;
const RESERVED = 2;
const EXCLUSIVE = 4;

/** Who has each file open, across processes. This is the kernel's table of locks. */
const holders = new WeakMap<FileNode, Set<OpenFile>>();

/** What a transaction has overwritten. */
interface Undo {
  size: number;
  pieces: Map<string, { offset: number; bytes: Uint8Array }>;
}

/**
 * A file that SQLite has open. A stopped engine cannot roll back, and a script may have switched
 * its journal off, so a database keeps what it needs to undo an unfinished transaction itself.
 */
export class OpenFile {
  /** In WAL mode, the process whose memory holds the index of the log. */
  walOwner?: object;
  readonly #fs: Workspace;
  readonly #isDatabase: boolean;
  #level = 0;
  #undo?: Undo;

  constructor(fs: Workspace, readonly node: FileNode, isDatabase: boolean) {
    this.#fs = fs;
    this.#isDatabase = isDatabase;
    holders.set(node, (holders.get(node) ?? new Set<OpenFile>()).add(this));
  }

  write(bytes: Uint8Array, offset: number): void {
    this.#remember(offset, bytes.length);
    this.#fs.write(this.node, bytes, offset);
  }

  truncate(size: number): void {
    this.#remember(size, this.node.size - size);
    this.#fs.truncate(this.node, size);
  }

  /** Raises the lock for the process `owner`, unless another connection stands in the way. */
  lock(level: number, owner: object): boolean {
    const blocking = level === SHARED ? EXCLUSIVE : level === RESERVED ? RESERVED : SHARED;
    for (const other of holders.get(this.node)!) {
      if (other === this) continue;
      if (other.#level >= blocking || (other.walOwner ?? owner) !== owner) return false;
    }
    this.#level = Math.max(this.#level, level);
    return true;
  }

  unlock(level: number): void {
    this.#level = Math.min(this.#level, level);
    this.commit();
  }

  /** Whether any connection is writing. */
  get isReserved(): boolean {
    return [...holders.get(this.node)!].some((holder) => holder.#level >= RESERVED);
  }

  /** Marks the content as whole. */
  commit(): void {
    this.#undo = undefined;
  }

  /** Lets go of the file, which goes back to its last whole state. */
  close(): void {
    holders.get(this.node)!.delete(this);
    if (!this.#undo) return;
    this.#fs.truncate(this.node, this.#undo.size);
    for (const { offset, bytes } of [...this.#undo.pieces.values()].reverse()) {
      this.#fs.write(this.node, bytes, offset);
    }
  }

  #remember(offset: number, length: number): void {
    // In WAL mode only checkpoints write here, and the log repairs one that was cut short.
    if (!this.#isDatabase || this.walOwner) return;
    const { size, pieces } = this.#undo ??= { size: this.node.size, pieces: new Map() };
    const key = `${offset}+${length}`;
    if (offset >= size || pieces.has(key)) return;
    const bytes = contentOf(this.node).slice(offset, Math.min(offset + length, size));
    pieces.set(key, { offset, bytes });
  }
}
