// The content of a file that is, or may come to be, in the store. A write never waits: a change to a
// page that is not in memory is noted beside it, and applied when the page is next read.
import type { Backing, Piece } from "./backing.ts";

/** Pages are small at first, so that a change to a small file costs little to save. */
const SMALL_PAGE_BYTES = 256 << 10;
/** Later ones double up to this, so that a large file takes few requests. */
export const PAGE_BYTES = 2 << 20;

/** The memory that a patch takes besides its bytes. */
const PATCH_BYTES = 200;
/** With more patches than this, a page is better kept whole. */
const MAX_PATCHES = 64;
const MAX_READ_AHEAD = 4;

/** Its content is `bytes`, or else `kept` bytes of `piece`, then zeros, with `patches` on top. */
export interface Page {
  readonly start: number;
  size: number;
  /** Any room after `size` is zeroed. */
  bytes?: Uint8Array;
  /** Whether `bytes` must be copied before they are changed. */
  isShared?: boolean;
  /** Beside `bytes`, it is there only while it is the same. */
  piece?: Piece;
  kept: number;
  patches?: { at: number; bytes: Uint8Array }[];
}

/** The piece that holds exactly a page's content. */
export function pieceOf({ piece, kept, size, patches }: Page): Piece | undefined {
  return piece && !patches && kept === size && piece.size === size ? piece : undefined;
}

function memoryOf({ bytes, patches = [] }: Page): number {
  return bytes?.length ?? patches.reduce((sum, { bytes }) => sum + bytes.length + PATCH_BYTES, 0);
}

/** A file's pages, in order. */
export class Pages {
  readonly list: Page[] = [];
  /** The bytes that it holds in memory. */
  memory = 0;
  #lastRead = -2;

  /** `label` names it in messages. */
  constructor(readonly backing: Backing, readonly label = "A file") {}

  /** Content that is in the store. */
  static stored(backing: Backing, label: string, pieces: readonly Piece[]): Pages {
    const pages = new Pages(backing, label);
    for (const piece of pieces) {
      pages.list.push({ start: pages.size, size: piece.size, piece, kept: piece.size });
    }
    return pages;
  }

  /** Content that is in memory. It is not copied. */
  static of(backing: Backing, content: Uint8Array): Pages {
    const pages = new Pages(backing);
    pages.grow(content.length);
    for (const page of pages.list) {
      page.bytes = content.subarray(page.start, page.start + page.size);
    }
    pages.memory = content.length;
    return pages;
  }

  get size(): number {
    const last = this.list.at(-1);
    return last ? last.start + last.size : 0;
  }

  /** Its first `size` bytes as content of their own. Nothing is copied until either is changed. */
  clone(size = this.size): Pages {
    const copy = new Pages(this.backing, this.label);
    for (const page of this.list) {
      if (page.start >= size) break;
      page.isShared = true;
      const twin = { ...page, patches: page.patches?.slice() };
      if (page.start + page.size > size) cut(twin, size - page.start);
      copy.list.push(twin);
      copy.memory += memoryOf(twin);
    }
    return copy;
  }

