// The builtins that look up or bypass what a name means.
import { quote } from "../../../../src/core/quote.ts";
import { pathOf } from "../../process/files.ts";
import { parseOptions } from "../../process/options.ts";
import { CommandError, unsupported } from "../../process/process.ts";
import { glob } from "../expand/glob.ts";
import { launchCommand } from "../run/launch.ts";
import { searchPath } from "../run/lookup.ts";
import { scalarsOf } from "../state/session.ts";
import type { Shell } from "../state/shell.ts";
import { KEYWORDS } from "../syntax/commands.ts";
import { builtins } from "./mod.ts";

/** The builtins here that are only programs on a real system. */
const NOT_BUILTIN = ["bash", "sh", "which"];

/** What a name means, as `type -t` and in words. */
function meaningOf(shell: Shell, name: string): { kind: string; words: string } | undefined {
  const source = shell.functions.get(name)?.source;
  const alias = shell.options.has("expand_aliases") && shell.aliases.get(name);
  if (alias) return { kind: "alias", words: `aliased to \`${alias}'` };
  if (KEYWORDS.includes(name)) return { kind: "keyword", words: "a shell keyword" };
  if (source) return { kind: "function", words: `a function\n${source}` };
  if (builtins().has(name) && !NOT_BUILTIN.includes(name)) {
    return { kind: "builtin", words: "a shell builtin" };
  }
  const path = searchPath(shell, name);
  return path ? { kind: "file", words: path } : undefined;
}

/** Prints the lines that exist, and gives how many do not. */
function printFound(shell: Shell, lines: (string | undefined)[]): number {
  for (const line of lines) if (line) shell.print(`${line}\n`);
  return lines.filter((line) => line === undefined).length;
}

export function type(shell: Shell, args: string[]): number {
  const options = parseOptions(args, { kind: "t", file: "p", path: "P", all: "a" });
  const lines = options.operands.map((name) => {
    if (options.has("path")) return searchPath(shell, name);
    const meaning = meaningOf(shell, name);
    if (options.has("kind")) return meaning?.kind;
    if (options.has("file")) return meaning && (meaning.kind === "file" ? meaning.words : "");
    if (!meaning) shell.notice(`bash: type: ${name}: not found\n`);
    const hidden = options.has("all") && meaning?.kind !== "file" && searchPath(shell, name);
    return meaning && `${name} is ${meaning.words}${hidden ? `\n${name} is ${hidden}` : ""}`;
  });
  return +(printFound(shell, lines) > 0);
}

export function which(shell: Shell, args: string[]): number {
  const { operands } = parseOptions(args, { all: "a" });
  return +(printFound(shell, operands.map((name) => searchPath(shell, name))) > 0);
}

export function hash(shell: Shell, args: string[]): number {
  const missing = args.find((name) => name[0] !== "-" && !meaningOf(shell, name));
  if (missing) throw new CommandError(`${missing}: not found`);
  return 0;
}

export function command(shell: Shell, args: string[]): number | Promise<number> {
  const options = parseOptions(args, { brief: "v", verbose: "V", standard: "p" }, {
    ordered: true,
  });
  const names = options.operands;
  if (names.length === 0) return 0;
  if (options.has("verbose")) return type(shell, names);
  if (!options.has("brief")) return launchCommand(shell, names[0], names.slice(1));
  const lines = names.map((name) => {
    const meaning = meaningOf(shell, name);
    return meaning && (meaning.kind === "file" ? meaning.words : name);
  });
  return +(printFound(shell, lines) === names.length);
}

export function builtin(shell: Shell, [name = ":", ...args]: string[]): number | Promise<number> {
  if (!builtins().has(name)) throw new CommandError(`${name}: not a shell builtin`);
  return launchCommand(shell, name, args);
}

export function compgen(shell: Shell, args: string[]): number {
  const { commands, fs } = shell.machine;
  const options = parseOptions(args, {
    commands: "c",
    variables: "v",
    exported: "e",
    action: "A =",
    words: "W =",
    glob: "G =",
  });
  const [prefix = ""] = options.operands;
  const action = options.get("action");
  if (action && action !== "function") {
    throw unsupported(`-A ${action}`, "use -A function, -c or -v");
  }
  const names = [
    ...action ? [...shell.functions.keys()].sort() : [],
    ...options.get("words")?.match(/\S+/g) ?? [],
    ...options.has("exported") ? Object.keys(scalarsOf(shell.variables, "x")).sort() : [],
    ...options.has("commands") ? [...builtins().keys(), ...commands.names()] : [],
    ...options.has("variables") ? [...shell.variables.all().keys()].sort() : [],
    ...options.all("glob").flatMap((path) =>
      glob(shell, path) ?? (fs.find(pathOf(shell, path)) ? [path] : [])
    ),
  ].filter((name) => name.startsWith(prefix));
  printFound(shell, names);
  return +(names.length === 0);
}

/** As in any script, an alias is expanded only after `shopt -s expand_aliases`. */
export function alias(shell: Shell, args: string[]): number {
  const aliases = shell.aliases = new Map(shell.aliases);
  for (const arg of args.length > 0 ? args : [...aliases.keys()].sort()) {
    const [, name, text] = /^([^=]*)(?:=(.*))?$/s.exec(arg)!;
    if (text !== undefined) aliases.set(name, text);
    else if (aliases.has(name)) shell.print(`alias ${name}=${quote(aliases.get(name)!)}\n`);
    else throw new CommandError(`${name}: not found`);
  }
  return 0;
}

export function unalias(shell: Shell, args: string[]): number {
  const { aliases } = shell;
  shell.aliases = new Map(
    [...aliases].filter(([name]) => args[0] !== "-a" && !args.includes(name)),
  );
  return +args.some((name) => name !== "-a" && !aliases.has(name));
}
