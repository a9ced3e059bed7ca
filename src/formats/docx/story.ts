// A run of Word's paragraphs and tables: the body, a cell, a text box, a note or a header.
import { inline, isBlank, ListNesting } from "../document/content.ts";
import type { Cell, SourceRow } from "../document/tables.ts";
import type { Block, Container } from "../document/types.ts";
import { charge } from "../io/meter.ts";
import type { Element } from "../office/elements.ts";
import { isRemoved, type Line, type RunReader, type WordFile } from "./runs.ts";
import { type Format, formatIn } from "./styles.ts";

/** What a story is fed. Tables come row by row, since one can be most of a file. */
export const STORY_ELEMENTS = ["p", "tr", "altChunk", "AlternateContent"];

const STEPS_PER_PARAGRAPH = 1500;
const CELL_BYTES = 150;

interface OpenTable {
  element?: Element;
  rows: SourceRow[];
  /** The cell that each column had last, which the next row's may be merged into. */
  above: Map<number, Cell>;
}

export class Story {
  readonly #blocks: Block[] = [];
  readonly #lists = new ListNesting();
  #table?: OpenTable;
  #quote?: Container;
  /** Outlasts a paragraph whose end a tracked change removes. */
  #line: Line = { content: [], anchored: [] };

  constructor(private readonly file: WordFile, private readonly runs: RunReader) {}

  /** The blocks of all that is in an element. */
  async of(parent: Element): Promise<Block[]> {
    const story = new Story(this.file, this.runs);
    for (const element of parent.find(...STORY_ELEMENTS)) await story.add(element);
    return story.end();
  }

  async add(element: Element): Promise<void> {
    if (element.name === "tr") return this.#addRow(element);
    if (element.name === "AlternateContent") {
      for (const child of element.find(...STORY_ELEMENTS)) await this.add(child);
      return;
    }
    await this.#endTable();
    if (element.name === "p") await this.#addParagraph(element);
    else this.#push(this.file.office.embedded(element) ?? []);
  }

  async end(): Promise<Block[]> {
    await this.#endLine({});
    await this.#endTable();
    return this.#blocks;
  }

  #push(blocks: readonly Block[]): void {
    for (const block of blocks) this.#blocks.push(block);
    if (blocks.length > 0) this.#lists.end();
  }

  #isRemoved(properties: Element | undefined): boolean {
    return properties?.children.some(({ name }) => isRemoved(this.file, name)) ?? false;
  }

  async #addParagraph(element: Element): Promise<void> {
    const { styles, office } = this.file;
    const properties = element.child("pPr");
    const style = styles.get(properties?.child("pStyle")?.get("val"));
    this.runs.read(element, this.#line, { isHidden: style.isHidden, isStruck: style.isStruck });
    this.runs.endParagraph();
    await charge(office.meter, STEPS_PER_PARAGRAPH);
    if (this.#isRemoved(properties?.child("rPr"))) return;
    await this.#endLine({ ...style, ...formatIn(properties) });
  }

  async #endLine(format: Format): Promise<void> {
    const { content, anchored } = this.#line;
    const [blocks, last] = [this.#blocks, this.#blocks.at(-1)];
    const item = this.file.numbering.next(format);
    this.#line = { content: [], anchored: [] };
    this.#quote = format.role === "quote" ? this.#quote ?? { type: "quote" } : undefined;
    if (format.role === "code" && content.every(({ type }) => type === "text")) {
      const text = content.map(({ text }) => text).join("");
      if (last?.type === "code") last.text += `\n${text}`;
      else this.#push([{ type: "code", text }]);
    } else if (isBlank(content)) {
      // An empty paragraph only makes room.
    } else if (format.heading) {
      if (item?.label) content.unshift(inline(`${item.label} `));
      this.#push([{ type: "heading", level: format.heading, content }]);
    } else if (item) {
      blocks.push({ type: "paragraph", content, within: this.#lists.add(item.depth, item.label) });
    } else this.#push([{ type: "paragraph", content, within: this.#quote && [this.#quote] }]);
    for (const one of anchored) this.#push(Array.isArray(one) ? one : await this.of(one));
  }

  async #addRow(row: Element): Promise<void> {
    let element = row.parent;
    while (element && element.name !== "tbl") element = element.parent;
    if (this.#table?.element !== element) await this.#endTable();
    await this.#endLine({});
    const { rows, above } = this.#table ??= { element, rows: [] as SourceRow[], above: new Map() };
    const properties = row.child("trPr");
    if (properties?.child("ins") ?? properties?.child("del")) this.file.changeCount++;
    if (this.#isRemoved(properties)) return;
    let column = Math.max(0, properties?.child("gridBefore")?.integer() ?? 0);
    const cells: Cell[] = column > 0 ? [{ blocks: [], colspan: column }] : [];
    const merged = new Map(above);
    above.clear();
    for (const source of row.find("tc")) {
      const settings = source.child("tcPr");
      const colspan = Math.max(1, settings?.child("gridSpan")?.integer() ?? 1);
      const merge = settings?.child("vMerge");
      const blocks = await this.of(source);
      // Word shows nothing of a cell that is merged away, so one that has text is no such cell.
      const top = merge && merge.get("val") !== "restart" && blocks.length === 0 &&
        merged.get(column);
      const cell = top && top.colspan === colspan ? top : { blocks, colspan, rowspan: 0 };
      this.file.office.meter.reserve(CELL_BYTES);
      cell.rowspan!++;
      if (cell !== top) cells.push(cell);
      above.set(column, cell);
      column += colspan;
    }
    const header = properties?.child("tblHeader");
    rows.push({ cells, isHeader: header && header.flag("val") !== false });
  }

  async #endTable(): Promise<void> {
    const rows = this.#table?.rows;
    this.#table = undefined;
    if (rows) this.#push(await this.file.office.tables.blocksOf(rows));
  }
}
