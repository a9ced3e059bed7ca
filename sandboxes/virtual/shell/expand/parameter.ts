// `${...}` with all of its operators.
import { decodeEscapes, singleQuote } from "../../lib/escapes.ts";
import { FatalError, ShellError } from "../errors.ts";
import { ShellArray } from "../state/arrays.ts";
import { declarationOf, flagsOf } from "../state/describe.ts";
import type { Shell } from "../state/shell.ts";
import { assign, parseReference, resolve, textOf, unbound, valueOf } from "../state/values.ts";
import type { Parameter } from "../syntax/tree.ts";
import { changeCase, removeEnd, replace, sliceText, unitsOf } from "./edits.ts";
import { type Piece, separatorsOf } from "./fields.ts";
import { expandNumber, expandPattern, expandPieces, expandReference, expandText } from "./words.ts";

/** What a parameter names, once its subscript and any indirection are expanded. */
interface Subject extends Pick<Parameter, "name" | "all"> {
  subscript?: string;
}

const isPositional = (name: string): boolean => name === "@" || name === "*";

function valuesOf(shell: Shell, { name, subscript, all }: Subject): readonly string[] {
  if (isPositional(name)) return shell.args;
  const value = all ? valueOf(shell, name) : textOf(shell, name, subscript);
  return value instanceof ShellArray ? value.values() : value === undefined ? [] : [value];
}

/** Like {@linkcode valuesOf}, but obeys `set -u`. */
function setValuesOf(shell: Shell, subject: Subject): readonly string[] {
  const { name, subscript, all } = subject;
  const values = valuesOf(shell, subject);
  if (values.length === 0 && !all) {
    unbound(shell, subscript === undefined ? name : `${name}[${subscript}]`);
  }
  return values;
}

