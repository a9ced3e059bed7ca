// The builtins that create, change and remove variables.
import { CommandError, unsupported } from "../../process/process.ts";
import { ShellError } from "../errors.ts";
import { evaluate } from "../expand/arithmetic.ts";
import { expandAssignment, expandNumber, expandReference } from "../expand/words.ts";
import { complain } from "../run/failures.ts";
import { ShellArray } from "../state/arrays.ts";
import { declarationOf, flagsOf } from "../state/describe.ts";
import type { Shell } from "../state/shell.ts";
import type { Builtin } from "../state/system.ts";
import {
  addFlags,
  arrayOf,
  assignTo,
  type Binding,
  checkWritable,
  keyOf,
  parseReference,
  type Reference,
  resolve,
  valueOf,
} from "../state/values.ts";
import { parseLine, parseSubscript, Scanner } from "../syntax/mod.ts";
import { withOptions } from "./builtin.ts";

const ARGUMENT = /^([A-Za-z_]\w*)(?:\[(.+?)\])?(?:(\+?)=(.*))?$/s;

/** The attributes that a command adds and removes. */
interface Flags {
  on: string;
  off: string;
}

type Declaration = Reference & Partial<Binding>;

function takeFlags(command: string, args: (string | Binding)[]): Flags {
  const flags = { on: { export: "x", readonly: "r" }[command] ?? "", off: "" };
  while (typeof args[0] === "string" && /^[-+]./.test(args[0])) {
    const arg = args.shift() as string;
    if (arg === "--") break;
    if (/[cI]/.test(arg)) throw unsupported(arg, "assign the value that you want");
    if (!/^.[aAfFgilnprtux]+$/.test(arg)) throw new CommandError(`${arg}: invalid option`, 2);
    flags[arg[0] === "-" ? "on" : "off"] += arg.slice(1);
  }
  return command === "export" && flags.on.includes("n")
    ? { on: flags.on.replace(/[nx]/g, ""), off: "x" }
    : flags;
}

/** Reads an argument that was quoted, or came from an expansion. */
async function parseArgument(shell: Shell, text: string, { on }: Flags): Promise<Declaration> {
  const match = ARGUMENT.exec(text);
  if (!match) throw new ShellError(`\`${text}': not a valid identifier`);
  const [, name, subscript, plus, value] = match;
  if (/[aA]/.test(on) && /^\(.*\)$/s.test(value)) {
    const command = parseLine(new Scanner(text, shell.budget));
    if (command.kind === "simple") return await expandAssignment(shell, command.assignments[0]);
  }
  return { ...await expandReference(shell, { name, subscript }), append: plus === "+", value };
}

function declareOne(shell: Shell, command: string, { on, off }: Flags, given: Declaration): void {
  const { variables } = shell;
  const isLocal = shell.inFunction && command !== "export" && command !== "readonly";
  const keepsName = (on + off).includes("n") || (isLocal && !variables.isLocal(given.name));
  const { name, subscript, append, value } = keepsName ? given : resolve(shell, given);
  if (value !== undefined || off.includes("r")) checkWritable(shell, name);
  if (on.includes("n") && value === name && !isLocal) {
    throw new ShellError(`${name}: a reference cannot name itself`);
  }
  const inherited = variables.find(name)?.flags.includes("x") ? "x" : "";
  const variable = on.includes("g") || isLocal
    ? variables.scoped(name, on.includes("g") ? "global" : "local")
    : variables.visible(name);
  const associative = on.includes("A");
  if (/[aA]/.test(on) && arrayOf(shell, variable, associative).associative !== associative) {
    throw new ShellError(`${name}: cannot convert between indexed and associative arrays`);
  }
  const dropped = off + (on.includes("l") ? "u" : on.includes("u") ? "l" : "");
  addFlags(variable, inherited + on.replace(/[^ilnux]/g, ""));
  variable.flags = [...variable.flags].filter((flag) => !dropped.includes(flag)).join("");
  if (value !== undefined) assignTo(shell, variable, { name, subscript, append, value });
  if (on.includes("r")) addFlags(variable, "r");
}

