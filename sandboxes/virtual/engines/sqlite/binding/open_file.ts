import { contentOf, type FileNode } from "../../../fs/nodes.ts";
import { FileReader } from "../../../fs/reader.ts";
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
  readonly reader: FileReader = new FileReader();
  readonly #fs: Workspace;
  readonly #journal: string;
  /** A transaction cannot wait for the store, so what the file has in memory stays there. */
  readonly #unpin: () => void;
  #level = 0;
  /** Present during a transaction. */
  #undo?: Undo;

  constructor(fs: Workspace, readonly node: FileNode, readonly path: string) {
    this.#fs = fs;
    this.#journal = `${path}-journal`;
    this.#unpin = fs.pager.pin(node);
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
    // Only a transaction takes this lock. Recovery from a journal goes past it.
    if (level === RESERVED) this.#begin();
    this.#level = Math.max(this.#level, level);
    return true;
  }

  /** Lowers the lock. A transaction that was not committed is undone, and its journal goes. */
  unlock(level: number): void {
    const undo = this.#undo;
    this.#level = Math.min(this.#level, level);
    this.#undo = undefined;
    if (!undo) return;
    if (this.#fs.find(this.#journal, false)?.kind === "file") this.#fs.remove(this.#journal);
    if (this.node.size !== undo.size) this.#fs.truncate(this.node, undo.size);
    for (const { offset, bytes } of [...undo.pieces.values()].reverse()) {
      this.#fs.write(this.node, bytes, offset);
    }
  }

  /** Whether any connection is writing. */
  get isReserved(): boolean {
    return [...holders.get(this.node)!].some((holder) => holder.#level >= RESERVED);
  }

  /** Makes the present content the one to go back to. */
  commit(): void {
    if (this.#undo) this.#begin();
  }

  /** Keeps whatever is written from now on: the log repairs a checkpoint that is cut short. */
  checkpoint(): void {
    this.#undo = undefined;
  }

  close(): void {
    holders.get(this.node)!.delete(this);
    this.unlock(0);
    this.#unpin();
    if (this.node.links === 0) this.#fs.pager.forget(this.node);
  }

  #begin(): void {
    this.#undo = { size: this.node.size, pieces: new Map() };
  }

  #remember(offset: number, length: number): void {
    if (!this.#undo || offset >= this.#undo.size) return;
    const { size, pieces } = this.#undo;
    const key = `${offset}+${length}`;
    if (pieces.has(key)) return;
    const bytes = contentOf(this.node, offset, Math.min(length, size - offset)).slice();
    pieces.set(key, { offset, bytes });
  }
}