async function indirect(shell: Shell, subject: Subject): Promise<Subject> {
  const [text] = valuesOf(shell, subject);
  if (text === undefined) throw new ShellError(`${subject.name}: invalid indirect expansion`);
  const target = /^(\d+|[@*#?])$/.test(text) ? { name: text } : parseReference(text);
  if (!target) throw new ShellError(`${text}: invalid variable name`);
  const all = [target.name, target.subscript].find((part) => part === "@" || part === "*");
  return all ? { name: target.name, all } : await expandReference(shell, target);
}

function piecesOf(shell: Shell, values: readonly string[], quoted: boolean, all?: string): Piece[] {
  const kind = quoted ? "quoted" : "loose";
  if (!all) return [{ kind, text: values[0] ?? "" }];
  const [separator = ""] = all === "*" ? separatorsOf(shell) : " ";
  shell.budget.spend(values.length * 10);
  if (quoted && all === "*") return [{ kind, text: values.join(separator) }];
  const gap: Piece = { kind: "gap", text: separator };
  const pieces: Piece[] = [];
  for (const text of values) pieces.push(gap, { kind, text });
  return pieces.slice(1);
}

/** `${!prefix*}`, `${!array[@]}` and `${!reference}`, which give names in place of values. */
function namesOf(shell: Shell, { name, all, operator }: Parameter): string[] | undefined {
  if (operator === "names") {
    return [...shell.variables.all().keys()].filter((other) => other.startsWith(name)).sort();
  }
  if (all && !operator) {
    const value = valueOf(shell, name);
    return value instanceof ShellArray
      ? value.keys().map(String)
      : value === undefined
      ? []
      : ["0"];
  }
  if (shell.variables.find(name)?.flags.includes("n")) return [resolve(shell, { name }).name];
}

function lengthOf(shell: Shell, subject: Subject): number {
  const whole = subject.all && valueOf(shell, subject.name);
  const isUnset = whole instanceof ShellArray ? whole.isOnlyDeclared : whole === undefined;
  if (subject.all && isUnset && !isPositional(subject.name) && shell.options.has("nounset")) {
    throw new ShellError(`${subject.name}: unbound variable`);
  }
  if (whole instanceof ShellArray) return whole.size;
  const values = valuesOf(shell, subject);
  if (subject.all) return values.length;
  return unitsOf(shell, values[0] ?? unbound(shell, subject.name)).length;
}

/** The operators that depend on whether the parameter is set. Undefined leaves its value. */
async function alternative(
  shell: Shell,
  { operator = "", operand = [], quoted }: Parameter,
  subject: Subject,
  values: readonly string[],
): Promise<Piece[] | undefined> {
  const isRunTogether = quoted && subject.all === "*" && separatorsOf(shell) === "";
  const isEmpty = (values.length === 1 || isRunTogether) && values.every((value) => value === "");
  const missing = values.length === 0 || (operator[0] === ":" && isEmpty);
  const action = operator.at(-1);
  if (missing === (action === "+")) return undefined;
  if (action === "-" || action === "+") {
    const pieces = await expandPieces(shell, operand);
    if (quoted && operand.length === 0) return [{ kind: "quoted", text: "" }];
    return pieces.map(({ kind, text }) => ({ kind: kind === "bare" ? "loose" : kind, text }));
  }
  const value = await expandText(shell, operand);
  if (action === "?") {
    throw new FatalError(`${subject.name}: ${value || "parameter null or not set"}`);
  }
  if (!parseReference(subject.name)) {
    throw new ShellError(`$${subject.name}: cannot assign this way`);
  }
  assign(shell, { ...subject, value });
  return piecesOf(shell, valuesOf(shell, subject), quoted);
}

async function slice(
  shell: Shell,
  { operand = [], second }: Parameter,
  subject: Subject,
): Promise<readonly string[]> {
  const whole = subject.all && valueOf(shell, subject.name);
  const texts = !subject.all || typeof whole === "string" ? setValuesOf(shell, subject) : undefined;
  const offset = Number(await expandNumber(shell, operand));
  const length = second ? Number(await expandNumber(shell, second)) : Infinity;
  if (texts) return texts.map((text) => sliceText(shell, text, offset, length));
  if (length < 0) throw new ShellError(`${length}: substring expression < 0`);
  const array = whole instanceof ShellArray ? whole : undefined;
  const end = array?.associative ? array.size + 1 : array?.end ??
    (isPositional(subject.name) ? shell.argCount + 1 : 0);
  const first = offset < 0 ? offset + end : offset;
  if (first < 0 || first >= end) return [];
  if (array && (array.associative || array.size < end)) shell.budget.spend(array.size);
  return array?.slice(first, length) ??
    Array.from({ length: Math.min(length, end - first) }, (_, i) => shell.arg(first + i)!);
}

/** The change that an operator makes to each value. */
async function editOf(
  shell: Shell,
  { operator = "", operand = [], second = [] }: Parameter,
  { name }: Subject,
): Promise<(text: string) => string> {
  if (operator === "@Q") return singleQuote;
  if (operator === "@E") return (text) => decodeEscapes(text, "quote");
  if (operator === "@a") return () => flagsOf(shell, resolve(shell, { name }).name);
  if (operator === "@A") return (text) => declarationOf(shell, name, text);
  if (operator === "@U" || operator === "@u" || operator === "@L") {
    return (text) => changeCase(shell, text, { "@U": "^^", "@u": "^", "@L": ",," }[operator]);
  }
  if (operator[0] === "@") {
    const message = `\${${name}${operator}} is not supported here; use declare -p or printf`;
    shell.refuse(`bash: ${message}`, 1);
    throw new ShellError(message);
  }
  const pattern = await expandPattern(
    shell,
    operand,
    operator[0] === "/" ? {} : { foldCase: false },
  );
  if ("#%".includes(operator[0])) {
    return (text) => pattern.edit(text, (units) => removeEnd(units, pattern, operator));
  }
  if (operator[0] !== "/") {
    return (text) => changeCase(shell, text, operator, operand.length > 0 ? pattern : undefined);
  }
  const replacement = await expandPieces(shell, second);
  return (text) =>
    pattern.edit(text, (units) => replace(shell, units, pattern, operator, replacement));
}

/** Expands `$name` or `${...}`. */
export async function expandParameter(shell: Shell, part: Parameter): Promise<Piece[]> {
  const { name, all, prefix, operator, quoted } = part;
  const subscript = part.subscript && await expandText(shell, part.subscript);
  let subject: Subject = { name, all, subscript };
  if (prefix === "#") return piecesOf(shell, [String(lengthOf(shell, subject))], quoted);
  if (prefix === "!") {
    const names = namesOf(shell, part);
    if (names) return piecesOf(shell, names, quoted, all);
    subject = await indirect(shell, subject);
  }
  if (operator === ":") {
    return piecesOf(shell, await slice(shell, part, subject), quoted, subject.all);
  }
  if (operator && /^:?[-=?+]$/.test(operator)) {
    const array = subject.all && operator.endsWith("+") && valueOf(shell, subject.name);
    // `${array[@]+word}` asks only whether there are elements.
    const isFull = array instanceof ShellArray && array.size > 1 && separatorsOf(shell) !== "";
    const values = isFull ? ["", ""] : valuesOf(shell, subject);
    return await alternative(shell, part, subject, values) ??
      piecesOf(shell, values, quoted, subject.all);
  }
  let values = setValuesOf(shell, subject);
  const array = operator === "@k" && subject.all && valueOf(shell, subject.name);
  if (array instanceof ShellArray) {
    const pairs = array.keys().flatMap((key) => [String(key), array.get(key)!]);
    return piecesOf(shell, pairs, quoted, subject.all);
  }
  if (operator) {
    const edit = await editOf(shell, part, subject);
    const isWhole = operator === "@A" || (operator === "@a" && values.length === 0);
    // Removing an end pays for what it scans.
    const cost = "#%".includes(operator[0]) ? 0 : 1;
    values = (isWhole ? [values[0]] : values).map((text) => {
      shell.budget.spend(50 + cost * (text?.length ?? 0));
      return edit(text);
    });
  }
  return piecesOf(shell, values, quoted, subject.all);
}
