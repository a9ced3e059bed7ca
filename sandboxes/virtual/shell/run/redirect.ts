// Redirections, and the descriptors that they open.
import { FsError } from "../../fs/errors.ts";
import { descriptorNumber, DeviceSource, isDevice } from "../../process/devices.ts";
import { FileSink, FileSource } from "../../process/file_streams.ts";
import { checkWritable, pathOf } from "../../process/files.ts";
import { Input } from "../../process/input.ts";
import { loadNode } from "../../process/lazy_files.ts";
import { CommandMemory } from "../../process/memory.ts";
import { CommandError } from "../../process/process.ts";
import { CallbackSink } from "../../process/sinks.ts";
import { type ByteSource, MemorySource } from "../../process/sources.ts";
import { encodeText } from "../../process/text.ts";
import { expandFields, expandText, quickText } from "../expand/words.ts";
import type { Shell } from "../state/shell.ts";
import type { Descriptor } from "../state/system.ts";
import { setText, textOf } from "../state/values.ts";
import type { Redirect } from "../syntax/tree.ts";
import { areChangesTaken, complain } from "./failures.ts";

const MAX_DESCRIPTORS = 1024;

/** What undoes a redirection. */
type Undo = () => void;

/** A reader for the shell's own use. Give back what it holds with `hold(0)`. */
export function inputOf({ budget, system }: Shell, source: ByteSource): Input {
  return new Input("-", source, { budget, memory: new CommandMemory(system.fs.ledger) });
}

function existing(shell: Shell, fd: number): Descriptor {
  const descriptor = shell.descriptors[fd];
  if (!descriptor) throw new CommandError(`${fd}: Bad file descriptor`);
  return fd === 2 ? { ...descriptor, listener: shell.errorListener() } : descriptor;
}

function open(shell: Shell, name: string, operator: string, undo: Undo[]): Descriptor {
  const { stage, system: { fs } } = shell;
  const path = pathOf(shell, name);
  if (isDevice(path)) {
    return { source: new DeviceSource(path), sink: new CallbackSink(), idle: path === "/dev/null" };
  }
  const fd = descriptorNumber(path);
  if (fd !== undefined) return existing(shell, fd);
  if (operator === "<") return { source: new FileSource(fs.open(path), stage) };
  if (operator === ">" && shell.options.has("noclobber") && fs.find(path)?.kind === "file") {
    throw new CommandError(`${name}: cannot overwrite existing file`);
  }
  checkWritable(fs, path);
  const file = fs.open(path, { create: true, mode: 0o666 & ~shell.umask });
  undo.push(stage.beginWrite(file));
  if (operator === ">>") return { sink: new FileSink(fs, file) };
  const source = operator === "<>" ? new FileSource(file, stage) : undefined;
  if (!source) fs.truncate(file, 0);
  return { source, sink: new FileSink(fs, file, source ?? { position: 0 }) };
}

async function targetOf(shell: Shell, { target }: Redirect): Promise<string> {
  const fields = await expandFields(shell, [target]);
  if (fields.length !== 1) throw new CommandError("ambiguous redirect; quote the file's name");
  return fields[0];
}

async function apply(shell: Shell, redirect: Redirect, undo: Undo[]): Promise<void> {
  const install = (fd: number, descriptor: Descriptor | undefined): void => {
    const old = shell.descriptors[fd];
    undo.push(() => shell.descriptors[fd] = old);
    shell.descriptors[fd] = descriptor;
  };
  const { operator, fd = operator[0] === "<" ? 0 : 1 } = redirect;
  let descriptor: Descriptor | undefined;
  shell.budget.spend(300);
  if (operator.startsWith("<<")) {
    const text = await expandText(shell, redirect.target);
    shell.budget.spend(text.length >> 2);
    descriptor = { source: new MemorySource(encodeText(operator === "<<<" ? `${text}\n` : text)) };
  } else {
    const target = quickText(shell, redirect.target, true) ?? await targetOf(shell, redirect);
    const copy = operator[1] === "&" ? /^(?=.)(\d*)(-?)$/.exec(target) : null;
    const { fs } = shell.system;
    if (fs.lazyFiles.size > 0 && /<$|>>|<>/.test(operator)) {
      await loadNode(shell, fs.find(pathOf(shell, target)));
    }
    if (copy) {
      descriptor = copy[1] ? existing(shell, Number(copy[1])) : undefined;
      if (descriptor && copy[2]) install(Number(copy[1]), undefined);
    } else if (operator[0] === "&" || (operator === ">&" && fd === 1)) {
      install(2, descriptor = open(shell, target, operator === "&>>" ? ">>" : ">", undo));
    } else if (operator[1] === "&") {
      throw new CommandError(`${target}: ambiguous redirect`);
    } else {
      descriptor = open(shell, target, operator, undo);
    }
  }
  if (typeof fd === "number") {
    if (fd >= MAX_DESCRIPTORS) throw new CommandError(`${fd}: Bad file descriptor`);
    return install(fd, descriptor);
  }
  // `{name}>file` takes a free number, which stays open after the command.
  let free = 10;
  while (shell.descriptors[free]) free++;
  if (free >= MAX_DESCRIPTORS) throw new CommandError("Too many open files");
  if (descriptor) setText(shell, fd, String(free));
  shell.descriptors[Number(textOf(shell, fd))] = descriptor;
}

/** Applies redirections, or says why not. `undo` collects what takes them back. */
export async function applyRedirects(
  shell: Shell,
  redirects: Redirect[],
  undo: Undo[] = [],
): Promise<boolean> {
  try {
    for (const redirect of redirects) await apply(shell, redirect, undo);
    return !shell.system.mirror || await areChangesTaken(shell, "bash");
  } catch (error) {
    if (!(error instanceof FsError || error instanceof CommandError)) throw error;
    complain(shell, "bash", error);
    return false;
  }
}

/** Runs `body` with redirections in place. When one fails, `onFailure` runs in its stead. */
export async function withRedirects(
  shell: Shell,
  redirects: Redirect[],
  body: () => number | Promise<number>,
  onFailure?: (shell: Shell) => Promise<void>,
): Promise<number> {
  const undo: Undo[] = [];
  try {
    if (await applyRedirects(shell, redirects, undo)) return await body();
  } finally {
    for (const step of undo.reverse()) step();
  }
  shell.status = 1;
  await onFailure?.(shell);
  return 1;
}
