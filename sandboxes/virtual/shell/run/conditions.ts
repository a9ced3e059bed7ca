// The tests of `[[ ... ]]`, and those that `test` shares with it.
import type { FsNode } from "../../fs/nodes.ts";
import type { Regex, RegexOptions } from "../../lib/regex/regex.ts";
import { descriptorNumber, isDevice } from "../../process/devices.ts";
import { pathOf } from "../../process/files.ts";
import { loadNode } from "../../process/lazy_files.ts";
import { CommandMemory } from "../../process/memory.ts";
import { asBytes, compareCodePoints, normalText } from "../../process/text.ts";
import { evaluate } from "../expand/arithmetic.ts";
import { expandPattern, expandPieces, expandReference, expandText } from "../expand/words.ts";
import { ShellArray } from "../state/arrays.ts";
import type { Shell } from "../state/shell.ts";
import { countsBytes, parseReference, setList, textOf, valueOf } from "../state/values.ts";
import type { Condition, Word } from "../syntax/tree.ts";
import { commandAt } from "./lookup.ts";
import { trace } from "./trace.ts";

const FILE_TESTS: Record<string, (node: FsNode) => unknown> = {
  "-d": (node) => node.kind === "directory",
  "-f": (node) => node.kind === "file",
  "-g": (node) => node.mode & 0o2000,
  "-h": (node) => node.kind === "symlink",
  "-k": (node) => node.mode & 0o1000,
  "-L": (node) => node.kind === "symlink",
  "-r": (node) => node.mode & 0o400,
  "-s": (node) => node.kind !== "file" || node.size,
  "-u": (node) => node.mode & 0o4000,
  "-w": (node) => node.mode & 0o200,
  "-x": (node) => node.mode & 0o100,
};

export const COMPARISONS: Readonly<Record<string, (a: bigint, b: bigint) => boolean>> = {
  "-eq": (a, b) => a === b,
  "-ne": (a, b) => a !== b,
  "-lt": (a, b) => a < b,
  "-le": (a, b) => a <= b,
  "-gt": (a, b) => a > b,
  "-ge": (a, b) => a >= b,
};

/** An escaped character, or a whole bracket expression. */
const CLOSED_IN_REGEX = /\\.|\[\^?\]?(?:\[:\w+:\]|(?!\[:\w+:\])[^\]])*\]/gs;

async function isSet(shell: Shell, text: string): Promise<boolean> {
  const reference = /^\d+$/.test(text) ? { name: text } : parseReference(text);
  if (!reference) return false;
  const { name, subscript } = await expandReference(shell, reference);
  const value = valueOf(shell, name);
  const isKeyed = value instanceof ShellArray && value.associative;
  const isWhole = !isKeyed && (subscript === "@" || subscript === "*");
  if (isWhole && value instanceof ShellArray) return value.size > 0;
  return textOf(shell, name, isWhole ? undefined : subscript) !== undefined;
}

export function testUnary(
  shell: Shell,
  operator: string,
  text: string,
): boolean | Promise<boolean> {
  if (operator === "-n" || operator === "-z") return (text === "") === (operator === "-z");
  if (operator === "-v") return isSet(shell, text);
  if (operator === "-o") return shell.options.has(text);
  if (operator === "-R") return shell.variables.find(text)?.flags.includes("n") ?? false;
  if (operator === "-t") return false;
  const path = pathOf(shell, text);
  const node = shell.system.fs.find(path, operator !== "-h" && operator !== "-L");
  if (operator === "-s" && node?.kind === "file" && node.lazy) {
    return loadNode(shell, node).then(() => node.size > 0);
  }
  if (node) return "aeGO".includes(operator[1]) || Boolean(FILE_TESTS[operator]?.(node));
  if (commandAt(shell, path)) return "aefrsx".includes(operator[1]);
  if (/^\/(usr|usr\/bin|bin|dev)\/?$/.test(path)) return "aderx".includes(operator[1]);
  const descriptor = shell.descriptors[descriptorNumber(path) ?? -1];
  if (descriptor) return (descriptor.idle ? "acerw" : "aeprw").includes(operator[1]);
  return isDevice(path) && "acerw".includes(operator[1]);
}

