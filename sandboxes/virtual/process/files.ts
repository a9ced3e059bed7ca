import { messageOf } from "../../../src/core/errors.ts";
import { FsError } from "../fs/errors.ts";
import { LimitError } from "../limits.ts";
import { Demand } from "./demand.ts";
import { descriptorNumber, deviceBytes, isEndlessDevice, SAMPLE_BYTES } from "./devices.ts";
import { Input } from "./input.ts";
import { Output } from "./output.ts";
import type { Process } from "./process.ts";
import { BufferSource } from "./sources.ts";
import { Output as Stream } from "./streams.ts";

/** The one that the workspace assumes for new files. */
const USUAL_UMASK = 0o022;

/** Makes a path absolute. `..` is left to the filesystem, which knows the links. */
export function pathOf(process: Pick<Process, "cwd">, path: string): string {
  return path === "" || path.startsWith("/") ? path : `${process.cwd}/${path}`;
}

function readEndless({ name, args, stdout, limits }: Process, path: string): Uint8Array {
  const demand = Demand.of(name, args);
  if (demand?.unit === "bytes") {
    if (demand.wanted > limits.maxOutputBytes) throw new LimitError("maxOutputBytes", limits);
    return deviceBytes(path, demand.wanted);
  }
  stdout.endless = true;
  return deviceBytes(path, SAMPLE_BYTES);
}

/** The stream that an operand such as /dev/stderr names. */
function streamsOf(process: Process, name: string): ReturnType<Process["descriptor"]> {
  const fd = descriptorNumber(name);
  return fd === undefined || process.fs.find(name) ? undefined : process.descriptor(fd);
}

/**
 * The bytes of a file operand, where `-` is standard input and devices work. Do not change them.
 * @throws {FsError} When the file cannot be read.
 */
export function readOperand(process: Process, name: string): Uint8Array {
  if (name === "-" || name === "/dev/stdin") return process.stdin.read();
  if (name === "/dev/null") return new Uint8Array();
  if (isEndlessDevice(name)) return readEndless(process, name);
  return streamsOf(process, name)?.input?.read() ?? process.fs.readFile(pathOf(process, name));
}

/**
 * Writes or appends to a file operand, where devices such as /dev/stdout work.
 * @throws {FsError} When the file cannot be written.
 */
export function writeOperand(
  process: Process,
  name: string,
  bytes: Uint8Array,
  append = false,
): void {
  if (name === "/dev/null") return;
  const output = streamsOf(process, name)?.output;
  if (output) {
    output.write(bytes);
    return output.settle();
  }
  const { fs, umask } = process;
  const path = pathOf(process, name);
  const needsMode = umask !== USUAL_UMASK && !fs.find(path);
  fs[append ? "appendFile" : "writeFile"](path, bytes);
  if (needsMode) fs.stat(path).mode = 0o666 & ~umask;
}

/**
 * Opens a file operand for reading, where `-` is standard input and devices work.
 * @throws {FsError} When the file cannot be read.
 */
export function openInput(process: Process, name: string): Input {
  return new Input(name, new BufferSource(readOperand(process, name)), process);
}

/** Makes what `write` writes the content of a file, once it has ended without a failure. */
export async function replaceFile(
  process: Process,
  name: string,
  write: (draft: Output) => unknown,
): Promise<void> {
  const collected = new Stream(process.limits, process.fs.ledger);
  const draft = new Output(collected, process.budget);
  await write(draft);
  draft.flush();
  writeOperand(process, name, collected.take());
}

/** An error's message, with a path given as the script would have written it. */
export function describeError(error: unknown, cwd: string): string {
  if (!(error instanceof FsError)) return messageOf(error);
  const path = error.path.startsWith(`${cwd}/`) ? error.path.slice(cwd.length + 1) : error.path;
  return error.path || !error.isLimit ? `${path}: ${error.reason}` : error.reason;
}
