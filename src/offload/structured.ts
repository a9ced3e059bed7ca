// An MCP result's `structuredContent`, beside its text. The text arrives as the server wrote it.
// `structuredContent` has been through `JSON.parse`, which rounds long ids and decimals.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../core/values.ts";
import type { McpResult } from "./mcp.ts";
import { isJson } from "./shape/json_scan.ts";
import { parseExactly, rawNumber, toJson } from "./to_json.ts";

/** What `structuredContent` adds to the other parts. */
export interface Structure {
  /** With the digits that the text has. */
  value: unknown;
  /** Whether some of its numbers are to be found only in the text. */
  lacksNumbers: boolean;
}

const ROUNDED = "(rounded: see the result's text for the exact number)";
const ATTACHED = "(the attachment, which has a file of its own)";
/** A double keeps any 15 digits. */
const LONG_NUMBER = /\d[\d.]{15,}(?:e[+-]?\d+)?/gi;

/** Whether parsing changes a number's value. */
function isRounded(digits: string): boolean {
  const significant = (text: string) => text.replace(/e.*|\./gi, "").replace(/^0+|0+$/g, "");
  return significant(digits) !== significant(String(Number(digits)));
}

/** The numbers of the texts by the double that they become, where that loses digits. */
function roundedIn(texts: readonly string[]): Map<number, string[]> {
  const numbers = texts.flatMap((text) => text.match(LONG_NUMBER) ?? [])
    .map((digits) => digits.replace(/^0+(?=\d)|\.+$/g, ""));
  return new Map([...Map.groupBy(numbers, Number)].filter(([, same]) => same.some(isRounded)));
}

/** A copy with the values replaced for which `replace` gives another. */
export function replacing(value: unknown, replace: (value: unknown) => unknown): unknown {
  const replacement = replace(value);
  if (replacement !== undefined) return replacement;
  if (Array.isArray(value)) return value.map((item) => replacing(item, replace));
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, replacing(member, replace)]),
  );
}

/** Puts the text's digits back, wherever it is certain which number stands for which. */
function withExactNumbers(
  structure: unknown,
  documents: readonly string[],
  rounded: ReadonlyMap<number, string[]>,
): Structure {
  const copies = documents.map((text) => ({ parsed: JSON.parse(text), text }));
  const copyOf = (value: unknown) =>
    typeof value === "object"
      ? copies.find(({ parsed }) => isDeepStrictEqual(parsed, value))
      : null;
  const uses = new Map<number, number>();
  replacing(structure, (value) => {
    if (typeof value === "number") uses.set(Math.abs(value), (uses.get(Math.abs(value)) ?? 0) + 1);
  });
  let lacksNumbers = false;
  const value = replacing(structure, (value) => {
    const copy = copyOf(value);
    if (copy) return parseExactly(copy.text);
    if (typeof value !== "number") return undefined;
    const same = rounded.get(Math.abs(value));
    if (!same) return undefined;
    const isCovered = uses.get(Math.abs(value))! <= same.length;
    // One 0.10000000000000001 in the text is no reason to doubt every 0.1.
    if (!isCovered && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return undefined;
    const isCertain = isCovered && same.every((digits) => digits === same[0]);
    lacksNumbers ||= !isCertain;
    return isCertain ? rawNumber(`${value < 0 ? "-" : ""}${same[0]}`) : ROUNDED;
  });
  return { value, lacksNumbers };
}

/** The strings under these keys, in the parts and in their resources. */
function stringsOf({ content }: McpResult, ...keys: string[]): string[] {
  return content.map((part) => isRecord(part.resource) ? part.resource : part)
    .flatMap((part) => keys.map((key) => part[key])).filter((text) => typeof text === "string");
}

/** Undefined when `structuredContent` is absent, or only repeats other parts. */
export function structureOf(result: McpResult): Structure | undefined {
  const { structuredContent } = result;
  if (structuredContent === undefined || structuredContent === null) return undefined;
  const texts = stringsOf(result, "text");
  const documents = texts.filter(isJson);
  // Servers wrap a tool's text as `{ result: text }`, which only adds a layer of escapes.
  const members = isRecord(structuredContent) ? Object.values(structuredContent) : [];
  const inner = members.length === 1 ? members[0] : structuredContent;
  const repeats = (value: unknown) => (text: string) => isDeepStrictEqual(JSON.parse(text), value);
  const isRepeated = texts.some((text) => text === inner) ||
    isDeepStrictEqual(inner, result.content) || documents.some(repeats(structuredContent));
  if (isRepeated) return undefined;

  const attachments = stringsOf(result, "data", "blob").filter(({ length }) => length > 100);
  const value = attachments.length === 0 ? structuredContent : replacing(
    structuredContent,
    (value) =>
      typeof value === "string" && attachments.includes(value.replace(/^data:[^,]*,/, ""))
        ? ATTACHED
        : undefined,
  );
  const rounded = roundedIn(texts);
  if (rounded.size === 0) return { value, lacksNumbers: false };
  // A server that returns a list sends a text part for each item.
  const wholes = [`[${documents}]`, ...documents.length === 1 ? documents : []];
  return wholes.some(repeats(inner)) ? undefined : withExactNumbers(value, wholes, rounded);
}

/** The text part that shows a model what `structuredContent` adds, if it adds anything. */
export function structureAsText(result: McpResult): { type: "text"; text: string }[] {
  const structure = structureOf(result);
  return structure ? [{ type: "text", text: toJson(structure.value, 0) }] : [];
}

/** Whether the text has numbers that `structuredContent` can only hold rounded. */
export function roundsNumbers(result: McpResult): boolean {
  return roundedIn(stringsOf(result, "text")).size > 0;
}
