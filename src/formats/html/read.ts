// Reads an HTML page as a document.
import { type Handler, Parser } from "htmlparser2";
import { append, inline, inside, isBlank, PLAIN, remark } from "../document/content.ts";
import { type Cell, type SourceRow, TableMaker } from "../document/tables.ts";
import type { Block, Container, Document, Inline, Style } from "../document/types.ts";
import { FormatError } from "../io/errors.ts";
import { charge, type Meter } from "../io/meter.ts";
import type { TextFile } from "../io/text.ts";
import { numeral } from "../office/numerals.ts";
import { type Attributes, feed, isUnseen, MAX_DEPTH, spanOf } from "../markup/html.ts";

const STEPS_PER_TAG = 400;
const CELL_BYTES = 150;
/** Markdown indents each level, so the deeper ones stay at this one. */
const MAX_CONTAINERS = 16;

const BLOCKS = new Set(
  ("address article aside blockquote body caption center dd details dialog div dl dt fieldset " +
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol " +
    "p pre section summary table td textarea th title tr ul").split(" "),
);

const STYLES = new Map<string, Style>([
  ...["b", "strong"].map((tag) => [tag, { isBold: true }] as const),
  ...["i", "em"].map((tag) => [tag, { isItalic: true }] as const),
  ...["s", "strike", "del"].map((tag) => [tag, { isStruck: true }] as const),
  ...["code", "kbd", "samp", "tt"].map((tag) => [tag, { isCode: true }] as const),
  ...(["sup", "sub"] as const).map((script) => [script, { script }] as const),
]);

const LIST_TYPES = new Map(
  Object.entries({ a: "lowerLetter", A: "upperLetter", i: "lowerRoman", I: "upperRoman" }),
);

interface List {
  next: number;
  format: string;
  /** Those of a list that counts down, which are numbered at its end. */
  items?: { label?: string }[];
}

/** A table is made when the page has ended, since that has to be able to pause. */
interface PendingTable {
  type: "pending";
  rows: (SourceRow & { cells: (Cell & { content: Flow })[] })[];
  within: readonly Container[];
  isLayout: boolean;
  isInHead?: boolean;
}

type Flow = (Block | PendingTable)[];

/** What holds inside an element. */
interface Scope {
  flow: Flow;
  within: readonly Container[];
  style: Style;
  heading?: number;
  /** Set where spaces and line ends are kept. */
  pre?: { language?: string };
  list?: List;
  table?: PendingTable;
  isInCell?: boolean;
  isUnseen?: boolean;
  /** Set where text only describes a drawing or a formula, or is a choice that was not made. */
  isSilent?: boolean;
}

class PageReader implements Partial<Handler> {
  readonly flow: Flow = [];
  readonly notes = new Set<string>();
  title: Inline[] = [];
  readonly #scopes: Scope[] = [{ flow: this.flow, within: [], style: PLAIN }];
  #content: Inline[] = [];
  #isAfterSpace = true;
  /** A `<pre>` may have a `<div>` for each of its lines. */
  #lastPre?: Scope["pre"];

  constructor(private readonly meter: Meter) {}

