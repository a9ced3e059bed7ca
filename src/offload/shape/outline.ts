// The headings and tables of Markdown and HTML.
import { counted, type Description, fitList, quoted } from "./fit.ts";

export interface Table {
  /** The rows that head the table. */
  header: string[][];
  /** Shown when there is no header, because many tables mark theirs as data. */
  firstRow?: string[];
  rows: number;
  /** Markdown only. */
  line?: number;
  /** HTML only. With merged cells, a cell's place in its row is not its column. */
  hasSpans?: boolean;
  hasFooter?: boolean;
}

/** More than any receipt can list. */
export const MAX_LISTED = 200;

function describeTop({ header, firstRow }: Table, length: number): string {
  const list = (cells: string[]) => fitList(cells.map(quoted), length / (header.length || 1));
  if (header.length > 0) return header.map(list).join(" above ");
  return firstRow ? `no marked header, the first row is ${list(firstRow)}` : "no header";
}

export class Outline {
  readonly #headings: string[] = [];
  readonly #tables: Table[] = [];
  headingCount = 0;
  tableCount = 0;

  constructor(readonly format: "Markdown" | "HTML") {}

  get size(): number {
    return this.headingCount + this.tableCount;
  }

  addHeading(level: string, title: string): void {
    if (this.headingCount++ < MAX_LISTED) this.#headings.push(`${level} ${quoted(title)}`);
  }

  addTable(table: Table): Table {
    if (this.tableCount++ < MAX_LISTED) this.#tables.push(table);
    return table;
  }

  describe(): Description {
    const counts = [counted(this.headingCount, "heading"), counted(this.tableCount, "table")];
    const summary = [this.format, ...counts].join(", ");
    return (length) => {
      const room = length - summary.length - 2;
      const tableRoom = room - Math.min(this.#headings.join(", ").length, room / 2);
      const lines = this.#tables.map((table, i) => {
        const { rows, line, hasSpans, hasFooter } = table;
        const facts = [
          `table ${i + 1}${line ? ` at line ${line}` : ""}`,
          counted(rows, "row") + (hasFooter ? " with the footer" : ""),
          ...hasSpans ? ["merged cells"] : [],
        ];
        const label = `${facts.join(", ")}: `;
        return label + describeTop(table, tableRoom - label.length - 60);
      });
      const tables = fitList(lines, tableRoom, { separator: "\n", total: this.tableCount });
      const headings = fitList(this.#headings, room - tables.length, { total: this.headingCount });
      return [summary, headings, tables].filter(Boolean).join("\n");
    };
  }
}
