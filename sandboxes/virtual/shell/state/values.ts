// Reading and assigning variables, with their attributes and references.
import { decodeText, encodeText } from "../../process/text.ts";
import { FatalError, ShellError } from "../errors.ts";
import { type Key, ShellArray } from "./arrays.ts";
import type { Shell } from "./shell.ts";
import { assignSpecial, specialValue } from "./special.ts";
import type { Value, Variable } from "./variables.ts";

/** A variable, or with a subscript one of its elements. */
export interface Reference {
  name: string;
  subscript?: string;
}

/** An expanded item of `name=( ... )`. */
export interface Item {
  subscript?: string;
  append?: boolean;
  value: string;
}

/** An expanded assignment. */
export interface Binding extends Reference {
  append?: boolean;
  value: string | Item[];
}

const MAX_REFERENCES = 8;

export function isName(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}

/** Splits `name` or `name[subscript]`. */
export function parseReference(text: string): Reference | undefined {
  const match = /^([A-Za-z_]\w*)(?:\[(.+)\])?$/s.exec(text);
  return match ? { name: match[1], subscript: match[2] } : undefined;
}

/** Follows `declare -n` references. */
export function resolve<R extends Reference>(shell: Shell, reference: R): R {
  for (let steps = 0; steps < MAX_REFERENCES; steps++) {
    const variable = shell.variables.find(reference.name);
    if (!variable?.flags.includes("n") || typeof variable.value !== "string") return reference;
    const target = parseReference(variable.value);
    if (!target) throw new ShellError(`${variable.value}: invalid variable name`);
    const subscript = target.subscript === undefined
      ? reference.subscript
      : shell.call.expandSubscript(shell, target.subscript);
    reference = { ...reference, name: target.name, subscript };
  }
  throw new ShellError(`${reference.name}: circular name reference`);
}

/** A variable's whole value. */
export function valueOf(shell: Shell, name: string): Value {
  const variable = shell.variables.find(name);
  if (!variable) return specialValue(shell, name);
  if (!variable.flags.includes("n")) return variable.value;
  const target = resolve<Reference>(shell, { name });
  if (target.name === name) return undefined;
  return target.subscript === undefined
    ? valueOf(shell, target.name)
    : textOf(shell, target.name, target.subscript);
}

/** The key that a subscript names. It is negative when it lies before the array's start. */
export function keyOf(shell: Shell, value: Value, subscript: string): Key {
  if (value instanceof ShellArray && value.associative) return subscript;
  const index = Number(shell.call.evaluate(shell, subscript));
  if (!Number.isSafeInteger(index)) throw new ShellError(`${subscript}: the index is too large`);
  return index < 0 ? index + (value instanceof ShellArray ? value.end : 1) : index;
}

/** The text of `$name` or `${name[subscript]}`. */
export function textOf(shell: Shell, name: string, subscript?: string): string | undefined {
  const value = valueOf(shell, name);
  if (subscript === undefined) {
    return value instanceof ShellArray ? value.get(value.associative ? "0" : 0) : value;
  }
  const key = keyOf(shell, value, subscript);
  return value instanceof ShellArray ? value.get(key) : key === 0 ? value : undefined;
}

/** Whether the locale is C, where each byte is a character without a class or a case. */
export function countsBytes({ variables }: Shell): boolean {
  const locale = variables.find("LC_ALL")?.value || variables.find("LC_CTYPE")?.value ||
    variables.find("LANG")?.value;
  return locale === "C" || locale === "POSIX";
}

/** The value of an unset parameter. @throws {FatalError} Under `set -u`. */
export function unbound(shell: Shell, name: string): "" {
  if (shell.options.has("nounset")) throw new FatalError(`${name}: unbound variable`);
  return "";
}

export function checkWritable(shell: Shell, name: string): void {
  if (shell.variables.find(name)?.flags.includes("r")) {
    throw new ShellError(`${name}: readonly variable`);
  }
}

export function addFlags(variable: Variable, flags: string): void {
  for (const flag of flags) if (!variable.flags.includes(flag)) variable.flags += flag;
}

