// Variables as shell source, in the forms that `declare -p` and `${name@Q}` print.
import { escapedQuote, singleQuote } from "../../lib/escapes.ts";
import { ShellArray } from "./arrays.ts";
import type { Shell } from "./shell.ts";
import { specialValue } from "./special.ts";
import type { Value } from "./variables.ts";

function doubleQuote(text: string): string {
  return escapedQuote(text) ?? `"${text.replace(/["$`\\]/g, "\\$&")}"`;
}

/** A value as the right side of an assignment. */
export function sourceOf(value: string | ShellArray): string {
  if (typeof value === "string") return doubleQuote(value);
  const items = value.keys().map((key) => {
    const shown = /[\s\p{Cc}'"\\|&;()<>!{}*[?\]^$`]|^[#~@]/u.test(`${key}`)
      ? doubleQuote(`${key}`)
      : key;
    return `[${shown}]=${doubleQuote(value.get(key)!)}`;
  });
  return `(${items.join(" ")}${value.associative && value.size > 0 ? " " : ""})`;
}

function ownValue(shell: Shell, name: string): Value {
  return (shell.variables.find(name) ?? { value: specialValue(shell, name) }).value;
}

/** A variable's attributes, in bash's order. */
export function flagsOf(shell: Shell, name: string): string {
  const value = ownValue(shell, name);
  const flags = shell.variables.find(name)?.flags ?? "";
  const kind = value instanceof ShellArray ? value.associative ? "A" : "a" : "";
  return kind + [..."inrxlu"].filter((flag) => flags.includes(flag)).join("");
}

/** The command that would create a variable again. With `text`, in the form of `${name@A}`. */
export function declarationOf(shell: Shell, name: string, text?: string): string {
  const value = ownValue(shell, name);
  const flags = flagsOf(shell, name);
  if (text !== undefined && typeof value === "string") {
    return `${flags && `declare -${flags} `}${name}=${singleQuote(text)}`;
  }
  const isUnset = value === undefined || (value instanceof ShellArray && value.isOnlyDeclared);
  return `declare -${flags || "-"} ${name}${isUnset ? "" : `=${sourceOf(value)}`}`;
}
