import { CommandError, unsupported } from "../../process/process.ts";

/** What a command line asks for. The guest reads it as JSON. */
export interface Invocation {
  kind: "command" | "module" | "file" | "stdin" | "help" | "version";
  /** The code, the module's name or the path. */
  target: string;
  argv: string[];
  /** The letters of the options that take no value, as often as they were given. */
  flags: string;
  warnings: string[];
  xoptions: string[];
}

/** The answer to `-h`. */
export const USAGE = `usage: python3 [option] ... [-c cmd | -m mod | file | -] [arg] ...
Options: -B -E -I -O -P -S -V -W arg -X opt -q -s -u -x
CPython with the standard library only.
`;

const FLAGS = "BEIOPRSqsux";
const WAYS_ROUND: Record<string, string> = {
  b: "leave it out",
  d: "leave it out",
  i: "there is no terminal, so pass the code with -c or in a file",
  v: "leave it out",
};

/** Parses the command line as CPython does: the program's name ends the options. */
export function parseInvocation(args: readonly string[]): Invocation {
  const settings = { flags: "", warnings: [] as string[], xoptions: [] as string[] };
  let at = 0;
  const invoke = (kind: Invocation["kind"], target = "", name = target): Invocation => {
    return { ...settings, kind, target, argv: [name, ...args.slice(at)] };
  };
  while (/^-./s.test(args[at] ?? "")) {
    const arg = args[at++];
    if (arg === "--") break;
    if (arg === "--version") return invoke("version");
    if (arg.startsWith("--help")) return invoke("help");
    if (arg.startsWith("--")) throw new CommandError(`unknown option ${arg}`, 2);
    for (let i = 1; i < arg.length; i++) {
      const letter = arg[i];
      if (letter === "V") return invoke("version");
      if (letter === "h" || letter === "?") return invoke("help");
      if (letter in WAYS_ROUND) throw unsupported(`option -${letter}`, WAYS_ROUND[letter]);
      if (FLAGS.includes(letter)) {
        settings.flags += letter;
        continue;
      }
      if (!"cmWX".includes(letter)) throw new CommandError(`Unknown option: -${letter}`, 2);
      const value = arg.slice(i + 1) || args[at++];
      if (value === undefined) {
        throw new CommandError(`Argument expected for the -${letter} option`, 2);
      }
      if (letter === "c") return invoke("command", value, "-c");
      if (letter === "m") return invoke("module", value, "-m");
      settings[letter === "W" ? "warnings" : "xoptions"].push(value);
      break;
    }
  }
  const program = args[at++];
  return invoke(program === undefined || program === "-" ? "stdin" : "file", program);
}