  /** Extends it with zeros. */
  grow(size: number): void {
    const last = this.list.at(-1);
    if (last && last.start + last.size < size) {
      const room = Math.max(last.size, this.#roomAt(last.start));
      const wanted = Math.min(room, size - last.start);
      if (last.bytes && wanted > last.size) this.#writable(last, wanted);
      last.size = wanted;
    }
    for (let start = this.size; start < size; start = this.size) {
      this.list.push({ start, size: Math.min(this.#roomAt(start), size - start), kept: 0 });
    }
  }

  /** Copies bytes into a range that it already has. */
  write(bytes: Uint8Array, position: number): void {
    for (const page of this.within(position, position + bytes.length)) {
      const at = Math.max(position - page.start, 0);
      const part = bytes.subarray(page.start + at - position, page.start + page.size - position);
      const base = page.patches?.length! >= MAX_PATCHES && this.backing.peek(page.piece!);
      if (base) this.hold(page, compose(page, base));
      if (page.bytes || !page.piece || part.length === page.size) {
        this.#writable(page, page.size).set(part, at);
      } else {
        (page.patches ??= []).push({ at, bytes: new Uint8Array(part) });
        this.memory += part.length + PATCH_BYTES;
      }
    }
  }

  /** The bytes from `start` to `end`, if they are at hand, and any more of the same page. */
  peek(start: number, end: number): Uint8Array | undefined {
    const pages = this.within(start, end);
    const contents: Uint8Array[] = [];
    for (const page of pages) {
      const content = this.#peekPage(page);
      if (!content) return undefined;
      contents.push(content);
    }
    if (pages.length === 1) return contents[0].subarray(start - pages[0].start);
    const joined = new Uint8Array(end - start);
    pages.forEach((page, i) => copyInto(joined, start, page, contents[i]));
    return joined;
  }

  /** The same, from the store if need be. */
  async read(start: number, end: number): Promise<Uint8Array> {
    const pages = this.within(start, end);
    if (pages.length === 1) return (await this.readPage(pages[0])).subarray(start - pages[0].start);
    const joined = new Uint8Array(end - start);
    for (const page of pages) copyInto(joined, start, page, await this.readPage(page));
    return joined;
  }

  /** A page's content as it is when the promise resolves. */
  async readPage(page: Page): Promise<Uint8Array> {
    for (;;) {
      const { piece } = page;
      const content = this.#peekPage(page);
      if (content) return content;
      const loading = this.backing.fetch(piece!, this.label);
      this.#readAhead(page);
      const base = await loading;
      if (!page.bytes && page.piece === piece) return compose(page, base);
    }
  }

  /** Keeps a page's present content in memory. */
  hold(page: Page, content: Uint8Array): void {
    if (page.bytes) return;
    this.memory += content.length - memoryOf(page);
    const piece = pieceOf(page);
    Object.assign(page, { bytes: content, isShared: !!piece, piece, patches: undefined });
  }

  /** Lets go of a page's memory, since a piece has its content. */
  release(page: Page, piece: Piece): void {
    this.memory -= memoryOf(page);
    Object.assign(page, { bytes: undefined, patches: undefined, piece, kept: piece.size });
  }

  /** Whether an append would add to a page. */
  hasRoom(page: Page): boolean {
    return page === this.list.at(-1) && page.size < this.#roomAt(page.start);
  }

  #roomAt(start: number): number {
    let room = SMALL_PAGE_BYTES;
    while (room < PAGE_BYTES && start >= 16 * room) room *= 2;
    return Math.min(room, this.backing.maxPieceBytes);
  }

  #indexOf(position: number): number {
    let [low, high] = [0, this.list.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.list[middle].start <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The pages that have any of a range. */
  within(start: number, end: number): Page[] {
    return start < end ? this.list.slice(this.#indexOf(start), this.#indexOf(end - 1) + 1) : [];
  }

  #peekPage(page: Page): Uint8Array | undefined {
    if (page.bytes) return page.bytes.subarray(0, page.size);
    if (!page.piece) return new Uint8Array(page.size);
    const base = this.backing.peek(page.piece);
    if (base) this.#readAhead(page);
    return base && compose(page, base);
  }

  /** A reader that has gone from one page to the next will want those that follow. */
  #readAhead(page: Page): void {
    const index = this.#indexOf(page.start);
    const isInOrder = index === this.#lastRead + 1;
    this.#lastRead = index;
    for (const next of isInOrder ? this.list.slice(index + 1, index + 1 + MAX_READ_AHEAD) : []) {
      if (next.start >= page.start + page.size + PAGE_BYTES) break;
      if (next.piece && !next.bytes) this.backing.prefetch(next.piece);
    }
  }

  /** A page's own bytes, with room for `size`. What was not in memory becomes zeros. */
  #writable(page: Page, size: number): Uint8Array {
    const old = page.bytes;
    if (!old || page.isShared || old.length < size) {
      const room = Math.min(this.#roomAt(page.start), page.start + 2 * size);
      const bytes = new Uint8Array(Math.max(size, this.hasRoom(page) ? room : 0));
      if (old) bytes.set(old.subarray(0, page.size));
      this.memory += bytes.length - memoryOf(page);
      Object.assign(page, { bytes, isShared: false, piece: undefined, patches: undefined });
    }
    return page.bytes!;
  }
}

/** The content of a page that is not in memory, from that of its piece. */
function compose(page: Page, base: Uint8Array): Uint8Array {
  if (pieceOf(page)) return base;
  const content = new Uint8Array(page.size);
  content.set(base.subarray(0, page.kept));
  for (const { at, bytes } of page.patches ?? []) content.set(bytes, at);
  return content;
}

function cut(page: Page, size: number): void {
  page.size = size;
  page.kept = Math.min(page.kept, size);
  page.patches &&= page.patches.filter(({ at }) => at < size)
    .map(({ at, bytes }) => ({ at, bytes: bytes.subarray(0, size - at) }));
  if (page.bytes) Object.assign(page, { bytes: page.bytes.slice(0, size), piece: undefined });
}

/** Copies what a page has of the range that `target` holds from `start` on. */
function copyInto(target: Uint8Array, start: number, page: Page, content: Uint8Array): void {
  const from = Math.max(start - page.start, 0);
  const part = content.subarray(from, start + target.length - page.start);
  target.set(part, page.start + from - start);
}