  get #scope(): Scope {
    return this.#scopes.at(-1)!;
  }

  get isInTable(): boolean {
    return this.#scope.table !== undefined;
  }

  onopentag(name: string, attributes: Attributes): void {
    if (this.#scopes.length > MAX_DEPTH) throw new FormatError("the HTML is nested too deeply");
    this.meter.spend(STEPS_PER_TAG);
    const outer = this.#scope;
    if (outer.isUnseen) return void this.#scopes.push(outer);
    if (BLOCKS.has(name)) this.endBlock();
    const scope = { ...outer };
    this.#scopes.push(scope);
    const link = name === "a" && /^[^#]/.test(attributes.href ?? "") && { link: attributes.href };
    if (link || STYLES.has(name)) scope.style = { ...outer.style, ...link, ...STYLES.get(name) };
    if (/white-space:\s*pre/.test(attributes.style ?? "") && /^t[dh]$/.test(name)) scope.pre = {};
    this.#openTablePart(name, attributes, scope);
    this.#openBlock(name, attributes, scope);
    this.#openInline(name, attributes, scope);
  }

  #openBlock(name: string, attributes: Attributes, scope: Scope): void {
    const enter = (container: Container) =>
      scope.within = [...scope.within.slice(0, MAX_CONTAINERS - 1), container];
    if (/^h[1-6]$/.test(name)) scope.heading = Number(name[1]);
    else if (name === "blockquote") enter({ type: "quote" });
    else if (name === "hr") scope.flow.push({ type: "rule", within: scope.within });
    else if (name === "pre") scope.pre = {};
    else if (name === "ul" || name === "menu") scope.list = undefined;
    else if (name === "ol") {
      const start = parseInt(attributes.start);
      const isReversed = attributes.reversed !== undefined;
      scope.list = {
        next: isReversed || Number.isFinite(start) ? start : 1,
        format: LIST_TYPES.get(attributes.type) ?? "decimal",
        items: isReversed ? [] : undefined,
      };
    } else if (name === "li") {
      const [{ list }, value] = [scope, parseInt(attributes.value)];
      const item: Container = { type: "item" };
      if (list?.items) list.items.push(item);
      else if (list) {
        if (Number.isFinite(value)) list.next = value;
        item.label = `${numeral(list.next++, list.format)}.`;
      }
      enter(item);
    }
    if (scope.pre && (name === "pre" || name === "code")) {
      scope.pre.language ??= /\blang(?:uage)?-([\w+#-]+)/.exec(attributes.class ?? "")?.[1];
    }
  }

  #openTablePart(name: string, attributes: Attributes, scope: Scope): void {
    const { table, within } = scope;
    if (name === "table") {
      if (table) table.isLayout ||= !table.rows[0]?.isHeader;
      const isLayout = attributes.role === "presentation" || attributes.role === "none";
      scope.table = { type: "pending", rows: [], within, isLayout };
    } else if (!table) return;
    else if (/^t(?:head|body|foot)$/.test(name)) table.isInHead = name === "thead";
    else if (name === "tr") table.rows.push({ cells: [], isHeader: true });
    else if (name === "td" || name === "th") {
      if (table.rows.length === 0) table.rows.push({ cells: [], isHeader: true });
      const row = table.rows.at(-1)!;
      Object.assign(scope, { flow: [], within: [], isInCell: true, heading: undefined });
      row.isHeader &&= name === "th" || table.isInHead === true;
      const [colspan, rowspan] = [spanOf(attributes.colspan), spanOf(attributes.rowspan)];
      this.meter.reserve(CELL_BYTES);
      row.cells.push({ blocks: [], content: scope.flow, colspan, rowspan });
    }
  }

  #openInline(name: string, attributes: Attributes, scope: Scope): void {
    const { alt = "", src, type, value = "", alttext } = attributes;
    const picture = (text: string, source?: string) =>
      this.#add({ type: "picture", text, style: scope.style, source });
    if (name === "br") this.#add(inline("\n", scope.style));
    else if (name === "img") picture(alt, src);
    else if (/^(?:iframe|embed|object|video|audio|canvas|frame)$/.test(name)) {
      picture(attributes.title ?? name, src ?? attributes.data);
    } else if (name === "input" && (type === "checkbox" || type === "radio")) {
      this.ontext(attributes.checked === undefined ? "☐ " : "☒ ");
    } else if (name === "input" && type !== "hidden" && type !== "password") {
      this.ontext(` ${value} `);
    } else if (name === "math" && alttext) {
      this.ontext(alttext);
      scope.isUnseen = true;
    } else if (name === "svg" || name === "select") scope.isSilent = true;
    else if (scope.isSilent && (name === "text" || attributes.selected !== undefined)) {
      scope.isSilent = false;
      this.ontext(" ");
    } else if (name === "annotation" || name === "rp") scope.isUnseen = true;
    else if (name === "rt") this.ontext("(");
    else if (isUnseen(name, attributes) && (name !== "sup" || scope.isInCell)) {
      scope.isUnseen = true;
      if (name === "span") this.notes.add("left out words that the page hides");
    }
  }

  ontext(text: string): void {
    const { isUnseen, isSilent, pre, style } = this.#scope;
    if (isUnseen || isSilent) return;
    if (!pre) text = text.replace(/[ \t\n\f\r]+/g, " ");
    if (!pre && this.#isAfterSpace && text.startsWith(" ")) text = text.slice(1);
    if (text !== "") this.#add(inline(text, style));
  }

  #add(next: Inline): void {
    this.#isAfterSpace = next.type === "text" && " \n".includes(next.text.at(-1)!);
    append(this.#content, next, this.meter);
  }

  onclosetag(name: string): void {
    const { isUnseen, isSilent, table, list, flow } = this.#scope;
    if (name === "rt") this.ontext(")");
    if (name === "title" && !isUnseen && !isSilent) {
      [this.title, this.#content] = [this.#content, []];
    }
    if (BLOCKS.has(name) && !isUnseen) this.endBlock();
    if (name === "table" && !isUnseen) flow.push(table!);
    if (name === "ol" && !isUnseen && list?.items) {
      let number = Number.isFinite(list.next) ? list.next : list.items.length;
      for (const item of list.items) item.label = `${numeral(number--, list.format)}.`;
    }
    if (this.#scopes.length > 1) this.#scopes.pop();
  }

  endBlock(): void {
    const [{ flow, within, heading, pre, isInCell }, content] = [this.#scope, this.#content];
    [this.#content, this.#isAfterSpace] = [[], true];
    if (isBlank(content)) return;
    if (pre) {
      const text = content.map(({ text }) => text).join("").replace(/^\r?\n|\r?\n$/g, "");
      const last = flow.at(-1);
      const isSame = !isInCell && this.#lastPre === pre && last?.type === "code";
      if (isSame) last.text += `\n${text}`;
      else flow.push({ type: "code", text, language: pre.language, within });
      this.#lastPre = pre;
    } else if (heading) flow.push({ type: "heading", level: heading, content, within });
    else flow.push({ type: "paragraph", content, within });
  }
}

async function blocksOf(flow: Flow, tables: TableMaker, meter: Meter): Promise<Block[]> {
  const blocks: Block[] = [];
  for (const block of flow) {
    if (block.type !== "pending") {
      blocks.push(block);
      continue;
    }
    const cells = block.rows.flatMap(({ cells }) => cells);
    for (const cell of cells) cell.blocks = await blocksOf(cell.content, tables, meter);
    const rows = block.rows.filter((row, index) => index > 0 || row.cells.length > 0);
    const made = block.isLayout
      ? cells.flatMap(({ blocks }) => blocks)
      : await tables.blocksOf(rows);
    for (const one of block.within.length > 0 ? inside(block.within, made) : made) blocks.push(one);
    await charge(meter, STEPS_PER_TAG * (cells.length + made.length));
  }
  return blocks;
}

export async function readHtmlDocument(file: TextFile, meter: Meter): Promise<Document> {
  const [page, tables] = [new PageReader(meter), new TableMaker(meter)];
  const parser = new Parser(page);
  await feed(parser, file, meter);
  const isCut = page.isInTable;
  parser.end();
  page.endBlock();
  const blocks = await blocksOf(page.flow, tables, meter);
  const hasTitle = blocks.some((block) => block.type === "heading" && block.level === 1);
  if (!hasTitle && !isBlank(page.title)) {
    blocks.unshift({ type: "heading", level: 1, content: page.title });
  }
  const gaps = isCut ? ["the page ends inside a table, as if it was cut off"] : [];
  blocks.push(...gaps.map(remark));
  return { format: "html", blocks, notes: [...page.notes, ...tables.notes], gaps };
}
