import { basename } from "../../../../src/core/paths.ts";
import {
  describeNote,
  FormatError,
  type Memo,
  openTables,
  type ReadOptions,
  type Source,
  type Table,
  type TableFile,
} from "../../../../src/formats/mod.ts";
import { pdfReader } from "../pdfium/reader.ts";
import { memoOf } from "../../fs/memos.ts";
import { ScratchFile } from "../../process/scratch.ts";
import { readOptionsOf, TABLE_OPTIONS, type TableContext } from "./options.ts";
import { isStream, locate, type Located } from "./paths.ts";
import { type Member, stack } from "./stack.ts";

/** Of the notes on one table, no more than these are told. */
const MAX_NOTES = 12;
const LINE_OPTIONS = ["header", "firstLine", "lastLine"] as const;

/** The tables that one command reads. */
export class Inputs {
  readonly #located: Map<string, Located>;
  readonly #scopes: Map<string | undefined, ReadOptions>;
  readonly #sources = new Map<string, { source: Source; memo: Memo }>();

  /** It finds all files at once, so that a wrong name fails before any work. */
  constructor(
    private readonly ctx: TableContext,
    names: readonly string[],
    private readonly defaults: ReadOptions = {},
  ) {
    this.#located = new Map(names.map((name) => [name, locate(ctx, name)]));
    this.#scopes = readOptionsOf(ctx);
    const known = [...this.#located].flatMap(([name, { paths }]) => [name, ...paths]);
    for (const scope of this.#scopes.keys()) {
      if (scope === undefined || known.includes(scope)) continue;
      throw ctx.error(`--for ${scope}: that is none of the tables, which are ${names.join(", ")}`);
    }
    const shared = this.#scopes.get(undefined) ?? {};
    const line = LINE_OPTIONS.find((name) => shared[name] !== undefined);
    if (this.#located.size > 1 && line) {
      const option = `--${TABLE_OPTIONS[line].long} ${shared[line]}`;
      throw ctx.error(`say which table has that line, as in --for '${names[0]}' ${option}`);
    }
  }

  /** Describes a table, for which it reads all of it, unless an earlier command has. */
  async read(name: string): Promise<Table> {
    const { paths, part } = this.#located.get(name)!;
    if (paths.length === 1) {
      const table = await (await this.#open(name, paths[0])).read(part);
      return { ...table, name: part && table.name || stemOf(paths[0]) };
    }
    // An open file holds a block of memory, so these take turns.
    const members: Member[] = [];
    for (const path of paths) {
      const open = async () => {
        const file = await this.#open(name, path);
        return { file, table: await file.read(part) };
      };
      const { file, table: { columns, rowCount, notes, doubts } } = await open();
      file.close();
      members.push({ path, format: file.format, columns, rowCount, notes, doubts, open });
    }
    return stack(members, (message) => this.ctx.warn(`${name}: ${message}`));
  }

  /**
   * Says what was skipped or converted in a table, or in the columns that a query uses. A row that
   * may be no data spoils a query's figures, so that is a warning, unless the query names the row.
   * A loss is always one.
   */
  tell(name: string, table: Table, query?: { text: string; uses(column: number): boolean }): void {
    const notes: string[] = [];
    for (const note of table.notes) {
      if (note.column !== undefined && query?.uses(note.column) === false) continue;
      if (note.isLoss || (query && note.suspect && !isNamed(note.suspect, query.text))) {
        this.ctx.warn(`${name}: ${describeNote(table, note)}`);
      } else notes.push(describeNote(table, note));
    }
    if (notes.length > MAX_NOTES) {
      notes.splice(MAX_NOTES, Infinity, `${notes.length - MAX_NOTES} more`);
    }
    if (notes.length > 0) this.ctx.notice(`${name}: ${notes.join("; ")}`);
  }

  /** Adds to the advice to pass an option that it need not hold for every file. */
  explain(error: unknown): unknown {
    const areSeveral = [...this.#located.values()].flatMap(({ paths }) => paths).length > 1;
    if (!(error instanceof FormatError && areSeveral && / --\w/.test(error.message))) return error;
    return new FormatError(`${error.message} (after --for FILE, for one file alone)`);
  }

  async #open(name: string, path: string): Promise<TableFile> {
    const { ctx } = this;
    const isNew = !this.#sources.has(path);
    if (isNew) this.#sources.set(path, await this.#sourceOf(path));
    const { source, memo } = this.#sources.get(path)!;
    const given = [undefined, path, name].map((scope) => this.#scopes.get(scope));
    const options = Object.assign({}, this.defaults, ...given);
    const readPdf = pdfReader(ctx.process);
    const file = await openTables(source, { ...options, name: path, meter: ctx, memo, readPdf });
    // A page that cannot be read may hold more rows.
    for (const gap of isNew ? file.gaps : []) ctx.warn(`${path}: ${gap}`);
    const output = ctx.options.get("output");
    const hasOthers = file.parts.length > 1 || /^(?:md|html)$/.test(file.format);
    if (hasOthers && output && !isStream(ctx, path) && ctx.find(output) === ctx.find(path)) {
      throw ctx.error(`-o ${output} would lose all else that is in that file. Name a new one`);
    }
    return file;
  }

  /** A table is read twice, so a stream is kept in a file first. */
  async #sourceOf(path: string): Promise<{ source: Source; memo: Memo }> {
    const { ctx, ctx: { process } } = this;
    const input = ctx.open(path);
    if (input.remaining !== undefined) {
      const file = isStream(ctx, path)
        ? undefined
        : process.stage.view(ctx.fs.open(ctx.path(path)));
      return { source: await input.ranged(), memo: file ? memoOf(file) : new Map() };
    }
    const copy = new ScratchFile(process);
    for await (const chunk of input) copy.write(chunk);
    const read: Source["read"] = async (offset, length) => await copy.read(offset, length);
    return { source: { size: copy.size, read }, memo: new Map() };
  }
}

/** Whether a query has a string, or a pattern, that is a part of a row's label. */
function isNamed(label: string, query: string): boolean {
  return Array.from(query.matchAll(/'%?([^']*?)%?'/g), ([, text]) => text.toLowerCase())
    .some((text) => text.length >= Math.min(3, label.length) && label.toLowerCase().includes(text));
}

/** A file's name without its folder and extensions. Empty for standard input. */
export function stemOf(path: string): string {
  return path === "-" ? "" : basename(path).replace(/(?<=.)(?:\.\w+)??(?:\.gz)?$/i, "");
}
