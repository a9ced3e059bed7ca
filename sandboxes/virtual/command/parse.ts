// Reads a command line as GNU's `getopt_long` does.
import { CommandError, unsupported } from "../process/process.ts";
import { Options, type OptionTable, spellingsOf } from "./options.ts";

/** How a command line is read. */
export interface Syntax<Table extends OptionTable = OptionTable> {
  /** Without it, every argument is an operand. */
  options?: Table;
  /** Whether the first operand ends the options. */
  ordered?: boolean;
  /** Whether long options must be spelt in full. */
  exact?: boolean;
  /** Whether `-name` is one option, whose `short` is that word, rather than several letters. */
  wholeWords?: boolean;
  /** The option that a bare `-NUMBER` stands for. */
  bareNumber?: NoInfer<keyof Table & string>;
  /** Translates spellings that `getopt` does not know. */
  rewrite?(args: readonly string[]): readonly string[];
  /** The exit code of a bad value, and of any later failure. Default: 1. */
  failure?: number;
}

/** The command line asks for `--help` or `--version`, which the command has no option for. */
export class InfoRequest {
  constructor(readonly flag: "--help" | "--version") {}
}

/** A loop can run one command a million times, so each table is read once. */
const NAMES = new WeakMap<OptionTable, Map<string, string>>();

function namesBySpelling(table: OptionTable): Map<string, string> {
  if (!NAMES.has(table)) {
    const entries = Object.entries(table)
      .flatMap(([name, option]) => spellingsOf(option).map((flag) => [flag, name] as const));
    NAMES.set(table, new Map(entries));
  }
  return NAMES.get(table)!;
}

function nameOf(flag: string, table: OptionTable, isExact?: boolean): string {
  const known = namesBySpelling(table);
  const name = known.get(flag);
  if (name !== undefined) return name;
  if (flag === "--help" || flag === "--version") throw new InfoRequest(flag);
  const longer = isExact || flag.length <= 2 ? [] : [...known].filter(([f]) => f.startsWith(flag));
  if (new Set(longer.map(([, name]) => name)).size === 1) return longer[0][1];
  const flags = [...known.keys()].join(" ");
  throw unsupported(`option ${flag}`, `use python3, or these options: ${flags}`);
}

/**
 * Parses the arguments after a command's name.
 * @throws {InfoRequest} For `--help` and `--version`.
 */
export function parseOptions<Table extends OptionTable>(
  given: readonly string[],
  { options: table, ordered, exact, wholeWords, bareNumber, rewrite, failure }: Syntax<Table>,
): Options<Table> {
  if (given[0] === "--help" || given[0] === "--version") nameOf(given[0], table ?? {});
  const args = rewrite?.(given) ?? given;
  const options = new Options();
  const { list, operands } = options;
  let at = 0;

  function add(name: string, flag: string, attached: string | undefined): void {
    const { value: takes, optional, choices, parse } = table![name];
    if (takes && !optional && attached === undefined && at === args.length) {
      throw new CommandError(`option ${flag} requires an argument`, 2);
    }
    const value = attached ?? (takes && !optional ? args[at++] : "");
    if (choices && !choices.includes(value)) {
      const advice = `use one of: ${choices.join(", ")}`;
      throw new CommandError(`invalid argument '${value}' for ${flag}; ${advice}`, failure);
    }
    try {
      const parsed = parse ? parse(value, `value for ${flag}`) : value;
      list.push({ name, value, parsed, after: operands.length });
    } catch (error) {
      throw error instanceof CommandError ? new CommandError(error.message, failure) : error;
    }
  }

  function addLong(arg: string): void {
    const [, flag, value] = /^([^=]+)(?:=(.*))?$/s.exec(arg)!;
    const name = nameOf(flag, table!, exact);
    if (value === undefined || table![name].value) return add(name, flag, value);
    throw new CommandError(`option ${flag} takes no value`, 2);
  }

  function addLetters(arg: string): void {
    if (wholeWords) return add(nameOf(arg, table!, true), arg, undefined);
    for (let i = 1; i < arg.length; i++) {
      if (bareNumber && /^\d+$/.test(arg.slice(i))) return add(bareNumber, arg, arg.slice(i));
      const name = nameOf(`-${arg[i]}`, table!);
      if (table![name].value) return add(name, `-${arg[i]}`, arg.slice(i + 1) || undefined);
      add(name, `-${arg[i]}`, undefined);
    }
  }

  while (table && at < args.length) {
    const arg = args[at++];
    if (arg === "--") break;
    if (arg.startsWith("--")) addLong(arg);
    else if (arg !== "-" && arg.startsWith("-")) addLetters(arg);
    else if (operands.push(arg) && ordered) break;
  }
  while (at < args.length) operands.push(args[at++]);
  return options as Options<Table>;
}
