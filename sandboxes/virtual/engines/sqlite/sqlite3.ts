// The command line of the sqlite3 shell.
import { toText } from "../../../../src/core/bytes.ts";
import { loadZone } from "../../lib/time/zones.ts";
import { contentOf } from "../../fs/nodes.ts";
import { loadDatabases } from "./binding/databases.ts";
import { openInput, pathOf } from "../../process/files.ts";
import { CommandError, type Process, unsupported } from "../../process/process.ts";
import { Clock } from "../../wasm/host/time_calls.ts";
import { explain } from "../../wasm/instance.ts";
import { Open } from "./binding/api.ts";
import { switchMode } from "./output/mode.ts";
import { runArgument, runScript } from "./shell/interpreter.ts";
import { ESCAPES } from "./shell/mode_commands.ts";
import { Quit, Session } from "./shell/session.ts";
import { optionName } from "./shell/words.ts";

/** An option that takes as many values as its function has parameters after the session. */
type Option = (session: Session, ...values: string[]) => unknown;

const MODES = "ascii box column csv html json line list markdown quote table tabs".split(" ");
const ABSENT = /^-(?:A.*|append|deserialize|maxsize|nofollow|nonce|safe|stats|vfs|zip|\w+trace)$/;

function setHeaders(headers: boolean): Option {
  return ({ mode }) => Object.assign(mode, { headers, headersChosen: true });
}

/** The options that act before all others, wherever they stand. */
const EARLY: Readonly<Record<string, Option>> = {
  "-bail": ({ switches }) => switches.bail = true,
  "-ifexists": (session) => session.openFlags &= ~Open.create,
  "-readonly": (session) => session.openFlags = Open.readOnly,
  "-init": (session, file) => runFile(session, file),
};

const OPTIONS: Readonly<Record<string, Option>> = {
  ...EARLY,
  ...Object.fromEntries(MODES.map((name): [string, Option] => [
    `-${name}`,
    (session) => session.mode = switchMode(session.mode, name),
  ])),
  "-cmd": (_session, _command) => {},
  "-echo": ({ switches }) => switches.echo = true,
  "-escape"({ mode }, value) {
    const escape = ESCAPES.find((name) => name === value);
    if (!escape) throw new CommandError(`-escape takes one of: ${ESCAPES.join(" ")}`);
    mode.escape = escape;
  },
  "-header": setHeaders(true),
  "-headers": setHeaders(true),
  "-noheader": setHeaders(false),
  "-newline": ({ mode }, text) => mode.rowSeparator = text,
  "-nullvalue": ({ mode }, text) => mode.nullText = text,
  "-separator": ({ mode }, text) => mode.columnSeparator = text,
  "-help"(session) {
    session.complain("Usage: sqlite3 [OPTIONS] [FILENAME [SQL...]]");
    session.complain(`OPTIONS: ${Object.keys(OPTIONS).sort().join(" ")}`);
    throw new Quit(0);
  },
  "-version"(session) {
    session.write(`${session.engine.version} (32-bit)\n`);
    throw new Quit(0);
  },
  "-noinit"() {},
  // These change nothing in the output of a script.
  "-batch"() {},
  "-mmap"(_session, _size) {},
};

/** A command line. The numbers are places in the arguments, which error messages name. */
interface CommandLine {
  options: { name: string; values: string[]; at: number }[];
  operands: number[];
}

function parse(args: readonly string[]): CommandLine {
  const line: CommandLine = { options: [], operands: [] };
  for (let at = 0, takesOptions = true; at < args.length; at++) {
    const name = takesOptions ? optionName(args[at]) : undefined;
    if (name === undefined) line.operands.push(at);
    else if (name === "-") takesOptions = false;
    else if (ABSENT.test(name)) throw unsupported(`option ${name}`, "leave it out, or use python3");
    else if (!(name in OPTIONS)) {
      throw new CommandError(`Error: unknown option: ${name}\nUse -help for a list of options.`);
    } else {
      const count = Math.max(0, OPTIONS[name].length - 1);
      if (at + count >= args.length) throw new CommandError(`Error: missing argument to ${name}`);
      line.options.push({ name, values: args.slice(at + 1, at + 1 + count), at });
      at += count;
    }
  }
  return line;
}

/** The real shell runs an operand that names a text file ending in .sql or .txt. */
function isScript(process: Process, name: string): boolean {
  if (!/\.(?:sql|txt)$/i.test(name)) return false;
  const node = process.fs.find(pathOf(process, name));
  return node?.kind === "file" && node.size > 0 &&
    toText(contentOf(node, 0, 16)) !== "SQLite format 3\0";
}

async function runFile(session: Session, name: string): Promise<void> {
  const succeeded = await runScript(session, openInput(session.process, name), name);
  if (!succeeded && session.switches.bail) throw new Quit(1);
}

async function run(session: Session, { options, operands }: CommandLine): Promise<number> {
  const { process } = session;
  const { args } = process;
  await loadDatabases(process, session.engine, operands.map((at) => args[at]));
  const database = operands.find((at) => !isScript(process, args[at]));
  const commands = operands.filter((at) => at !== database);
  if (database !== undefined) session.filename = args[database];

  for (const early of Object.keys(EARLY)) {
    const option = options.findLast(({ name }) => name === early);
    if (option) await EARLY[early](session, ...option.values);
  }
  const settings = `${process.env.HOME}/.sqliterc`;
  const wantsSettings = !options.some(({ name }) => name === "-init" || name === "-noinit");
  if (wantsSettings && process.fs.find(settings)) await runFile(session, settings);
  for (const { name, values, at } of options) {
    if (name === "-cmd" && !await runArgument(session, at + 1) && session.switches.bail) return 1;
    if (!(name in EARLY)) OPTIONS[name](session, ...values);
  }
  if (commands.length === 0) return await runScript(session, process.stdin) ? 0 : 1;
  for (const at of commands) {
    if (isScript(process, args[at])) await runFile(session, args[at]);
    else if (!await runArgument(session, at)) return 1;
  }
  return 0;
}

/** The `sqlite3` command. */
export async function sqlite3(process: Process): Promise<number> {
  const line = parse(process.args);
  const session = new Session(process, new Clock(await loadZone(process.env.TZ)));
  try {
    const code = await run(session, line).catch((error) => {
      if (error instanceof Quit) return error.code;
      throw error;
    });
    session.closeDatabase();
    await session.redirect("stdout");
    return code;
  } catch (error) {
    throw explain(error);
  } finally {
    session.engine.release();
  }
}
