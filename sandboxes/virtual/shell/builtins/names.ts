// The builtins that look up or bypass what a name means.
import { quote } from "../../../../src/core/quote.ts";
import { pathOf } from "../../process/files.ts";
import { CommandError, unsupported } from "../../process/process.ts";
import { glob } from "../expand/glob.ts";
import { launchCommand } from "../run/launch.ts";
import { searchPath } from "../run/lookup.ts";
import { scalarsOf } from "../state/session.ts";
import type { Shell } from "../state/shell.ts";
import type { Builtin } from "../state/system.ts";
import { KEYWORDS } from "../syntax/commands.ts";
import { withOptions } from "./builtin.ts";

/** The builtins here that are only programs on a real system. */
const NOT_BUILTIN = ["bash", "sh", "which"];

/** What a name means, as `type -t` and in words. */
function meaningOf(shell: Shell, name: string): { kind: string; words: string } | undefined {
  const source = shell.functions.get(name)?.source;
  const alias = shell.options.has("expand_aliases") && shell.aliases.get(name);
  if (alias) return { kind: "alias", words: `aliased to \`${alias}'` };
  if (KEYWORDS.includes(name)) return { kind: "keyword", words: "a shell keyword" };
  if (source) return { kind: "function", words: `a function\n${source}` };
  if (shell.call.builtins.has(name) && !NOT_BUILTIN.includes(name)) {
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

export const type: Builtin = withOptions({
  summary: "Say what names mean.",
  usage: "[OPTION]... NAME...",
  options: {
    kind: { short: "t", help: "in one word" },
    file: { short: "p", help: "only the path of a program" },
    path: { short: "P", help: "search PATH whatever the name is" },
    all: { short: "a", help: "a hidden program too" },
  },
}, (shell, options) => {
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
});

export const which: Builtin = withOptions({
  summary: "Print the paths of programs.",
  usage: "NAME...",
  options: {
    all: { short: "a", help: "ignored" },
  },
}, (shell, options) => {
  return +(printFound(shell, options.operands.map((name) => searchPath(shell, name))) > 0);
});

export function hash(shell: Shell, args: string[]): number {
  const missing = args.find((name) => name[0] !== "-" && !meaningOf(shell, name));
  if (missing) throw new CommandError(`${missing}: not found`);
  return 0;
}

export const command: Builtin = withOptions({
  summary: "Run a command, and pass over functions.",
  usage: "[OPTION]... NAME [ARG]...",
  options: {
    brief: { short: "v", help: "print what the name leads to" },
    verbose: { short: "V", help: "describe it" },
    standard: { short: "p", help: "ignored" },
  },
  ordered: true,
}, (shell, options) => {
  const names = options.operands;
  if (names.length === 0) return 0;
  if (options.has("verbose")) return type(shell, names, "type");
  if (!options.has("brief")) return launchCommand(shell, names[0], names.slice(1));
  const lines = names.map((name) => {
    const meaning = meaningOf(shell, name);
    return meaning && (meaning.kind === "file" ? meaning.words : name);
  });
  return +(printFound(shell, lines) === names.length);
});

export function builtin(shell: Shell, [name = ":", ...args]: string[]): number | Promise<number> {
  if (!shell.call.builtins.has(name)) throw new CommandError(`${name}: not a shell builtin`);
  return launchCommand(shell, name, args);
}

export const compgen: Builtin = withOptions({
  summary: "List names.",
  usage: "[OPTION]... [PREFIX]",
  options: {
    commands: { short: "c", help: "of commands" },
    variables: { short: "v", help: "of variables" },
    exported: { short: "e", help: "of exported ones" },
    action: { short: "A", value: "function", help: "of functions" },
    words: { short: "W", value: "WORDS", help: "these" },
    glob: { short: "G", value: "GLOB", help: "of files" },
  },
}, (shell, options) => {
  const { commands, fs } = shell.system;
  const [prefix = ""] = options.operands;
  const action = options.get("action");
  if (action && action !== "function") {
    throw unsupported(`-A ${action}`, "use -A function, -c or -v");
  }
  const names = [
    ...action ? [...shell.functions.keys()].sort() : [],
    ...options.get("words")?.match(/\S+/g) ?? [],
    ...options.has("exported") ? Object.keys(scalarsOf(shell.variables, "x")).sort() : [],
    ...options.has("commands") ? [...shell.call.builtins.keys(), ...commands.names()] : [],
    ...options.has("variables") ? [...shell.variables.all().keys()].sort() : [],
    ...options.all("glob").flatMap((path) =>
      glob(shell, path) ?? (fs.find(pathOf(shell, path)) ? [path] : [])
    ),
  ].filter((name) => name.startsWith(prefix));
  printFound(shell, names);
  return +(names.length === 0);
});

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
