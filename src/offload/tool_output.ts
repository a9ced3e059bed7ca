// What the `tool` command prints of a result.
import { toBytes } from "../core/bytes.ts";
import { EncodingError, iconvNameOf, TextFileDecoder } from "../core/decode.ts";
import { isErrorResponse, statusOf } from "../core/errors.ts";
import { blocksOf, type FileHandle, type LargeFiles } from "../core/large_files.ts";
import type { HostCommandCall, HostCommandResult } from "../core/sandbox.ts";
import { isFailure } from "../core/tool.ts";
import { detectDialect, HEAD_LENGTH } from "../formats/csv/dialect.ts";
import { OwnMeter } from "../formats/io/own_meter.ts";
import type { Content } from "./content.ts";
import { readable } from "./failure.ts";
import { textOf } from "./receipt.ts";
import { serializeResult, warningsOn } from "./serialize.ts";
import { isJson } from "./shape/json_scan.ts";
import { TextFacts } from "./shape/text.ts";
import type { Visible } from "./visible.ts";

const MAX_NOTE_LENGTH = 500;
const MAX_ERROR_LENGTH = 2000;

/** Many MCP servers pass an API's error on as text, and do not set `isError`. */
function reportsFailure({ data, isError, isResource }: Content): boolean {
  if (isError) return true;
  if (isResource || typeof data !== "string" || data.length > MAX_ERROR_LENGTH) return false;
  return isJson(data) && isFailure(JSON.parse(data));
}

function isData({ data, extension, source, isResource, isLesser }: Content): boolean {
  if (isLesser) return false;
  if (isResource || source === "structuredContent") return true;
  if (source !== undefined || typeof data !== "string") return false;
  if (extension === "json") return true;
  // A table between "|" is Markdown, which shows people what the JSON beside it holds.
  const { isPlausible, dialect } = detectDialect(data.slice(0, HEAD_LENGTH), ",", {});
  return isPlausible && dialect.delimiter !== "|";
}

/** The parts for stdout: the largest that is data, with the other text resources of its format. */
function dataAmong(parts: Content[]): Content[] {
  if (parts.length === 1) return parts;
  const [main = parts[0]] = parts.filter(isData).sort((a, b) => b.data.length - a.data.length);
  const isAlike = ({ data, extension, isResource }: Content) =>
    isResource && typeof data === "string" && extension === main.extension;
  return isAlike(main) ? parts.filter(isAlike) : [main];
}

/** Text ends its line, so that the last row of one page never runs into the next page. */
function endLine(data: string): string {
  return data === "" || data.endsWith("\n") ? data : `${data}\n`;
}

/** A pipe does not carry a charset, and commands expect UTF-8. */
function planFor(
  { extension }: Content,
  decoded: { encoding: string } | EncodingError,
): { converts?: boolean; problem?: string } {
  if (decoded instanceof EncodingError) return decoded.isBinary ? {} : { problem: decoded.message };
  if (decoded.encoding === "utf-8") return {};
  // Markup names its own encoding, and a parser would go by that after a conversion too.
  if (!/^(xml|html?|svg)$/.test(extension)) return { converts: true };
  const advice = `To read it as text, use \`iconv -f ${iconvNameOf(decoded.encoding)} -t UTF-8\`.`;
  return { problem: `The result is not UTF-8. ${advice}` };
}

function asUtf8(content: Content): { stdout: string | Uint8Array; problem?: string } {
  const decoded = textOf(content);
  const { converts, problem } = planFor(content, decoded);
  const text = converts && "text" in decoded ? decoded.text.replace(/^\ufeff/, "") : undefined;
  return { stdout: text ?? content.data, problem };
}

async function streamAsUtf8(content: Content, file: FileHandle, signal: AbortSignal) {
  const { charset } = content;
  const text = new TextFacts(0);
  const decoded = await text.addFile(file, charset, new OwnMeter(file.size, signal))
    .then(() => text, (error) => error instanceof EncodingError ? error : Promise.reject(error));
  const { converts, problem } = planFor(content, decoded);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      if (!converts) return yield* blocksOf(file);
      const decoder = new TextFileDecoder({ charset });
      for await (const block of blocksOf(file)) yield toBytes(decoder.write(block));
      yield toBytes(decoder.end());
    } finally {
      file.close();
    }
  }
  return { stdout: chunks(), problem };
}

/** A result's other parts would break a pipeline, so stderr tells of them. */
async function mention(content: Content, call: HostCommandCall) {
  const { data, extension, source } = content;
  if (typeof data === "string" && data.length <= MAX_NOTE_LENGTH) {
    return `tool: also returned: ${data}\n`;
  }
  const path = `/tmp/${crypto.randomUUID().slice(0, 8)}.${extension}`;
  const { stdout, problem } = asUtf8(content);
  await call.writeBytes(path, toBytes(stdout));
  return `tool: also returned ${source ?? "text"}, saved as ${path}${
    problem ? `. ${problem}` : ""
  }\n`;
}

/** Prints a result's data, or throws the failure that it reports. */
export async function printResult(
  result: unknown,
  call: HostCommandCall,
  { value, isError, warning }: Visible,
  largeFiles?: LargeFiles,
): Promise<HostCommandResult> {
  const contents = await serializeResult(value, { signal: call.signal, largeFiles });
  if (isError || isErrorResponse(result) || isFailure(value) || contents.some(reportsFailure)) {
    const told = contents.some(({ isError }) => isError)
      ? contents.filter(({ isError }) => isError)
      : contents;
    const lines = told.flatMap((part) => [part.isError && part.source, readable(part)]);
    throw new Error(
      [isErrorResponse(result) && statusOf(result), ...lines].filter(Boolean).join("\n"),
    );
  }
  const parts = contents.flatMap((content) => content.sections ?? content);
  const printed = dataAmong(parts);
  const warnings = [...warning ? [warning] : [], ...warningsOn(result, contents)];
  let stderr = warnings.map((text) => `tool: ${text}\n`).join("");
  for (const part of parts) if (!printed.includes(part)) stderr += await mention(part, call);
  const [{ data, file }] = printed;
  if (typeof data !== "string") {
    const { stdout, problem } = file
      ? await streamAsUtf8(printed[0], file, call.signal)
      : asUtf8(printed[0]);
    return { stdout, stderr: problem ? `${stderr}tool: ${problem}\n` : stderr };
  }
  return { stdout: printed.map(({ data }) => endLine(data as string)).join(""), stderr };
}