function declareFunctions(shell: Shell, { on, off }: Flags, names: string[]): number {
  if (names.length > 0 && (on + off).includes("x")) {
    const others = shell.exportedFunctions.filter((name) => !names.includes(name));
    shell.exportedFunctions = off.includes("x") ? others : [...others, ...names];
  } else if (on.includes("r")) {
    throw unsupported("a read-only function", "leave the command out");
  } else {
    for (const name of names.length > 0 ? names : [...shell.functions.keys()].sort()) {
      const source = shell.functions.get(name)?.source;
      const brief = names.length > 0 ? name : `declare -f ${name}`;
      if (source) shell.print(`${on.includes("F") ? brief : source}\n`);
    }
  }
  return +names.some((name) => !shell.functions.has(name));
}

function printDeclaration(shell: Shell, name: string): void {
  if (!shell.variables.find(name) && !valueOf(shell, name)) {
    throw new ShellError(`${name}: not found`);
  }
  shell.print(`${declarationOf(shell, name)}\n`);
}

/** `declare`, `typeset`, `local`, `export` and `readonly`. */
export async function declare(
  shell: Shell,
  words: string[],
  command: string,
  args: (string | Binding)[] = words,
): Promise<number> {
  if (command === "local" && !shell.inFunction) {
    throw new CommandError("can only be used in a function");
  }
  const flags = takeFlags(command, args);
  if (/[fF]/.test(flags.on)) return declareFunctions(shell, flags, args.map(String));
  for (const name of args.length === 0 ? [...shell.variables.all().keys()].sort() : []) {
    if (command === "local" && !shell.variables.isLocal(name)) continue;
    const has = `${flagsOf(shell, name)}p`;
    if ([...flags.on].every((flag) => has.includes(flag))) printDeclaration(shell, name);
  }
  let status = 0;
  for (const arg of args) {
    if (arg === "-" && command === "local") {
      shell.frames.find(({ kind }) => kind === "function")!.options ??= shell.options;
      continue;
    }
    try {
      const declaration = typeof arg === "string" ? await parseArgument(shell, arg, flags) : arg;
      if (flags.on.includes("p")) printDeclaration(shell, declaration.name);
      else declareOne(shell, command, flags, declaration);
    } catch (error) {
      if (!(error instanceof ShellError)) throw error;
      status = complain(shell, `bash: ${command}`, error);
    }
  }
  return status;
}

function unsetVariable(shell: Shell, { name, subscript }: Reference): void {
  const { variables } = shell;
  checkWritable(shell, name);
  if (subscript === undefined) return variables.unset(name);
  const variable = variables.visible(name);
  const array = arrayOf(shell, variable);
  if (/^[@*]$/.test(subscript) && !array.associative) {
    variables.setValue(variable, new ShellArray());
  } else variables.setElement(array, keyOf(shell, array, subscript), undefined);
}

export const unset: Builtin = withOptions({
  summary: "Remove variables, elements or functions.",
  usage: "[OPTION]... NAME...",
  options: {
    variable: { short: "v", help: "only variables" },
    function: { short: "f", help: "only functions" },
    reference: { short: "n", help: "a reference itself" },
  },
}, async (shell, options) => {
  for (const text of options.operands) {
    const given = parseReference(text);
    const exists = given && shell.variables.find(given.name);
    if (options.has("function") || (!exists && !options.has("variable"))) {
      shell.functions = new Map([...shell.functions].filter(([name]) => name !== text));
    } else if (exists) {
      const reference = options.has("reference") ? given : resolve(shell, given);
      unsetVariable(shell, await expandReference(shell, reference));
    }
  }
  return 0;
});

export async function let_(shell: Shell, args: string[]): Promise<number> {
  let value = 0n;
  for (const text of args) {
    const word = text.includes("$") && parseSubscript(text);
    value = word ? await expandNumber(shell, word) : evaluate(shell, text);
  }
  return +(value === 0n);
}
