// The result of an MCP tool: a list of parts, and perhaps the data again as `structuredContent`.
import { isDeepStrictEqual } from "node:util";
import { extensionOf } from "../core/media_types.ts";
import { isRecord } from "../core/values.ts";
import { type Content, fromEncoded } from "./content.ts";
import { isJson } from "./shape/json_scan.ts";
import { toJson } from "./to_json.ts";

type Part = Record<string, unknown>;

export interface McpResult extends Record<string, unknown> {
  content: Part[];
}

const TEXT_KEYS = new Set(["type", "text", "annotations", "_meta"]);
const hasData = ({ data }: Part) => typeof data === "string";
/** For each type of part, whether one has the form that the protocol gives it. */
const FORMS = new Map<unknown, (part: Part) => boolean>([
  ["text", (part) => isText(part) && Object.keys(part).every((key) => TEXT_KEYS.has(key))],
  ["image", hasData],
  ["audio", hasData],
  ["resource", ({ resource }) => isRecord(resource)],
  ["resource_link", ({ uri }) => typeof uri === "string"],
]);
/** Members that belong to the protocol and hold no data. */
const ENVELOPE = new Set(["content", "structuredContent", "isError", "_meta", "resultType"]);

export function isMcpResult(value: unknown): value is McpResult {
  if (!isRecord(value) || !Array.isArray(value.content)) return false;
  if (value.content.length === 0) return value.structuredContent !== undefined;
  const parts = value.content;
  if (!parts.every(isRecord) || !parts.some(({ type }) => FORMS.has(type))) return false;
  // Rich-text documents have such a list too, with more in a part than joining would keep.
  return parts.every((part) => FORMS.get(part.type)?.(part) ?? true);
}

function isText(part: Part): part is { text: string } {
  return part.type === "text" && typeof part.text === "string";
}

function textsOf({ content }: McpResult): string[] {
  return content.filter(isText).map(({ text }) => text);
}

/** Whether `structuredContent` holds something that no text part repeats. */
export function hasOwnStructure(result: McpResult): boolean {
  const { structuredContent } = result;
  if (structuredContent === undefined || structuredContent === null) return false;
  // Servers wrap a tool's text as `{ result: text }`, which only adds a layer of escapes.
  const values = isRecord(structuredContent) ? Object.values(structuredContent) : [];
  return !textsOf(result).some((text) =>
    (values.length === 1 && values[0] === text) ||
    (isJson(text) && isDeepStrictEqual(JSON.parse(text), structuredContent))
  );
}

function fromText(data: string): Content {
  return { data, extension: isJson(data) ? "json" : "txt" };
}

function joinTexts(texts: string[]): Content {
  const joined = fromText(texts.join("\n"));
  if (texts.length === 1 || joined.extension === "json") return joined;
  // jq reads documents in a row, but not a sentence followed by a document.
  const isDocument = (text: string) => /^\s*[[{]/.test(text) && isJson(text);
  const { json, txt } = Object.groupBy(texts, (text) => isDocument(text) ? "json" : "txt");
  if (!json || !txt) return joined;
  const sections = [
    { data: json.join("\n"), extension: "json" },
    { data: txt.join("\n"), extension: "txt" },
  ];
  return { ...joined, sections };
}

function fromAttachment({ type, data, mimeType, resource }: Part): Content | undefined {
  if ((type === "image" || type === "audio") && typeof data === "string") {
    return { ...fromEncoded(data, mimeType), source: type };
  }
  if (!isRecord(resource)) return undefined;
  const origin = { source: String(resource.uri), isResource: true };
  if (typeof resource.blob === "string") {
    return { ...fromEncoded(resource.blob, resource.mimeType, origin.source), ...origin };
  }
  if (typeof resource.text !== "string") return undefined;
  const extension = extensionOf(String(resource.mimeType));
  return extension
    ? { data: resource.text, extension, ...origin }
    : { ...fromText(resource.text), ...origin };
}

/** Every piece of the result, in its order. */
export function mcpContents(result: McpResult): Content[] {
  const asJson = (value: unknown, source: string): Content => ({
    data: toJson(value),
    extension: "json",
    source,
  });
  const texts = textsOf(result);
  const contents = texts.length > 0 ? [joinTexts(texts)] : [];
  if (hasOwnStructure(result)) contents.push(asJson(result.structuredContent, "structuredContent"));
  const others: Part[] = [];
  for (const part of result.content.filter((part) => !isText(part))) {
    const attachment = fromAttachment(part);
    if (attachment) contents.push(attachment);
    else others.push(part);
  }
  if (others.length > 0) contents.push(asJson(others, "links and other parts"));
  const members = Object.entries(result).filter(([key]) => !ENVELOPE.has(key));
  if (members.length > 0) contents.push(asJson(Object.fromEntries(members), "other members"));
  return contents.length > 0 ? contents : [asJson(result, "result")];
}

/** Puts the main piece first: the largest that is no picture. */
export function mainFirst(contents: Content[]): Content[] {
  const weight = ({ data, source }: Content) => source === "image" ? -1 : data.length;
  const main = contents.reduce((a, b) => weight(b) > weight(a) ? b : a);
  return [main, ...contents.filter((content) => content !== main)];
}
