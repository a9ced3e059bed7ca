// The result of an MCP tool: a list of parts, and perhaps the data again as `structuredContent`.
import { extensionOf } from "../core/media_types.ts";
import { isRecord } from "../core/values.ts";
import { type Content, fromEncoded } from "./content.ts";
import { isJson } from "./shape/json_scan.ts";
import { structureOf } from "./structured.ts";
import { jsonContent } from "./to_json.ts";

type Part = Record<string, unknown>;

export interface McpResult extends Record<string, unknown> {
  content: Part[];
}

const TEXT_KEYS = new Set(["type", "text", "mimeType", "annotations", "_meta"]);
const hasData = ({ data }: Part) => typeof data === "string";
/** For each type of part, whether one has the form that the protocol gives it. */
const FORMS = new Map<unknown, (part: Part) => boolean>([
  ["text", isText],
  ["image", hasData],
  ["audio", hasData],
  ["resource", ({ resource }) => isRecord(resource)],
  ["resource_link", ({ uri }) => typeof uri === "string"],
]);
/** Members that belong to the protocol and hold no data. */
const ENVELOPE = new Set(["content", "structuredContent", "isError", "_meta", "resultType"]);

/** Whether a value has the list of parts that an MCP result has. */
export function hasParts(value: unknown): value is McpResult {
  return isRecord(value) && Array.isArray(value.content) && value.content.every(isRecord);
}

export function isMcpResult(value: unknown): value is McpResult {
  if (!hasParts(value)) return false;
  const parts = value.content;
  if (parts.length === 0) return value.structuredContent !== undefined;
  if (!parts.some(({ type }) => FORMS.has(type))) return false;
  if (!parts.every((part) => FORMS.get(part.type)?.(part) ?? true)) return false;
  // Rich-text documents have such a list too, with more in a part than joining would keep.
  return "isError" in value || "structuredContent" in value ||
    parts.every((part) => "mimeType" in part || !extrasOf(part));
}

export function isText(part: Part): part is Part & { text: string } {
  return part.type === "text" && typeof part.text === "string";
}

/** What a server has added to a text part, if anything. */
function extrasOf(part: Part): Part | undefined {
  const extras = isText(part) ? Object.entries(part).filter(([key]) => !TEXT_KEYS.has(key)) : [];
  return extras.length > 0 ? Object.fromEntries(extras) : undefined;
}

/** The extension of a text part that names a format of data, such as CSV. */
function formatOf({ mimeType }: Part): string | undefined {
  const extension = extensionOf(String(mimeType));
  return ["txt", "md", "json"].includes(extension ?? "") ? undefined : extension;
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

function fromAttachment(part: Part): Content | undefined {
  if (isText(part)) return { data: part.text, extension: formatOf(part)!, isResource: true };
  const { type, data, mimeType, resource } = part;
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

function fromStructure(result: McpResult): Content[] {
  const structure = structureOf(result);
  if (!structure) return [];
  const content = { ...jsonContent(structure.value), source: "structuredContent" };
  return [{ ...content, isLesser: structure.lacksNumbers }];
}

/** Every piece of the result, in its order. */
export function mcpContents(result: McpResult): Content[] {
  const asJson = (value: unknown, source: string): Content => ({ ...jsonContent(value), source });
  const isProse = (part: Part): part is { text: string } => isText(part) && !formatOf(part);
  const texts = result.content.filter(isProse).map(({ text }) => text);
  const contents = [...texts.length > 0 ? [joinTexts(texts)] : [], ...fromStructure(result)];
  const others: Part[] = [];
  for (const part of result.content) {
    const extras = extrasOf(part);
    if (extras) others.push({ type: "text", ...extras });
    if (isProse(part)) continue;
    const attachment = fromAttachment(part);
    if (attachment) contents.push(attachment);
    else others.push(part);
  }
  if (others.length > 0) contents.push(asJson(others, "links and other parts"));
  const members = Object.entries(result).filter(([key]) => !ENVELOPE.has(key));
  if (members.length > 0) contents.push(asJson(Object.fromEntries(members), "other members"));
  return contents.length > 0 ? contents : [asJson(result, "result")];
}

/** Puts the main piece first: the largest that is no picture, and no lesser copy. */
export function mainFirst(contents: Content[]): Content[] {
  const weight = ({ data, source, isLesser }: Content) =>
    source === "image" || isLesser ? -1 : data.length;
  const main = contents.reduce((a, b) => weight(b) > weight(a) ? b : a);
  return [main, ...contents.filter((content) => content !== main)];
}