/** The tests of two strings or two files. */
export function testBinary(shell: Shell, operator: string, left: string, right: string): boolean {
  if (operator === "<") return compareCodePoints(left, right) < 0;
  if (operator === ">") return compareCodePoints(left, right) > 0;
  if (operator[0] !== "-") return (left === right) === (operator !== "!=");
  const [a, b] = [left, right].map((name) => shell.system.fs.find(pathOf(shell, name)));
  if (operator === "-ef") return a !== undefined && a === b;
  const [newer, older] = operator === "-nt" ? [a, b] : [b, a];
  return (newer?.mtime ?? -Infinity) > (older?.mtime ?? -Infinity);
}

/** Quoted text matches itself. In brackets it does so anyway, and a backslash would be a member. */
async function regexSource(shell: Shell, word: Word): Promise<string> {
  let source = "";
  for (const { kind, text } of await expandPieces(shell, word)) {
    const escapes = kind === "quoted" && !source.replace(CLOSED_IN_REGEX, "").includes("[");
    source += escapes ? text.replace(/[\\.*+?(){}|^$[]/g, "\\$&") : text;
  }
  return source;
}

async function compile(shell: Shell, source: string, options: RegexOptions): Promise<Regex | void> {
  const { Regex, RegexError } = await import("../../lib/regex/regex.ts");
  const { budget, system } = shell;
  try {
    return new Regex(options.bytes ? asBytes(source) : source, options, {
      budget,
      memory: new CommandMemory(system.fs.ledger),
    });
  } catch (error) {
    if (!(error instanceof RegexError)) throw error;
    shell.warn(`bash: [[: ${source}: ${error.message}`);
  }
}

function traceTest(shell: Shell, ...words: string[]): Promise<void> {
  return trace(shell, `[[ ${words.map((word) => word || "''").join(" ")} ]]`);
}

async function matchRegex(shell: Shell, text: string, word: Word): Promise<number> {
  const source = await regexSource(shell, word);
  if (shell.options.has("xtrace")) await traceTest(shell, text, "=~", source);
  const ignoreCase = shell.options.has("nocasematch");
  const bytes = countsBytes(shell) || !source.isWellFormed();
  const key = `${+ignoreCase}${+bytes}${source}`;
  const regex = shell.regexes.get(key) ??
    await compile(shell, source, { syntax: "extended", ignoreCase, bytes });
  if (!regex) return 2;
  if (shell.regexes.size < 100) shell.regexes.set(key, regex);
  const match = regex.exec(bytes ? asBytes(text) : text);
  const length = match ? regex.groups + 1 : 0;
  const groups = Array.from({ length }, (_, i) => normalText(match!.group(i) ?? ""));
  setList(shell, "BASH_REMATCH", groups);
  return match ? 0 : 1;
}

/** The status of `[[ condition ]]`. */
export async function testCondition(shell: Shell, condition: Condition): Promise<number> {
  if (condition.kind === "not") return +(await testCondition(shell, condition.operand) === 0);
  if (condition.kind === "unary") {
    const text = await expandText(shell, condition.operand);
    if (shell.options.has("xtrace")) await traceTest(shell, condition.operator, text);
    return +!await testUnary(shell, condition.operator, text);
  }
  if (condition.kind !== "binary") {
    const status = await testCondition(shell, condition.left);
    const goesOn = (status === 0) === (condition.kind === "&&");
    return goesOn ? await testCondition(shell, condition.right) : status;
  }
  const { operator } = condition;
  const left = await expandText(shell, condition.left);
  if (operator === "=~") return await matchRegex(shell, left, condition.right);
  if (operator.endsWith("=")) {
    const pattern = await expandPattern(shell, condition.right, { extended: true });
    if (shell.options.has("xtrace")) await traceTest(shell, left, operator, pattern.source);
    return +(pattern.matches(left) === (operator === "!="));
  }
  const right = await expandText(shell, condition.right);
  if (shell.options.has("xtrace")) await traceTest(shell, left, operator, right);
  return +!(COMPARISONS[operator]?.(evaluate(shell, left), evaluate(shell, right)) ??
    testBinary(shell, operator, left, right));
}
