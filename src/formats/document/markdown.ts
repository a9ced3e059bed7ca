// A document as Markdown, with GitHub's tables and footnotes.
import { charge, type Meter } from "../io/meter.ts";
import { inline } from "./content.ts";
import { inlineMarkdown } from "./inline_markdown.ts";
import type { Block, Container, Inline } from "./types.ts";

/** Which of Markdown's spellings to use. */
export interface Spelling {
  bullet?: string;
  fence?: string;
  rule?: string;
  /** Whether the two highest headings are underlined. */
  isSetext?: boolean;
}

const STEPS_PER_CHARACTER = 10;
const STEPS_PER_INLINE = 300;
const PIECE_LENGTH = 1 << 15;

/** The only numbers that Markdown knows. Any other follows a bullet, as text. */
const NUMBER = /^\d{1,9}[.)]$/;

function* linesOf(block: Block, spelling: Spelling, meter: Meter): Generator<string> {
  const write = (content: readonly Inline[], place: Parameters<typeof inlineMarkdown>[1]) => {
    meter.spend(STEPS_PER_INLINE * (content.length + 1));
    return inlineMarkdown(content, place);
  };
  const rowOf = (cells: readonly Inline[][]) =>
    `| ${cells.map((cell) => write(cell, "cell")[0]).join(" | ")} |`;
  switch (block.type) {
    case "heading": {
      const level = Math.min(block.level, 6);
      if (!spelling.isSetext || level > 2) {
        return yield `${"#".repeat(level)} ${write(block.content, "heading")[0]}`;
      }
      const title = write(block.content, "paragraph").join(" ");
      return yield* [title, (level === 1 ? "=" : "-").repeat(Math.max(3, title.length))];
    }
    case "paragraph":
      return yield* write(block.content, "paragraph");
    case "code": {
      const [mark] = spelling.fence ?? "`";
      const longest = (block.text.match(/`{3,}|~{3,}/g) ?? [])
        .reduce((most, run) => Math.max(most, run.length), 2);
      const fence = mark.repeat(longest + 1);
      return yield* [fence + (block.language ?? ""), ...block.text.split(/\r\n?|\n/), fence];
    }
    case "table":
      yield* [rowOf(block.header), `|${" --- |".repeat(block.header.length)}`];
      for (const row of block.rows) yield rowOf(row);
      return;
    case "rule":
      return yield spelling.rule ?? "---";
    case "remark":
      return yield `<!-- ${block.text.replace(/\s+/g, " ").replaceAll(">", "&gt;")} -->`;
  }
}

/** What stands before the first line of a container, and before its other lines. */
function marginsOf(container: Container, bullet = "-"): [first: string, rest: string] {
  if (container.type === "quote") return ["> ", "> "];
  if (container.type === "note") return [`[^${container.label}]: `, "    "];
  const { label = "" } = container;
  if (NUMBER.test(label)) return [`${label} `, " ".repeat(label.length + 1)];
  const [text] = inlineMarkdown([inline(label.replaceAll("\n", " "))], "paragraph");
  return [`${bullet} ${text && `${text} `}`, "  "];
}

/** Whether an item can follow a block with no blank line, as the items of a list do. */
function isTight(previous: Block, next: readonly Container[], shared: number): boolean {
  const [before, item] = [previous.within ?? [], next[shared]];
  if (item?.type !== "item" || previous.type !== "paragraph" || before.at(-1)?.type !== "item") {
    return false;
  }
  const isNumbered = (one: Container) => one.type === "item" && NUMBER.test(one.label ?? "");
  // Only a list that starts with 1 can break into a paragraph.
  if (before.length === shared) return !isNumbered(item) || parseInt(item.label!) === 1;
  return before[shared].type === "item" && isNumbered(before[shared]) === isNumbered(item);
}

/** Gives the text in pieces. */
export async function* markdownOf(
  blocks: readonly Block[],
  meter: Meter,
  spelling: Spelling = {},
): AsyncGenerator<string> {
  let piece = "";
  for (const [index, block] of blocks.entries()) {
    const [previous, within] = [blocks[index - 1], block.within ?? []];
    let shared = 0;
    while (shared < within.length && within[shared] === previous?.within?.[shared]) shared++;
    const margins = within.map((container) => marginsOf(container, spelling.bullet));
    const rests = margins.map(([, rest]) => rest);
    const indent = rests.join("");
    if (previous && !isTight(previous, within, shared)) {
      piece += `${rests.slice(0, shared).join("").trimEnd()}\n`;
    }
    let margin = margins.map((pair, depth) => pair[depth < shared ? 1 : 0]).join("");
    const needsOwnLine = block.type !== "paragraph" && block.type !== "heading";
    if (needsOwnLine && margin !== indent) {
      piece += `${margin.trimEnd()}\n`;
      margin = indent;
    }
    for (const line of linesOf(block, spelling, meter)) {
      piece += `${line ? margin + line : margin.trimEnd()}\n`;
      if (meter.spend(STEPS_PER_CHARACTER * (margin.length + line.length))) await meter.pause();
      margin = indent;
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = "";
    }
    await charge(meter, STEPS_PER_INLINE * within.length);
  }
  yield piece;
}
