// Counts the file content that is in memory, and moves it to the store when there is too much.
import { messageOf } from "../../../src/core/errors.ts";
import { Mutex } from "../../../src/core/mutex.ts";
import { mapPooled } from "../../../src/core/pool.ts";
import { account } from "./account.ts";
import { type Backing, StoreError } from "./backing.ts";
import type { Ledger } from "./ledger.ts";
import type { FileNode } from "./nodes.ts";
import { type Page, PAGE_BYTES, Pages } from "./pages.ts";

/** A file that grows past this is kept in pages, and those that are full go to the store. */
export const LARGE_FILE_BYTES = 1 << 20;

/** How much may be written before the writer waits for the store. */
const WINDOW_BYTES = 3 * PAGE_BYTES;
/** The same while the process is short of memory. Then a file of this size is large, too. */
const SHORT_WINDOW_BYTES = 256 << 10;
/** What a call may then leave behind. */
const IDLE_BYTES = 64 << 10;
/** Small files and last pages are likely to change, so they stay up to this share of the memory. */
const RESIDENT_SHARE = 1 / 3;
/** Content is safe in memory meanwhile, so a store's hiccup need not fail a command. */
const MAX_FAILURES = 3;

const EMPTY = new Uint8Array();

/** A page, and where it belongs. */
interface FilePage {
  file: FileNode;
  pages: Pages;
  page: Page;
}

const isAway = ({ bytes, piece }: Page): boolean => !bytes && piece !== undefined;

export class Pager {
  /** Files without a name that outlast a call. A save must not take their content for unused. */
  readonly handles: Set<FileNode> = new Set();
  readonly #held = new Map<FileNode, number>();
  readonly #pins = new Map<FileNode, number>();
  readonly #favored = new WeakSet<FileNode>();
  readonly #turns = new Mutex();
  #bytes = 0;
  /** The least that it has held since the last spill. */
  #floor = 0;
  /** The least that it has held since the last save, or since it sent everything. */
  #rest = 0;
  #failures: unknown[] = [];

  constructor(private readonly ledger: Ledger, readonly backing?: Backing) {}

  /** Whether content can leave memory. */
  get spills(): boolean {
    return this.backing?.spills ?? false;
  }

  /** Whether a writer should wait for {@linkcode Pager.relieve} before it writes much more. */
  get isBehind(): boolean {
    return this.spills && this.#bytes - this.#floor > this.#window;
  }

