// `read` and `mapfile`. Both take only the bytes that they need from a shared input.
import { concat } from "../../../../src/core/bytes.ts";
import { stepOver } from "../../../../src/core/glob/pattern.ts";
import type { Options } from "../../command/options.ts";
import { CommandError } from "../../process/process.ts";
import { statusAfter } from "../../process/signals.ts";
import { type ByteSource, CHUNK_BYTES, NO_BYTES } from "../../process/sources.ts";
import { decodeText, encodeText, sequenceLength } from "../../process/text.ts";
import { isBlank, separatorsOf } from "../expand/fields.ts";
import { expandReference } from "../expand/words.ts";
import { within } from "../run/process.ts";
import { inputOf } from "../run/redirect.ts";
import type { Shell } from "../state/shell.ts";
import type { Builtin } from "../state/system.ts";
import { assign, countsBytes, setList, setText, targetOf } from "../state/values.ts";
import { checkSize } from "../state/variables.ts";
import { withOptions } from "./builtin.ts";
import { count } from "./flow.ts";

/** Stands before a character that a backslash protected. A variable cannot hold it. */
const PROTECTED = "\0";

const READ = {
  raw: { short: "r", help: "a backslash is an ordinary character" },
  array: { short: "a", value: "NAME", help: "put the fields in an array" },
  delimiter: { short: "d", value: "CHAR", help: "read up to CHAR" },
  most: { short: "n", value: "N", parse: count, help: "at most N characters" },
  exactly: { short: "N", value: "N", parse: count, help: "exactly N characters" },
  fd: { short: "u", value: "N", parse: count, help: "from this descriptor" },
  timeout: { short: "t", value: "SECONDS", help: "give up after this time" },
  prompt: { short: ["p", "i"], value: "TEXT", help: "ignored" },
  terminal: { short: ["s", "e"], help: "ignored" },
};
const MAPFILE = {
  trim: { short: "t", help: "drop the delimiters" },
  delimiter: { short: "d", value: "CHAR", help: "lines end with CHAR" },
  most: { short: "n", value: "N", parse: count, help: "at most N lines" },
  skip: { short: "s", value: "N", parse: count, help: "pass over N lines" },
  origin: { short: "O", value: "N", parse: count, help: "start at this index" },
  fd: { short: "u", value: "N", parse: count, help: "from this descriptor" },
};

/** What was read. `complete` is false at the end of the input. */
interface Piece {
  text: string;
  complete: boolean;
}

/** Where a read ends: at a byte, or after so many characters. */
interface Bounds {
  delimiter: number;
  most: number;
  inBytes?: boolean;
}

function sourceAt(shell: Shell, fd = 0): ByteSource {
  const source = shell.descriptors[fd]?.source;
  if (!source) throw new CommandError(`${fd}: invalid file descriptor`);
  return source;
}

function delimiterOf(option = "\n"): number {
  return option < "\x80" ? option.charCodeAt(0) || 0 : encodeText(option)[0];
}

/** The length of the piece that `bytes` start with and of its delimiter, if all of it is there. */
function measure(
  bytes: Uint8Array,
  { delimiter, most, inBytes }: Bounds,
  isAll: boolean,
): number[] | void {
  let end = most === Infinity ? bytes.indexOf(delimiter) : 0;
  if (most === Infinity) return end < 0 ? undefined : [end, 1];
  for (let characters = 0; characters < most; characters++) {
    if (bytes[end] === delimiter) return [end, 1];
    const length = inBytes ? 1 : sequenceLength(bytes, end);
    // The rest of a character may be still to come.
    if (end === bytes.length || (!length && !isAll && end + 4 > bytes.length)) return;
    end += length || 1;
  }
  return [end, 0];
}

/** Takes the next piece. It has to wait only when that does not lie in one chunk that is at hand. */
function readPiece(shell: Shell, source: ByteSource, bounds: Bounds): Piece | Promise<Piece> {
  const bytes = source.take(CHUNK_BYTES);
  const lengths = bytes && measure(bytes, bounds, false);
  return lengths ? cutPiece(shell, source, bytes, lengths) : gather(shell, source, bounds, bytes);
}

async function gather(shell: Shell, source: ByteSource, bounds: Bounds, first = NO_BYTES) {
  const input = inputOf(shell, source);
  const chunks = [first];
  for (let size = first.length;;) {
    const chunk = await input.read().catch((error) => {
      // After a timeout, the next read finds the start of the line.
      source.unread(concat(chunks));
      throw error;
    });
    chunks.push(chunk);
    checkSize(size += chunk.length, shell.system.limits);
    const isAll = chunk.length === 0;
    if (!isAll && size < bounds.most && !chunk.includes(bounds.delimiter)) continue;
    const bytes = concat(chunks);
    const lengths = measure(bytes, bounds, isAll);
    if (lengths || isAll) return cutPiece(shell, source, bytes, lengths);
  }
}

