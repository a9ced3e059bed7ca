// The content of a block as Markdown, in which no text can become markup.
import { escapeMarkup } from "../markup/write.ts";
import type { Inline, Style } from "./types.ts";

/** How one part of a style is written around text. The first is the outermost. */
interface Mark {
  of(style: Style): string | boolean | undefined;
  /** For emphasis, which Markdown does not see in every place. */
  delimiter?: string;
  around?(text: string, value: string): string;
}

const tagged = (text: string, tag: string) => `<${tag}>${text}</${tag}>`;

/** What a click would run, and what carries a whole file. */
const UNSAFE_URL = /^(?:javascript|vbscript|data):/i;

function destination(url: string): string {
  if (UNSAFE_URL.test(url.replace(/[\0- ]/g, ""))) return "";
  return url.trim().toWellFormed().replace(
    /[\0-\x20()<>\\|`]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  ).replace(/&(?=#?\w+;)/g, "&amp;");
}

const CHANGE: Mark = { of: (style) => style.change, around: tagged };
const STRUCK: Mark = { of: (style) => style.isStruck, around: (text) => tagged(text, "s") };
const LINK: Mark = {
  of: (style) => style.link && destination(style.link),
  around: (text, url) => `[${text}](${url})`,
};
const SCRIPT: Mark = { of: (style) => style.script, around: tagged };

/** A cell's text is data, so it has no marks but those that change its meaning. */
const MARKS = {
  paragraph: [
    CHANGE,
    LINK,
    { ...STRUCK, delimiter: "~~" },
    { of: (style) => style.isBold, delimiter: "**" },
    { of: (style) => style.isItalic, delimiter: "*" },
    SCRIPT,
  ],
  heading: [CHANGE, LINK, { ...STRUCK, delimiter: "~~" }, SCRIPT],
  cell: [CHANGE, LINK, { ...STRUCK, delimiter: "~~" }],
} satisfies Record<string, Mark[]>;

type Place = keyof typeof MARKS;

function codeSpan(text: string): string {
  const code = text.replaceAll("\n", " ");
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [ticks, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return around(code, (core) => `${ticks}${pad}${core}${pad}${ticks}`);
}

/** Wraps a text, but not the spaces at its ends. */
function around(text: string, wrap: (core: string) => string): string {
  const core = text.trim();
  if (core === "") return text;
  const start = text.indexOf(core);
  return text.slice(0, start) + wrap(core) + text.slice(start + core.length);
}

/** Joins written pieces, where the end of one and the start of the next could make markup. */
function joined(pieces: readonly string[]): string {
  return pieces.map((piece, index) => {
    const next = pieces[index + 1] ?? "";
    if (piece.endsWith("!") && next.startsWith("[")) return `${piece.slice(0, -1)}\\!`;
    const isReference = piece.endsWith("]") && !piece.endsWith("\\]");
    return isReference && /^[(:]/.test(next) ? `${piece}\\` : piece;
  }).join("");
}

function leaves(content: readonly Inline[], place: Place): string {
  const pieces: string[] = [];
  for (let at = 0; at < content.length;) {
    const { type, text, style, source = "" } = content[at];
    if (type !== "text") {
      const description = escapeMarkup(text.replace(/\s+/g, " ").trim());
      pieces.push(
        type === "reference" ? `[^${text}]` : `![${description}](${destination(source)})`,
      );
      at++;
      continue;
    }
    const isCode = (one: Style) => place !== "cell" && one.isCode === true;
    let run = "";
    for (; content[at]?.type === "text" && isCode(content[at].style) === isCode(style); at++) {
      const next = content[at];
      // Without a sign, 10² would be 102.
      const isPower = place === "cell" && next.style.script === "sup" && /\d/.test(run.slice(-1));
      run += isPower && /^[\d+−-]/.test(next.text) ? `^${next.text}` : next.text;
    }
    pieces.push(isCode(style) ? codeSpan(run) : escapeMarkup(run));
  }
  return joined(pieces);
}

const isEdge = (character = " ") => /[\s!-)+-/:-?@[-^{|}\p{Pi}\p{Pf}\p{Pd}]/u.test(character);
const isWord = (character = "") => /[\p{L}\p{N}]/u.test(character);

function write(content: readonly Inline[], place: Place, depth = 0): string {
  const mark: Mark | undefined = MARKS[place][depth];
  if (!mark) return leaves(content, place);
  if (!content.some(({ style }) => mark.of(style))) return write(content, place, depth + 1);
  const runs: { value: string | boolean; inlines: Inline[] }[] = [];
  for (const one of content) {
    const value = mark.of(one.style) || false;
    if (runs.at(-1)?.value !== value) runs.push({ value, inlines: [] });
    runs.at(-1)!.inlines.push(one);
  }
  const texts = runs.map(({ inlines }) => write(inlines, place, depth + 1));
  return joined(texts.map((text, index) => {
    const { value } = runs[index];
    if (!value) return text;
    return around(text, (core) => {
      const before = text.startsWith(core) ? texts[index - 1]?.at(-1) : " ";
      const after = text.endsWith(core) ? texts[index + 1]?.[0] : " ";
      const isSeen = (isEdge(before) || isWord(before) && isWord(core[0])) &&
        (isEdge(after) || isWord(after) && isWord(core.at(-1)));
      if (mark.delimiter && isSeen) return `${mark.delimiter}${core}${mark.delimiter}`;
      return mark.around?.(core, `${value}`) ?? core;
    });
  }));
}

/** What would make a line a heading, a quote, a list item or a rule. */
const LINE_START =
  /^(?:(?=#{1,6}(?:\s|$)|>|[+-](?:\s|$)|[-=][-=\s]*$|:\s)|\d{1,9}(?=[.)](?:\s|$)))/;

/** The lines of a paragraph, or the one line of a heading or a cell. */
export function inlineMarkdown(content: readonly Inline[], place: Place): string[] {
  // deno-lint-ignore no-control-regex
  const text = write(content, place).replace(/[\0-\x08\x0b-\x1f]/g, " ").trim();
  const lines = text.split("\n").map((line) => line.trim());
  if (place === "cell") return [lines.join("<br>")];
  if (place === "heading") return [lines.join(" ").replace(/(?<=^|\s)#(?=#*$)/, "\\#")];
  return lines.map((line, index) =>
    line.replace(LINE_START, "$&\\") + (line && lines[index + 1] ? "  " : "")
  );
}