  get #isShort(): boolean {
    return account.isShort(this.ledger.limits);
  }

  get #window(): number {
    return Math.min(
      this.#isShort ? SHORT_WINDOW_BYTES : WINDOW_BYTES,
      this.ledger.limits.maxTotalBytes / 8,
    );
  }

  /** Books the memory that a file holds now. One without a name counts only if it can spill. */
  count(file: FileNode): void {
    const counts = file.links > 0 || this.spills;
    this.#book(file, counts ? file.pages?.memory ?? file.buffer.length : 0);
  }

  /** Stops counting a file. Whoever still reads it keeps its content. */
  forget(file: FileNode): void {
    this.handles.delete(file);
    this.#book(file, 0);
  }

  forgetAll(): void {
    for (const file of [...this.#held.keys(), ...this.handles]) this.forget(file);
  }

  /** A file's pages. From now on it has no `buffer`. */
  pagesOf(file: FileNode): Pages {
    if (file.pages) return file.pages;
    file.pages = Pages.of(this.backing!, file.buffer.subarray(0, file.size));
    file.buffer = EMPTY;
    this.count(file);
    return file.pages;
  }

  /** How many of a file's bytes are only in the store. */
  missing({ pages }: FileNode): number {
    return pages?.list.reduce((sum, page) => sum + (isAway(page) ? page.size : 0), 0) ?? 0;
  }

  /** Keeps what a file has in memory there, until the result is called. */
  pin(file: FileNode): () => void {
    this.#pins.set(file, (this.#pins.get(file) ?? 0) + 1);
    return () => {
      const count = this.#pins.get(file)! - 1;
      if (count > 0) return void this.#pins.set(file, count);
      this.#pins.delete(file);
      if (file.pages) this.#dropClean(file);
      this.#floor = 0;
    };
  }

  /** Keeps a file that is read and written all over in memory, for as long as there is room. */
  favor(file: FileNode): void {
    this.#favored.add(file);
  }

  /** Brings a range of such a file back, if it is away and there is room. */
  recall(file: FileNode, start: number, size: number): Promise<void> | undefined {
    const isWanted = this.#isFavored(file, PAGE_BYTES) &&
      file.pages?.within(start, start + size).some(isAway);
    return isWanted ? this.loadRange(file, start, size) : undefined;
  }

  /** Brings pinned files into memory. */
  async load(files: FileNode[]): Promise<void> {
    const away = files.flatMap((file) =>
      file.pages?.list.filter(isAway).map((page) => ({ file, pages: file.pages!, page })) ?? []
    );
    await mapPooled(away, async (one) => {
      if (this.#pins.has(one.file)) await this.#hold(one);
    });
  }

  /** The same for a range of one file. */
  async loadRange(file: FileNode, start: number, size: number): Promise<void> {
    const { pages } = file;
    for (const page of pages?.within(start, start + size).filter(isAway) ?? []) {
      this.ledger.admit(page.size);
      await this.#hold({ file, pages: pages!, page });
    }
  }

  isPinned(file: FileNode): boolean {
    return this.#pins.has(file);
  }

  /** @throws {StoreError} When the store has kept failing to take what was written. */
  checkStore(): void {
    if (this.#failures.length < MAX_FAILURES) return;
    const reason = messageOf(this.#failures.splice(0).at(-1));
    throw new StoreError(`cannot write to the store: ${reason}`);
  }

  /** Moves content to the store: all of it, or what is unlikely to change. It never rejects. */
  relieve(all = false): Promise<void> {
    return this.#turns.run(async () => {
      if (!(all ? this.spills : this.isBehind)) return;
      try {
        if (!all) await this.#spill(false);
        const isCrowded = this.#bytes > this.ledger.limits.maxTotalBytes * RESIDENT_SHARE;
        if (all || isCrowded) await this.#spill(true);
        this.#failures = [];
      } catch (error) {
        this.#failures.push(error);
      }
      this.#floor = this.#bytes;
    });
  }

  /** Says that all it holds has been saved, so that sending it again would be a waste. */
  noteSaved(): void {
    this.#floor = this.#rest = this.#bytes;
  }

  /** Comes at the end of a call. No other request can send this one's content, so it does now. */
  async settle(): Promise<void> {
    if (!this.backing) return;
    const all = this.#bytes - this.#rest > IDLE_BYTES && this.#isShort;
    await this.relieve(all);
    if (all) this.#rest = this.#bytes;
    await this.backing.settle();
  }

  #isFavored(file: FileNode, growth = 0): boolean {
    return this.#favored.has(file) && this.ledger.room - growth > 2 * WINDOW_BYTES;
  }

  #book(file: FileNode, bytes: number): void {
    const change = bytes - (this.#held.get(file) ?? 0);
    if (change === 0) return;
    if (bytes > 0) this.#held.set(file, bytes);
    else this.#held.delete(file);
    this.ledger.files += change;
    this.#floor = Math.min(this.#floor, this.#bytes += change);
    this.#rest = Math.min(this.#rest, this.#bytes);
  }

  /** Unlike `count`, it leaves out a file that has been forgotten meanwhile. */
  #recount(file: FileNode): void {
    if (file.links > 0 || this.#held.has(file)) this.count(file);
  }

  /** Lets go of the pages that are in memory and in the store. */
  #dropClean(file: FileNode): void {
    for (const page of file.pages?.list ?? []) {
      if (page.bytes && page.piece) file.pages!.release(page, page.piece);
    }
    this.#recount(file);
  }

  async #hold({ file, pages, page }: FilePage): Promise<void> {
    while (!page.bytes) {
      const { version } = file;
      const content = await pages.readPage(page);
      if (file.version === version) pages.hold(page, content);
    }
    this.#recount(file);
  }

  async #spill(all: boolean): Promise<void> {
    const large = this.#isShort ? SHORT_WINDOW_BYTES : LARGE_FILE_BYTES;
    const unsent = [...this.#held.keys()]
      .filter((file) => !this.#pins.has(file) && !this.#isFavored(file))
      .filter((file) => (all || file.size > large))
      .flatMap((file) => {
        const pages = this.pagesOf(file);
        this.#dropClean(file);
        const isUnsent = (page: Page) => page.bytes || page.patches;
        return pages.list.filter((page) => isUnsent(page) && (all || !pages.hasRoom(page)))
          .map((page) => ({ file, pages, page }));
      });
    while (unsent.length > 0) {
      let bytes = 0;
      const end = unsent.findIndex(({ page }, i) => (bytes += page.size) > WINDOW_BYTES && i > 0);
      await this.#send(unsent.splice(0, end < 0 ? unsent.length : end));
    }
  }

  async #send(batch: FilePage[]): Promise<void> {
    for (const unsent of batch) await this.#hold(unsent);
    // A save may have stored some meanwhile.
    batch = batch.filter(({ page }) => page.bytes);
    const sent = batch.map(({ page }) => Object.assign(page, { isShared: true }).bytes!);
    const contents = batch.map(({ page }, i) => sent[i].subarray(0, page.size));
    await this.backing!.spill(contents, (pieces) =>
      batch.forEach(({ file, pages, page }, i) => {
        // A change meanwhile has replaced the bytes.
        if (page.bytes === sent[i] && !this.#pins.has(file)) pages.release(page, pieces[i]);
        this.#recount(file);
      }));
  }
}
