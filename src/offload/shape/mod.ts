// The `shape` of a receipt: what a model must know to get its first command right.
import { type DecodedText, iconvNameOf } from "../../core/decode.ts";
import { clip, countLines } from "../../core/excerpt.ts";
import { counted, type Description, introduced } from "./fit.ts";
import { describeJson } from "./json.ts";
import { isJson } from "./json_scan.ts";
import { outlineMarkdown } from "./markdown.ts";
import { outlineHtml, sniffMarkup } from "./markup.ts";
import type { Outline } from "./outline.ts";
import { describeTable } from "./table.ts";
import { describeXml } from "./xml.ts";

function describeStorage({ text, encoding }: DecodedText): string {
  const facts = [encoding.toUpperCase().replace("WINDOWS", "Windows")];
  if (text.startsWith("\ufeff")) facts[0] += " with BOM";
  if (text.includes("\r\n")) facts.push(/(?<!\r)\n/.test(text) ? "CRLF and LF mixed" : "CRLF");
  else if (text.includes("\r") && !text.includes("\n")) facts.push("CR line ends");
  if (encoding !== "utf-8") {
    // Told the byte order, iconv would keep the mark.
    const name = text.startsWith("\ufeff") ? "UTF-16" : iconvNameOf(encoding);
    facts.push(`decode it first (iconv -f ${name} -t UTF-8)`);
  }
  return facts.join(", ");
}

/** Describes a text file. The result never passes the length that it is asked for. */
export function describeShape(decoded: DecodedText): Description {
  const text = decoded.text.replace(/^\ufeff/, "");
  const json = describeJson(text);
  const describe = json ?? describeOther(text);
  const storage = describeStorage(decoded);
  const suffix = json && storage === "UTF-8" ? "" : `\n${storage}`;
  return (length) => clip(describe(length - suffix.length), length - suffix.length) + suffix;
}

/** JSON under a sentence, a comment or a code fence. */
function describeIntroducedJson(text: string): Description | undefined {
  const introduction = /^(?:[^\n]*\n){1,5}?(?=\{\s*"|\[\s*\{\s*")/.exec(text.slice(0, 1000))?.[0];
  if (!introduction) return undefined;
  const lines = countLines(introduction);
  const fence = introduction.includes("```") ? text.indexOf("\n```", introduction.length) : -1;
  const body = text.slice(introduction.length, fence < 0 ? undefined : fence);
  // Blank lines stand in for the introduction, so that a fault is reported on its true line.
  const json = describeJson(introduction.replace(/[^\n]/g, " ") + body);
  const note = fence < 0
    ? `Skip ${counted(lines, "line")} of text. Then:\n`
    : `Text, with a code block in lines ${lines + 1} to ${lines + countLines(body)}:\n`;
  return introduced(note, json);
}

/** JSON on the line of its label, as in `Found 30 results: [`. */
function describeLabelledJson(text: string): Description | undefined {
  const label = /^[^\n[{"]{1,200}: ?(?=\{\s*"|\[\s*\{\s*")/.exec(text.slice(0, 1000))?.[0];
  // A log has such a label on every line.
  if (!label || !isJson(text.slice(label.length))) return undefined;
  const note = `Skip the first ${label.length} characters. Then:\n`;
  return introduced(note, describeJson(text.slice(label.length)));
}

/** In YAML, TOML and code, "# text" is a comment. */
function isCode(text: string): boolean {
  const start = text.slice(0, 4000);
  // Records are often written as "key: value" lines under a subheading each.
  if (/^#{2,6} \S/m.test(start) && !/^[ \t]+\S|^[\w.-]+ ?=/m.test(start)) return false;
  const lines = start.split("\n").filter((line) => /^\s*[^#\s]/.test(line));
  return lines.filter((line) => /^\s*[\w.-]+ ?[:=(]|^\s\s|[;{}]$/.test(line)).length >
    0.7 * lines.length;
}

/** Markdown may hold HTML, and then each has its own headings and tables. */
function describeDocument(markdown: Outline, html?: Outline): Description {
  if (html && markdown.size === 0) return html.describe();
  if (!html?.size) return markdown.describe();
  return (length) => {
    const first = markdown.describe()(length / 2);
    return `${first}\nAlso ${html.describe()(length - first.length - 6)}`;
  };
}

function describeOther(text: string): Description {
  if (/^\s*\[?\s*\{\s*'[^'\n]*': /.test(text.slice(0, 1000))) {
    return () => "Python literals, not JSON: read them with ast.literal_eval";
  }
  if (/^--- .*\r?\n\+\+\+ .*\r?\n@@ /m.test(text.slice(0, 4000))) {
    return () => "Text with a unified diff";
  }
  const markup = sniffMarkup(text);
  if (markup === "page") return outlineHtml(text).describe();
  if (typeof markup === "object") return describeXml(text, markup.xmlRoot);
  const markdown = outlineMarkdown(text);
  // A Markdown table would pass for one delimited by "|", and a CSV comment for a heading.
  if (!markup && markdown.tableCount === 0) {
    const data = describeLabelledJson(text) ?? describeIntroducedJson(text) ??
      describeTable(text, markdown.size > 0);
    if (data) return data;
    if (isCode(text)) return () => "Text";
  }
  const hasHtml = markup || /^<(?:!doctype html|html|table)\b/im.test(text);
  if (!hasHtml && markdown.size === 0) return () => "Text";
  return describeDocument(markdown, hasHtml ? outlineHtml(text) : undefined);
}
