// Tables as HTML and Markdown, in which no cell's text can become markup.
import type { Meter } from "../io/meter.ts";
import { textRows } from "../table/text_rows.ts";
import type { Rows } from "../table/types.ts";
import { isNumber, Kind } from "../table/vector.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const entityOf = (character: string) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`;
const escapeHtml = (text: string) => text.replace(/[&<>"\r]/g, entityOf);

const STYLE = "table{border-collapse:collapse;margin-bottom:2em;font-family:sans-serif}" +
  "th,td{border:1px solid #ccc;padding:4px 8px;text-align:left}.number{text-align:right}";

function htmlCell(tag: string, text: string): string {
  // The style also tells empty text from NULL.
  const style = /^$|^\s|\s$|[\t\n\f\r]| {2}/.test(text) ? ' style="white-space:pre-wrap"' : "";
  return `<${tag}${style}>${escapeHtml(text)}</${tag}>`;
}

export async function* writeHtml(tables: readonly Rows[], meter: Meter): AsyncGenerator<string> {
  const title = escapeHtml(tables[0].name || "Table");
  let page =
    `<!doctype html>\n<meta charset="utf-8">\n<title>${title}</title>\n<style>${STYLE}</style>\n`;
  for (const rows of tables) {
    const caption = tables.length > 1 && rows.name
      ? `<caption>${escapeHtml(rows.name)}</caption>\n`
      : "";
    const header = rows.columns.map(({ name }) => htmlCell("th", name)).join("");
    yield* textRows(rows, {
      start: `${page}<table>\n${caption}<thead><tr>${header}</tr></thead>\n<tbody>\n`,
      cell(vector, row) {
        const kind = vector.kinds[row];
        if (isNumber(kind)) return `<td class="number">${vector.text(row)}</td>`;
        return kind === Kind.Null ? "<td></td>" : htmlCell("td", vector.text(row));
      },
      row: (cells) => `<tr>${cells}</tr>\n`,
      end: () => "</tbody>\n</table>\n",
    }, meter);
    page = "";
  }
}

/** An underscore inside a word, and an ampersand that starts no entity, are text as they stand. */
const MARKUP = /[\\|*`~[\]<]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;

export const escapeMarkup = (text: string): string => text.replace(MARKUP, "\\$&");

function escapeMarkdown(text: string): string {
  return escapeMarkup(text).replaceAll("\n", "<br>").replace(/^\s|\s$|\r/g, entityOf);
}

export async function* writeMarkdown(
  tables: readonly Rows[],
  meter: Meter,
): AsyncGenerator<string> {
  for (const [index, rows] of tables.entries()) {
    const { name, columns } = rows;
    const heading = tables.length > 1
      ? `## ${escapeMarkdown(name || `Table ${index + 1}`)}\n\n`
      : "";
    const header = columns.map((column) => ` ${escapeMarkdown(column.name)} |`).join("");
    const rule = columns.map(({ type = "" }) =>
      ["integer", "bigint", "decimal", "float"].includes(type) ? " ---: |" : " --- |"
    ).join("");
    yield* textRows(rows, {
      start: `${index > 0 ? "\n" : ""}${heading}${header && `|${header}\n|${rule}\n`}`,
      cell: (vector, row) => ` ${escapeMarkdown(vector.text(row))} |`,
      row: (cells) => `|${cells}\n`,
      end: () => "",
    }, meter);
  }
}
