import { FsError } from "../../../fs/errors.ts";
import { Input } from "../../../process/input.ts";
import { unsupported } from "../../../process/process.ts";
import { MemorySource } from "../../../process/sources.ts";
import { decodeText } from "../../../process/text.ts";
import { SqliteError } from "../binding/api.ts";
import { loadDatabases, loadForSql, opensFiles } from "../binding/databases.ts";
import { Call, type DotCommand } from "./call.ts";
import { DOT_COMMANDS } from "./dot_commands.ts";
import { Script } from "./script.ts";
import { DotError, Quit, type Session } from "./session.ts";
import { runSql } from "./sql.ts";

const MAX_DEPTH = 25;
const STEPS_PER_LINE = 200;

const ABSENT = "archive auth check clone connection dbinfo dbtotxt excel expert filectrl " +
  "fullschema imposter intck limit lint load log nonce progress recover scanstats session " +
  "sha3sum testcase trace vfsinfo vfslist vfsname www";

const COMMANDS: Readonly<Record<string, DotCommand>> = {
  ...DOT_COMMANDS,
  async read(call) {
    const [name] = call.expect(".read FILE", 1);
    const bytes = await call.read(name);
    if (!bytes) throw new DotError(`Error: cannot open "${name}"`);
    return runScript(
      call.session,
      new Input(name, new MemorySource(bytes), call.session.process),
      name,
    );
  },
  help({ session }) {
    session.write(`${Object.keys(COMMANDS).sort().map((name) => `.${name}`).join(" ")}\n`);
  },
};

/** A name may be cut short. Where that leaves a choice, the first in the table is meant. */
function commandNamed(typed: string): DotCommand {
  const matches = (name: string): boolean => name.startsWith(typed);
  const name = Object.keys(COMMANDS).find(matches);
  if (name) return COMMANDS[name];
  const absent = ABSENT.split(" ").find(matches);
  if (absent) throw unsupported(`.${absent}`, "use SQL or python3, or a command that .help lists");
  throw new DotError(
    `Error: unknown command or invalid arguments:  "${typed}". Enter ".help" for help`,
  );
}

const OPENERS = ["open", "backup", "restore", "save"];

async function runDotCommand(call: Call): Promise<boolean> {
  try {
    if (call.name === "") return true;
    const command = commandNamed(call.name);
    const opens = OPENERS.some((name) => COMMANDS[name] === command);
    if (opens) await loadDatabases(call.session.process, call.session.engine, call.args);
    return await command(call) !== false;
  } catch (error) {
    if (error instanceof DotError) call.session.complain(error.message);
    else if (error instanceof SqliteError) call.session.complain(`Error: ${error.message}`);
    else if (error instanceof FsError && error.path) {
      call.session.complain(`Error: cannot open "${error.path}": ${error.reason}`);
    } else throw error;
    return false;
  }
}

/** Runs one command, and then ends what `.once` began for it. */
async function step(session: Session, run: () => Promise<boolean>): Promise<boolean> {
  const once = session.isOnce ? session.sink : undefined;
  const succeeded = await run();
  if (session.sink === once) await session.redirect("stdout");
  else session.sink.flush?.();
  return succeeded;
}

async function query(session: Session, sql: string, where: string): Promise<boolean> {
  // A function of SQL cannot wait for a pipe.
  if (/\breadfile\b/i.test(sql)) await session.process.readAhead();
  if (opensFiles(session.process, sql)) await loadForSql(session.process, sql);
  const succeeded = await runSql(session, sql, where);
  session.mode = session.modeAfterNext ?? session.mode;
  session.modeAfterNext = undefined;
  return succeeded;
}

function ordinal(n: number): string {
  const isTeen = n % 100 >= 11 && n % 100 <= 13;
  return `${n}${!isTeen && ["th", "st", "nd", "rd"][n % 10] || "th"}`;
}

/** Runs the argument at `index` of the command line, and tells whether it succeeded. */
export function runArgument(session: Session, index: number): Promise<boolean> {
  const text = session.process.args[index];
  if (session.switches.echo) session.write(`${text}\n`);
  return step(
    session,
    () =>
      text.startsWith(".")
        ? runDotCommand(new Call(session, text, `argv[${index + 1}]`))
        : query(session, text, `in ${ordinal(index + 1)} command line argument`),
  );
}

function scriptOf({ engine, process }: Session, input: Input): Script {
  return new Script(async () => {
    const line = await input.readLine();
    process.budget.spend(STEPS_PER_LINE + line.length);
    return line.length === 0 ? undefined : decodeText(line);
  }, (sql) => {
    process.budget.spend(sql.length);
    return engine.api.complete(engine.lend(`${sql}\n`)) !== 0;
  });
}

/** Runs a script to its end, or with `.bail on` to its first error. Tells whether it had none. */
export async function runScript(session: Session, input: Input, file?: string): Promise<boolean> {
  const { switches, process: { budget } } = session;
  if (session.depth >= MAX_DEPTH) {
    throw new DotError(`${file}: Input nesting limit (${MAX_DEPTH}) reached. Check recursion.`);
  }
  const script = scriptOf(session, input);
  let isClean = true;
  session.depth++;
  try {
    for (let piece; (isClean || !switches.bail) && (piece = await script.next());) {
      const { kind, text, line } = piece;
      if (budget.spend(STEPS_PER_LINE)) await budget.pause();
      if (switches.echo) session.write(`${text}\n`);
      if (kind === "comment") continue;
      const succeeded = await step(session, async () => {
        if (kind === "command") {
          const where = file ? `${file}:${line}` : `line ${line}`;
          return runDotCommand(new Call(session, text, where, script));
        }
        if (!await query(session, text, `near line ${line}${file ? ` of ${file}` : ""}`)) {
          return false;
        }
        const { changes, totalChanges } = session.db;
        if (switches.changes) {
          session.write(`changes: ${changes}   total_changes: ${totalChanges}\n`);
        }
        return true;
      });
      isClean &&= succeeded;
    }
  } catch (error) {
    // Without an exit code, `.quit` only ends the script that it stands in.
    if (!(error instanceof Quit && error.code === 0)) throw error;
  } finally {
    session.depth--;
  }
  return isClean;
}
