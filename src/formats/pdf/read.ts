// The pages of a PDF as a document. The file has only glyphs and lines, so all structure is inferred.
import { inline, ListNesting, plainText } from "../document/content.ts";
import { TableMaker } from "../document/tables.ts";
import type { Block, Document } from "../document/types.ts";
import { charge, type Meter } from "../io/meter.ts";
import { Losses } from "./losses.ts";
import type { PdfPage } from "./page.ts";
import { type Item, PageJoiner } from "./pages.ts";
import type { Paragraph } from "./paragraphs.ts";
import { LEADER } from "./sections.ts";
import { PdfTable } from "./table.ts";

const HEADING_SIZE = 1.12;
const MAX_HEADING_LENGTH = 200;
/** About how many characters a table has in a row. */
const ROW_LENGTH = 30;
const STEPS_PER_ITEM = 2000;
const SKIPPED = "left out page headers and footers that repeat inside a table";

const isParagraph = (item: Item): item is Paragraph => "lineCount" in item;
const roundedSize = ({ size }: { size: number }) => Math.round(2 * size) / 2;

function lengthOf(item: Paragraph | PdfTable): number {
  if (item instanceof PdfTable) return ROW_LENGTH * item.rows.length;
  return item.content.reduce((sum, { text }) => sum + text.length, 0);
}

/** The size that most of the text has. */
function bodySizeOf(items: readonly Item[]): number {
  const weights = new Map<number, number>();
  for (const item of items) {
    if (!isParagraph(item) && !(item instanceof PdfTable)) continue;
    weights.set(roundedSize(item), (weights.get(roundedSize(item)) ?? 0) + lengthOf(item));
  }
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** A heading is short, and either larger than the body, or bold and on its own. */
function isHeading(one: Paragraph, body: number, isRunning: boolean): boolean {
  if (one.label === "" || one.lineCount > 3 || lengthOf(one) > MAX_HEADING_LENGTH) return false;
  const text = plainText(one.content);
  if (!/\p{L}/u.test(text) || LEADER.test(text) || /[,;、。]$|[☐☒]/.test(text)) return false;
  if (one.isAtEdge) return one.size >= (isRunning || !one.isBold ? 1.4 : HEADING_SIZE) * body;
  return one.size >= HEADING_SIZE * body ||
    one.isBold && one.lineCount === 1 && roundedSize(one) >= body && !/[.:]$/.test(text);
}

/** The level of each heading: its rank among the sizes that headings have. */
function headingLevels(items: readonly Item[]): Map<Paragraph, number> {
  const body = bodySizeOf(items);
  const paragraphs = items.filter(isParagraph);
  const keyOf = ({ content }: Paragraph) => plainText(content).replace(/\d+/g, "");
  const atEdges = Map.groupBy(paragraphs.filter(({ isAtEdge }) => isAtEdge), keyOf);
  const isRunning = (one: Paragraph) => !!one.isAtEdge && atEdges.get(keyOf(one))!.length > 1;
  const headings = paragraphs.filter((one) => isHeading(one, body, isRunning(one)));
  const sizes = [...new Set(headings.map(roundedSize))].sort((a, b) => b - a).slice(0, 5);
  return new Map(headings.map((one) => [one, sizes.indexOf(roundedSize(one)) + 1 || 6]));
}

export async function readPages(
  pages: AsyncIterable<PdfPage>,
  meter: Meter,
): Promise<Omit<Document, "pageCount">> {
  const [reader, losses, tables] = [new PageJoiner(meter), new Losses(), new TableMaker(meter)];
  for await (const page of pages) await reader.add(page, losses.add(page));
  const { items } = reader;
  await charge(meter, STEPS_PER_ITEM * items.length);
  const levels = headingLevels(items);
  // Some documents are all in a typewriter's font.
  const hasCode = items.filter(isParagraph).some(({ code }) => code === undefined);
  const [blocks, lists]: [Block[], ListNesting] = [[], new ListNesting()];
  for (const item of items) {
    await charge(meter, STEPS_PER_ITEM);
    if (item instanceof PdfTable) blocks.push(...await tables.blocksOf(item.rows));
    else if (!isParagraph(item)) blocks.push(item);
    else {
      const { content, label, code, left, size } = item;
      const level = levels.get(item);
      if (level) {
        blocks.push({
          type: "heading",
          level,
          content: label ? [inline(`${label} `), ...content] : content,
        });
      } else if (code !== undefined && (hasCode || item.lineCount > 1)) {
        blocks.push({ type: "code", text: code });
      } else {blocks.push({
          type: "paragraph",
          content,
          within: label === undefined ? undefined : lists.add(left, label || undefined, 0.8 * size),
        });}
    }
    if (!blocks.at(-1)?.within) lists.end();
  }
  const { notes, gaps } = losses.findings;
  return {
    format: "pdf",
    blocks,
    notes: [...notes, ...reader.hasSkipped ? [SKIPPED] : [], ...tables.notes],
    gaps,
  };
}
