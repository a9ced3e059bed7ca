// Opening a command's file operands, among them `-`, the devices and /dev/fd/N.
// Each function throws an `FsError` when the file cannot be opened.
import { messageOf } from "../../../src/core/errors.ts";
import { dirname } from "../../../src/core/paths.ts";
import { FsError } from "../fs/errors.ts";
import { type FileNode, isReadOnly, namelessFile } from "../fs/nodes.ts";
import type { Workspace } from "../fs/workspace.ts";
import { descriptorNumber, DeviceSource, isDevice } from "./devices.ts";
import { FileSink, FileSource } from "./file_streams.ts";
import { Input } from "./input.ts";
import { loadNode } from "./lazy_files.ts";
import { Output } from "./output.ts";
import type { Process } from "./process.ts";
import { CallbackSink, Collector } from "./sinks.ts";
import { type ByteSource, NO_BYTES } from "./sources.ts";
import { keepPace } from "./stored_files.ts";

/** Makes a path absolute. `..` is left to the filesystem, which knows the links. */
export function pathOf(process: Pick<Process, "cwd">, path: string): string {
  return path === "" || path.startsWith("/") ? path : `${process.cwd}/${path}`;
}

/** The streams that a name outside the workspace stands for. */
export function streamsOf(
  process: Pick<Process, "descriptor" | "budget">,
  name: string,
): ReturnType<Process["descriptor"]> {
  if (!name.startsWith("/dev/")) return undefined;
  if (!isDevice(name)) return process.descriptor(descriptorNumber(name) ?? -1);
  return { source: new DeviceSource(name), output: new Output(new CallbackSink(), process.budget) };
}

function sourceOf(process: Process, name: string): ByteSource {
  if (name === "-" || name === "/dev/stdin") return process.stdin.source;
  const { fs, stage } = process;
  return streamsOf(process, name)?.source ??
    new FileSource(stage.view(fs.open(pathOf(process, name))));
}

/** Opens an operand for reading. A file is read as it is now, whatever happens to it later. */
export function openInput(process: Process, name: string): Input {
  return new Input(name, sourceOf(process, name), process);
}

/** Keeps a command from writing into a read-only file. */
export function checkWritable(fs: Workspace, path: string): void {
  if (isReadOnly(fs.find(path))) throw new FsError("EACCES", path);
}

/** How the old content of a file is replaced. */
export interface Replacing {
  /** As by a new file in its place: it may be read-only, and its other names keep the old content. */
  force?: boolean;
}

function create(process: Process, name: string): FileNode {
  checkWritable(process.fs, pathOf(process, name));
  return process.fs.open(pathOf(process, name), { create: true, mode: 0o666 & ~process.umask });
}

/** Opens an operand for writing: from its start, at its end, or in place from an offset. */
export function openOutput(
  process: Process,
  name: string,
  from: "start" | "end" | number = "start",
): Output {
  const stream = streamsOf(process, name)?.output;
  if (stream) return stream;
  const { fs, stage, budget } = process;
  const file = create(process, name);
  const sink = new FileSink(fs, file, typeof from === "number" ? { position: from } : undefined);
  process.onExit(stage.beginWrite(file));
  process.onExit(() => sink.flush());
  if (from === "start") fs.writeFile(pathOf(process, name), NO_BYTES);
  return new Output(sink, budget);
}

/** Makes bytes the whole content of an operand. When it fails, nothing has changed. */
export function writeFile(
  process: Process,
  name: string,
  bytes: Uint8Array,
  how?: Replacing,
): void {
  const stream = streamsOf(process, name)?.output;
  if (stream) stream.write(bytes);
  else writeFrom(process, bytes, name, how);
}

/** The same for an operand that is no stream. The content may be that of another file. */
export function writeFrom(
  process: Process,
  content: Uint8Array | FileNode,
  name: string,
  how?: Replacing,
): void {
  const { fs, stage, umask } = process;
  const path = pathOf(process, name);
  if (!how?.force) checkWritable(fs, path);
  stage.noteWrite();
  const old = how?.force ? fs.find(path) : undefined;
  const isShared = old?.kind === "file" && (old.links > 1 || old !== fs.find(path, false));
  const target = isShared ? `${dirname(path)}/${crypto.randomUUID()}` : path;
  const mode = old?.mode ?? 0o666 & ~umask;
  if (content instanceof Uint8Array) fs.writeFile(target, content, mode);
  else fs.copyFile(content, target, mode);
  if (isShared) fs.rename(target, path);
  keepPace(process);
}

/** The new content of an operand, which takes the place of the old at `commit`, or never. */
export interface Draft {
  output: Output;
  commit(): Promise<void>;
  discard(): void;
}

export function openDraft(process: Process, name: string, how?: Replacing): Draft {
  const stream = streamsOf(process, name)?.output;
  if (!stream && process.fs.spills) return openStoredDraft(process, name, how);
  const collector = new Collector(process.fs.ledger, true);
  return {
    output: stream ?? new Output(collector, process.budget),
    // deno-lint-ignore require-await -- a failure must reject
    commit: async () => stream ? undefined : writeFile(process, name, collector.take(), how),
    discard: () => collector.discard(),
  };
}

/** A draft that need not fit in memory. */
function openStoredDraft(process: Process, name: string, how?: Replacing): Draft {
  const { fs, budget } = process;
  const file = namelessFile();
  const output = new Output(new FileSink(fs, file), budget);
  return {
    output,
    // deno-lint-ignore require-await -- a failure must reject
    async commit() {
      output.flush();
      fs.pager.forget(file);
      writeFrom(process, file, name, how);
    },
    discard: () => fs.pager.forget(file),
  };
}

/** Makes what `write` writes the content of an operand. The old stays until that has ended. */
export async function replaceFile(
  process: Process,
  name: string,
  write: (output: Output) => unknown,
  how?: Replacing,
): Promise<void> {
  const draft = openDraft(process, name, how);
  try {
    await write(draft.output);
    await draft.commit();
  } finally {
    draft.discard();
  }
}

/** Gives an operand the content of another file. */
export async function copyFile(
  process: Process,
  file: FileNode,
  name: string,
  how?: Replacing,
): Promise<void> {
  const seen = process.stage.view(file);
  await loadNode(process, seen);
  const stream = streamsOf(process, name)?.output;
  if (stream) return void await new Input(name, new FileSource(seen), process).copyTo(stream);
  const steps = seen.pages ? seen.pages.list.length * 100 : seen.size >> 3;
  if (process.budget.spend(steps)) await process.budget.pause();
  writeFrom(process, process.stage.view(file), name, how);
}

/** An error's message, with a path given as the script would have written it. */
export function describeError(error: unknown, cwd: string): string {
  if (!(error instanceof FsError)) return messageOf(error);
  const path = error.path.startsWith(`${cwd}/`) ? error.path.slice(cwd.length + 1) : error.path;
  return error.path || !error.isLimit ? `${path}: ${error.reason}` : error.reason;
}