function cutPiece(shell: Shell, source: ByteSource, bytes: Uint8Array, lengths: number[] | void) {
  const [end, delimiter] = lengths ?? [bytes.length, 0];
  shell.budget.spend(200 + end);
  source.unread(bytes.subarray(end + delimiter));
  const text = decodeText(bytes.subarray(0, end));
  return { text: text.includes("\0") ? text.replaceAll("\0", "") : text, complete: !!lengths };
}

/** Splits a line at `IFS`. The last of `most` fields takes the rest. */
function splitLine(line: string, separators: string, most: number): string[] {
  if (separators === "") return line === "" ? [] : [line];
  const isSecondHalf = (at: number): boolean => stepOver(line, at - 1) > at;
  const isSeparator = separators.length === 1
    ? (at: number) => line[at] === separators
    : (at: number) => separators.includes(line.slice(at, stepOver(line, at))) && !isSecondHalf(at);
  const separates = (at: number): boolean =>
    at < line.length && isSeparator(at) && line[at - 1] !== PROTECTED;
  const skipBlanks = (at: number): number => {
    while (isBlank(line[at]) && separates(at)) at++;
    return at;
  };
  const fields: string[] = [];
  for (let at = skipBlanks(0); at < line.length;) {
    let end = at;
    while (end < line.length && !separates(end)) end++;
    let next = skipBlanks(end);
    if (separates(next)) next = skipBlanks(stepOver(line, next));
    if (fields.length === most - 1 && next < line.length) {
      for (next = end = line.length; isBlank(line[end - 1]) && separates(end - 1);) end--;
    }
    fields.push(line.slice(at, end));
    at = next;
  }
  return fields;
}

async function readLine(shell: Shell, options: Options<typeof READ>): Promise<number> {
  const source = sourceAt(shell, options.get("fd"));
  const exactly = options.get("exactly");
  const most = exactly ?? options.get("most") ?? Infinity;
  const delimiter = exactly === undefined ? delimiterOf(options.get("delimiter")) : -1;
  const inBytes = most < Infinity && countsBytes(shell);
  const isRaw = options.has("raw");
  let line = "";
  let complete = false;
  for (let continues = true; continues;) {
    const pending = readPiece(shell, source, { delimiter, most, inBytes });
    const piece = pending instanceof Promise ? await pending : pending;
    continues = false;
    complete = piece.complete;
    line += isRaw ? piece.text : piece.text.replace(/\\(.?)/gs, (_, character) => {
      continues = character === "" && complete && most === Infinity;
      if (continues && delimiter !== 0x0a) character = String.fromCharCode(delimiter);
      return character && character !== "\n" ? PROTECTED + character : "";
    });
  }

  const array = options.get("array");
  const names = options.operands;
  const splits = exactly === undefined && (array !== undefined || names.length > 0);
  let fields = splitLine(line, splits ? separatorsOf(shell) : "", array ? Infinity : names.length);
  if (!isRaw) fields = fields.map((field) => field.replaceAll(PROTECTED, ""));
  if (array !== undefined) setList(shell, array, fields);
  else if (names.length === 0) setText(shell, "REPLY", fields[0] ?? "");
  else {
    for (let i = 0; i < names.length; i++) {
      const [name, value] = [names[i], fields[i] ?? ""];
      if (!name.endsWith("]")) setText(shell, name, value);
      else assign(shell, { ...await expandReference(shell, targetOf(name)), value });
    }
  }
  return complete ? 0 : 1;
}

async function readInTime(shell: Shell, options: Options<typeof READ>, seconds: number) {
  const status = await within(shell, seconds * 1000, () => readLine(shell, options));
  if (status !== undefined) return status;
  const { operands } = options;
  for (const name of operands.length > 0 ? operands : ["REPLY"]) setText(shell, name, "");
  return statusAfter("ALRM");
}

export const read: Builtin = withOptions({
  summary: "Read a line, and split it at IFS into variables.",
  usage: "[OPTION]... [NAME]...",
  options: READ,
  ordered: true,
}, (shell, options) => {
  const seconds = Number(options.get("timeout"));
  if (seconds === 0) return 0;
  return seconds > 0 ? readInTime(shell, options, seconds) : readLine(shell, options);
});

export const mapfile: Builtin = withOptions({
  summary: "Read lines into an array.",
  usage: "[OPTION]... [NAME]",
  options: MAPFILE,
  ordered: true,
}, async (shell, options) => {
  const [name = "MAPFILE"] = options.operands;
  const source = sourceAt(shell, options.get("fd"));
  const delimiter = delimiterOf(options.get("delimiter"));
  const ending = options.has("trim") || delimiter === 0 ? "" : String.fromCharCode(delimiter);
  const [most, origin] = [options.get("most") || Infinity, options.get("origin") ?? 0];
  if (!options.has("origin")) setList(shell, name, []);
  for (let i = -(options.get("skip") ?? 0); i < most; i++) {
    const { text, complete } = await readPiece(shell, source, { delimiter, most: Infinity });
    if (!complete && text === "") break;
    const value = complete ? text + ending : text;
    if (i >= 0) assign(shell, { name, subscript: String(origin + i), value });
    if (shell.budget.spend(100)) await shell.budget.pause();
  }
  return 0;
});
