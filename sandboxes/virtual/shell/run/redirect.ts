// Redirections, and the descriptors that they open.
import { FsError } from "../../fs/errors.ts";
import { contentOf, type FileNode } from "../../fs/nodes.ts";
import { descriptorNumber, endlessInput, isEndlessDevice } from "../../process/devices.ts";
import { pathOf } from "../../process/files.ts";
import { CommandError } from "../../process/process.ts";
import { Input, Output } from "../../process/streams.ts";
import { encodeText } from "../../process/text.ts";
import { expandFields, expandText, quickText } from "../expand/words.ts";
import { type Descriptor, idleInput, type Shell } from "../state/shell.ts";
import { setText, textOf } from "../state/values.ts";
import type { Redirect } from "../syntax/tree.ts";
import { areChangesTaken, complain } from "./failures.ts";
import { isTee, openTee } from "./tee.ts";

const MAX_DESCRIPTORS = 1024;

/** A descriptor that reads the bytes. */
export function inputOf(bytes: Uint8Array): Descriptor {
  return { input: new Input(() => bytes) };
}

/** A reader sees later writes. It keeps the old content of a file that `sed -i` or the like replaces. */
function fileInput(file: FileNode): Input {
  const { replacedAt, version } = file;
  const content = contentOf(file);
  const input = new Input(() => content);
  input.reload = () =>
    file.version !== version && file.replacedAt === replacedAt ? contentOf(file) : undefined;
  return input;
}

function existing(shell: Shell, fd: number): Descriptor {
  const descriptor = shell.descriptors[fd];
  if (!descriptor) throw new CommandError(`${fd}: Bad file descriptor`);
  const { output } = descriptor;
  return fd === 2 && output ? { ...descriptor, output: shell.watched(output) } : descriptor;
}

function open(shell: Shell, name: string, operator: string): Descriptor {
  const { fs, limits } = shell.machine;
  const path = pathOf(shell, name);
  if (isEndlessDevice(path) && operator === "<") return { input: endlessInput(path) };
  if (path === "/dev/null" || isEndlessDevice(path)) {
    return { ...idleInput(), output: new Output(limits, () => {}) };
  }
  const fd = descriptorNumber(path);
  if (fd !== undefined && !fs.find(path)) return existing(shell, fd);
  if (operator === ">" && shell.options.has("noclobber") && fs.find(path)?.kind === "file") {
    throw new CommandError(`${name}: cannot overwrite existing file`);
  }
  const truncate = operator === ">" || operator === ">|";
  const file = fs.open(path, { create: operator !== "<", truncate, mode: 0o666 & ~shell.umask });
  const input = operator[0] === "<" ? fileInput(file) : undefined;
  if (input) input.isFile = fd === undefined;
  if (operator === "<") return { input };
  let position = 0;
  const output = new Output(limits, (bytes) => {
    fs.write(file, bytes, operator === ">>" ? file.size : input?.position ?? position);
    position += bytes.length;
    input?.read(bytes.length);
  });
  output.file = file;
  return { input, output };
}

async function targetOf(shell: Shell, { target }: Redirect): Promise<string> {
  const fields = await expandFields(shell, [target]);
  if (fields.length !== 1) throw new CommandError("ambiguous redirect; quote the file's name");
  return fields[0];
}

type Install = (fd: number, descriptor: Descriptor | undefined) => void;

async function apply(shell: Shell, redirect: Redirect, install: Install): Promise<void> {
  const { operator, fd = operator[0] === "<" ? 0 : 1 } = redirect;
  let descriptor: Descriptor | undefined;
  shell.budget.spend(300);
  if (operator.startsWith("<<")) {
    const text = await expandText(shell, redirect.target);
    shell.budget.spend(text.length >> 2);
    descriptor = inputOf(encodeText(operator === "<<<" ? `${text}\n` : text));
  } else if (isTee(shell, redirect)) {
    descriptor = await openTee(shell, redirect);
    if (operator[0] === "&") install(2, descriptor);
  } else {
    const target = quickText(shell, redirect.target, true) ?? await targetOf(shell, redirect);
    const copy = operator[1] === "&" ? /^(?=.)(\d*)(-?)$/.exec(target) : null;
    if (copy) {
      descriptor = copy[1] ? existing(shell, Number(copy[1])) : undefined;
      if (descriptor && copy[2]) install(Number(copy[1]), undefined);
    } else if (operator[0] === "&" || (operator === ">&" && fd === 1)) {
      install(2, descriptor = open(shell, target, operator === "&>>" ? ">>" : ">"));
    } else if (operator[1] === "&") {
      throw new CommandError(`${target}: ambiguous redirect`);
    } else {
      descriptor = open(shell, target, operator);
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

/** Applies redirections, or says why not. `replaced` collects what they replace. */
export async function applyRedirects(
  shell: Shell,
  redirects: Redirect[],
  replaced: Parameters<Install>[] = [],
): Promise<boolean> {
  const install: Install = (fd, descriptor) => {
    replaced.push([fd, shell.descriptors[fd]]);
    shell.descriptors[fd] = descriptor;
  };
  try {
    for (const redirect of redirects) await apply(shell, redirect, install);
    return !shell.machine.mirror || await areChangesTaken(shell, "bash");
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
  const replaced: Parameters<Install>[] = [];
  try {
    if (await applyRedirects(shell, redirects, replaced)) return await body();
  } finally {
    for (const [fd, descriptor] of replaced.reverse()) shell.descriptors[fd] = descriptor;
  }
  shell.status = 1;
  await onFailure?.(shell);
  return 1;
}
