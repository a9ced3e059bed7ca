// What lasts from one call to the next: the directory, variables and functions.
import type { Limits } from "../../limits.ts";
import type { SavedSession, SavedVariable } from "../saved.ts";
import { parseLine, Scanner } from "../syntax/mod.ts";
import { ShellArray } from "./arrays.ts";
import type { Shell } from "./shell.ts";
import { type Variable, Variables } from "./variables.ts";

export type Session = Pick<Shell, "cwd" | "variables" | "functions" | "exportedFunctions">;

function define(variables: Variables, name: string, { flags, value }: SavedVariable): void {
  const variable = variables.visible(name);
  variable.flags = flags.replace(/[aA]/, "");
  if (!Array.isArray(value)) return variables.setValue(variable, value);
  const array = new ShellArray(flags.includes("A"));
  for (const [key, text] of value) array.set(array.associative ? key : Number(key), text);
  variables.setValue(variable, array);
}

function saveVariable({ flags, value }: Variable): SavedVariable {
  if (!(value instanceof ShellArray)) return value === undefined ? { flags } : { flags, value };
  return {
    flags: flags + (value.associative ? "A" : "a"),
    value: Array.from(value.entries(), ([key, text]) => [String(key), text]),
  };
}

/** The variables of a new shell with this environment. */
export function initialVariables(limits: Limits, env: Readonly<Record<string, string>>): Variables {
  const variables = new Variables(limits);
  define(variables, "IFS", { flags: "", value: " \t\n" });
  define(variables, "OPTIND", { flags: "", value: "1" });
  exportAll(variables, env);
  return variables;
}

export function exportAll(variables: Variables, env: Readonly<Record<string, string>>): void {
  for (const [name, value] of Object.entries(env)) define(variables, name, { flags: "x", value });
}

/** The variables that are not arrays, and have the attribute if one is given. */
export function scalarsOf(variables: Variables, flag = ""): Record<string, string> {
  const entries: [string, string][] = [];
  for (const [name, { flags, value }] of variables.all()) {
    if (flags.includes(flag) && typeof value === "string") entries.push([name, value]);
  }
  return Object.fromEntries(entries);
}

/** Leaves out what still is as `env` gave it, which may be a secret and is given anew each time. */
export function saveSession(
  session: Session,
  env: Readonly<Record<string, string>>,
): Omit<SavedSession, "counts"> {
  const { cwd, variables, functions, exportedFunctions } = session;
  return {
    cwd,
    variables: [...variables.all()]
      .filter(([name, { value }]) => value === undefined || value !== env[name])
      .map(([name, variable]) => [name, saveVariable(variable)]),
    functions: Array.from(functions.values(), ({ source }) => source),
    exportedFunctions: [...exportedFunctions],
  };
}

/**
 * Lays a saved session over the variables of a new shell.
 * @throws {ParseError} When a saved function is not valid.
 */
export function restoreSession(saved: SavedSession, variables: Variables): Session {
  for (const [name, variable] of saved.variables) define(variables, name, variable);
  const functions = new Map(saved.functions.map((source) => {
    const scanner: Scanner = new Scanner(source);
    const definition = parseLine(scanner);
    if (definition.kind !== "function") scanner.fail("a saved function is not a definition");
    return [definition.name, definition];
  }));
  return { cwd: saved.cwd, variables, functions, exportedFunctions: saved.exportedFunctions ?? [] };
}
