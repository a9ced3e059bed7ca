// The `shape` of a receipt: what a model must know to get its first command right.
import type { DecodedText } from "../../core/decode.ts";
import { clip } from "../../core/excerpt.ts";
import { describeMarkdown, describeMarkup } from "./document.ts";
import type { Description } from "./fit.ts";
import { describeJson } from "./json.ts";
import { describeTable } from "./table.ts";

function describeStorage({ text, encoding, isGuess }: DecodedText): string {
  const facts = [encoding.toUpperCase().replace("WINDOWS", "Windows")];
  if (isGuess) facts[0] += encoding === "utf-8" ? " with invalid bytes" : " (a guess)";
  if (text.startsWith("\ufeff")) facts[0] += " with BOM";
  if (text.includes("\r\n")) facts.push(/(?<!\r)\n/.test(text) ? "CRLF and LF mixed" : "CRLF");
  else if (text.includes("\r") && !text.includes("\n")) facts.push("CR line ends");
  if (encoding !== "utf-8") facts.push("decode it first (jq, awk and sed expect UTF-8)");
  return facts.join(", ");
}

/** Describes a text file. The result never passes the length that it is asked for. */
export function describeShape(decoded: DecodedText): Description {
  const text = decoded.text.replace(/^\ufeff/, "");
  const json = describeJson(text);
  const describe = json ?? describeMarkup(text) ?? describeLines(text);
  const storage = describeStorage(decoded);
  const suffix = json && storage === "UTF-8" ? "" : `\n${storage}`;
  return (length) => clip(describe(length - suffix.length), length - suffix.length) + suffix;
}

function describeLines(text: string): Description {
  const markdown = describeMarkdown(text);
  // A Markdown table would pass for one delimited by "|", and a CSV comment for a heading.
  if (markdown?.hasTable) return markdown.describe;
  return describeTable(text) ?? markdown?.describe ?? (() => "Text");
}