/** The variable or the element that a builtin was told to assign to. */
export function targetOf(name: string): Reference {
  const reference = parseReference(name);
  if (!reference) throw new ShellError(`\`${name}': not a valid identifier`);
  return reference;
}

/** Assigns to `name`, which may have a subscript. */
export function setText(shell: Shell, name: string, value: string): void {
  const reference = targetOf(name);
  assign(shell, { name: reference.name, subscript: reference.subscript, value });
}

/** Replaces a variable with an indexed array. */
export function setList(shell: Shell, name: string, values: readonly string[]): void {
  assign(shell, { name, value: values.map((value) => ({ value })) });
}

/** Carries out an assignment. */
export function assign(shell: Shell, given: Binding): void {
  const binding = resolve(shell, given);
  const { name, value } = binding;
  if (typeof value === "string" && assignSpecial(shell, name, value)) return;
  checkWritable(shell, name);
  assignTo(shell, shell.variables.visible(name), binding);
}

/** Carries out an assignment to the variable of a chosen scope. */
export function assignTo(shell: Shell, variable: Variable, binding: Binding): void {
  const { name, subscript, value, append } = binding;
  if (typeof value !== "string") return assignItems(shell, variable, name, value, append);
  if (subscript !== undefined || variable.value instanceof ShellArray) {
    assignElement(shell, variable, name, { subscript: subscript ?? "0", value, append });
  } else {
    const old = append ? variable.value : undefined;
    shell.variables.setValue(variable, converted(shell, variable, old, value));
    if (shell.options.has("allexport")) addFlags(variable, "x");
  }
}

/** The variable's array. A scalar becomes its first element. */
export function arrayOf(shell: Shell, variable: Variable, associative = false): ShellArray {
  if (variable.value instanceof ShellArray) return variable.value;
  const array = new ShellArray(associative);
  array.isOnlyDeclared = true;
  if (variable.value !== undefined) array.set(associative ? "0" : 0, variable.value);
  shell.variables.setValue(variable, array);
  return array;
}

function converted(
  shell: Shell,
  { flags }: Variable,
  old: string | undefined,
  text: string,
): string {
  if (flags.includes("i")) {
    return String(
      BigInt.asIntN(64, shell.call.evaluate(shell, old ?? "") + shell.call.evaluate(shell, text)),
    );
  }
  if (flags.includes("l")) text = shell.call.changeCase(shell, text, ",,");
  if (flags.includes("u")) text = shell.call.changeCase(shell, text, "^^");
  if (old === undefined) return text;
  // Bytes that are appended one by one can complete a character.
  return /^[\udc80-\udcbf]/.test(text) ? decodeText(encodeText(old + text)) : old + text;
}

function assignElement(shell: Shell, variable: Variable, name: string, item: Item, next = 0): Key {
  const array = arrayOf(shell, variable);
  const key = item.subscript === undefined ? next : keyOf(shell, array, item.subscript);
  if (key === "" || (typeof key === "number" && key < 0)) {
    throw new ShellError(`${name}[${item.subscript}]: bad array subscript`);
  }
  const old = item.append ? array.get(key) : undefined;
  shell.variables.setElement(array, key, converted(shell, variable, old, item.value));
  return key;
}

function assignItems(
  shell: Shell,
  variable: Variable,
  name: string,
  items: Item[],
  append?: boolean,
): void {
  const { associative, end, isOnlyDeclared } = arrayOf(shell, variable);
  if (!append || isOnlyDeclared) shell.variables.setValue(variable, new ShellArray(associative));
  let next = append ? end : 0;
  for (let i = 0; i < items.length; i++) {
    // An associative array also takes keys and values in turns.
    const item = associative && items[i].subscript === undefined
      ? { subscript: items[i].value, value: items[++i]?.value ?? "" }
      : items[i];
    next = Number(assignElement(shell, variable, name, item, next)) + 1;
  }
  shell.budget.spend(items.length * 40);
}
