// `read` and `mapfile`. Both take only the bytes that they need from a shared input.
import { parseOptions } from "../../process/options.ts";
import { CommandError, Unsupported } from "../../process/process.ts";
import { statusAfter } from "../../process/signals.ts";
import type { Input } from "../../process/streams.ts";
import { decodeText, sequenceLength } from "../../process/text.ts";
import { isBlank, separatorsOf } from "../expand/fields.ts";
import type { Shell } from "../state/shell.ts";
import { assign, setList, setText } from "../state/values.ts";
import { checkSize } from "../state/variables.ts";
import { count } from "./flow.ts";

/** Stands before a character that a backslash protected. A variable cannot hold it. */
const PROTECTED = "\0";

const READ = {
  raw: "r",
  array: "a =",
  delimiter: "d =",
  most: "n =",
  exactly: "N =",
  fd: "u =",
  timeout: "t =",
  prompt: "p i =",
  terminal: "s e",
};
const MAPFILE = { trim: "t", delimiter: "d =", most: "n =", skip: "s =", origin: "O =", fd: "u =" };

function inputAt(shell: Shell, fd?: string): Input {
  const input = shell.descriptors[fd === undefined ? 0 : count(fd)]?.input;
  if (!input) throw new CommandError(`${fd ?? 0}: invalid file descriptor`);
  return input;
}

function delimiterOf(option = "\n"): number {
  return option.charCodeAt(0) || 0;
}

/** Reads up to the delimiter, or `most` characters. `complete` is false at the end of the input. */
function readRecord(shell: Shell, input: Input, delimiter: number, most = Infinity) {
  const bytes = input.peek();
  let end = 0;
  let characters = 0;
  if (most === Infinity) {
    end = bytes.indexOf(delimiter);
    if (end < 0) end = bytes.length;
  } else {
    for (; characters < most && end < bytes.length && bytes[end] !== delimiter; characters++) {
      end += sequenceLength(bytes, end) || 1;
    }
  }
  const delimited = characters < most && end < bytes.length;
  checkSize(end, shell.machine.limits);
  shell.budget.spend(200 + end);
  input.read(end + +delimited);
  if (input.ranDry) throw new Unsupported("the input has no end; bound it first with head -n");
  const text = decodeText(bytes.subarray(0, end));
  return {
    text: text.includes("\0") ? text.replaceAll("\0", "") : text,
    complete: delimited || characters === most,
  };
}

/** Splits a line at `IFS`. The last of `most` fields takes the rest. */
function splitLine(line: string, separators: string, most: number): string[] {
  if (separators === "") return line === "" ? [] : [line];
  const separates = (at: number): boolean =>
    at < line.length && separators.includes(line[at]) && line[at - 1] !== PROTECTED;
  const skipBlanks = (at: number): number => {
    while (isBlank(line[at]) && separates(at)) at++;
    return at;
  };
  const fields: string[] = [];
  for (let at = skipBlanks(0); at < line.length;) {
    let end = at;
    while (end < line.length && !separates(end)) end++;
    let next = skipBlanks(end);
    if (separates(next)) next = skipBlanks(next + 1);
    if (fields.length === most - 1 && next < line.length) {
      for (next = end = line.length; isBlank(line[end - 1]) && separates(end - 1);) end--;
    }
    fields.push(line.slice(at, end));
    at = next;
  }
  return fields;
}

/** Whether a pipe that is still being written holds a whole record. */
function hasRecord(bytes: Uint8Array, delimiter: number, most: number): boolean {
  const end = delimiter < 0 ? -1 : bytes.lastIndexOf(delimiter);
  return (end >= 0 && bytes[end - 1] !== 0x5c) || bytes.length >= most * 4;
}

async function waitFor(
  { budget }: Shell,
  input: Input,
  isReady: () => boolean,
  seconds: number,
): Promise<void> {
  const deadline = Date.now() + seconds * 1000;
  while (!isReady() && Date.now() < deadline) await budget.race(input.refill?.());
}

function timeOut(shell: Shell, names: string[]): number {
  for (const name of names.length > 0 ? names : ["REPLY"]) setText(shell, name, "");
  return statusAfter("ALRM");
}

export function read(shell: Shell, args: string[]): number | Promise<number> {
  const options = parseOptions(args, READ, { ordered: true });
  const input = inputAt(shell, options.get("fd"));
  if (Number(options.get("timeout")) === 0) return 0;
  const exactly = options.get("exactly");
  const limit = exactly ?? options.get("most");
  const most = limit === undefined ? Infinity : count(limit);
  const delimiter = exactly === undefined ? delimiterOf(options.get("delimiter")) : -1;
  if (input.refill && !hasRecord(input.peek(), delimiter, most)) {
    const isReady = (): boolean => !input.refill || hasRecord(input.peek(), delimiter, most);
    return waitFor(shell, input, isReady, Number(options.get("timeout")) || Infinity)
      .then(() => isReady() ? read(shell, args) : timeOut(shell, options.operands));
  }
  const isRaw = options.has("raw");
  let line = "";
  let complete = false;
  for (let continues = true; continues;) {
    const record = readRecord(shell, input, delimiter, most);
    continues = false;
    complete = record.complete;
    line += isRaw ? record.text : record.text.replace(/\\(.?)/gs, (_, character) => {
      continues = character === "" && complete && limit === undefined;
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
  else names.forEach((name, i) => setText(shell, name, fields[i] ?? ""));
  return complete ? 0 : 1;
}

export async function mapfile(shell: Shell, args: string[]): Promise<number> {
  const options = parseOptions(args, MAPFILE, { ordered: true });
  const [name = "MAPFILE"] = options.operands;
  const input = inputAt(shell, options.get("fd"));
  const delimiter = delimiterOf(options.get("delimiter"));
  const ending = options.has("trim") || delimiter === 0 ? "" : String.fromCharCode(delimiter);
  const most = count(options.get("most") ?? "0") || Infinity;
  const origin = count(options.get("origin") ?? "0");
  if (!options.has("origin")) setList(shell, name, []);
  for (let i = -count(options.get("skip") ?? "0"); i < most && input.peek().length > 0; i++) {
    const { text, complete } = readRecord(shell, input, delimiter);
    const value = complete ? text + ending : text;
    if (i >= 0) assign(shell, { name, subscript: String(origin + i), value });
    if (shell.budget.spend(100)) await shell.budget.pause();
  }
  return 0;
}
