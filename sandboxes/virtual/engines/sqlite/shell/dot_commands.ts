import { FsError } from "../../../fs/errors.ts";
import { pathOf } from "../../../process/files.ts";
import { unsupported } from "../../../process/process.ts";
import { Open, SqliteError } from "../binding/api.ts";
import { CONFIG, Connection, READ_WRITE } from "../binding/connection.ts";
import { quoteC } from "../output/cells.ts";
import { quoteText } from "../query/syntax/tokens.ts";
import type { Call, DotCommand } from "./call.ts";
import { dump } from "./dump.ts";
import { importFile } from "./import.ts";
import { MODE_COMMANDS } from "./mode_commands.ts";
import { indexes, schema, tables } from "./schema.ts";
import { DotError, Quit, type Session } from "./session.ts";
import { runShell } from "./sink.ts";
import { hasParameters, PARAMETERS } from "./sql.ts";

function toggle(name: keyof Session["switches"]): DotCommand {
  return (call) => {
    const [word] = call.expect(`.${name} on|off`, 1);
    if (/^(?:full|trigger|once)$/.test(word)) {
      throw unsupported(`.${name} ${word}`, `use .${name} on`);
    }
    call.session.switches[name] = call.boolean(word);
  };
}

/** A command that only takes the value that is in force anyway. */
function fixed(name: string, value: string): DotCommand {
  return ({ args, line }) => {
    if (args[0] !== value) throw unsupported(line, `.${name} is always ${value}, so leave it out`);
  };
}

function redirect(isOnce: boolean): DotCommand {
  return async (call) => {
    const { session, args } = call;
    const pipe = args.findIndex((word) => word.startsWith("|"));
    if (pipe >= 0) args.push(args.splice(pipe).join(" "));
    const { options, operands } = call.parse(["bom"]);
    if (operands.length > 1) throw call.error("surplus argument", args.length - 1);
    await session.redirect(operands[0] ?? "stdout");
    session.isOnce = isOnce;
    if (options.has("bom")) session.write("\ufeff");
  };
}

function open(call: Call): void {
  const { session } = call;
  const { options, operands } = call.parse(["new", "readonly", "ifexists", "normal"]);
  if (operands.length > 1) throw new DotError(`extra argument: "${operands[1]}"`);
  const { fs } = session.process;
  session.closeDatabase();
  session.filename = operands[0] ?? ":memory:";
  session.openFlags = options.has("readonly")
    ? Open.readOnly
    : options.has("ifexists")
    ? Open.readWrite
    : READ_WRITE;
  const path = pathOf(session.process, session.filename);
  if (options.has("new") && fs.find(path)?.kind === "file") fs.remove(path);
  try {
    session.open();
  } catch (error) {
    if (!(error instanceof SqliteError)) throw error;
    session.complain(`Error: unable to open database "${session.filename}": ${error.message}`);
    session.complain(
      `Notice: using substitute in-memory database instead of "${session.filename}"`,
    );
    session.filename = ":memory:";
    session.openFlags = READ_WRITE;
  }
}

function copy(direction: "backup" | "restore"): DotCommand {
  return (call) => {
    const [file, name = "main"] = call.expect(`.${direction} ?DB? FILE`, 1, 2).toReversed();
    const { db, engine } = call.session;
    const other = new Connection(engine, file, direction === "backup" ? READ_WRITE : Open.readOnly);
    try {
      if (direction === "backup") db.copyTo(other, { from: name });
      else other.copyTo(db, { to: name });
    } catch (error) {
      if (error instanceof SqliteError) other.close();
      throw error;
    }
    other.close();
  };
}

function parameter({ session, args: [action, key, value, ...rest] }: Call): void {
  const { db } = session;
  const create = (): void => {
    if (hasParameters(session)) return;
    // Names that begin with sqlite_ are reserved.
    db.configure(CONFIG.defensive, false);
    db.configure(CONFIG.writable_schema, true);
    db.rows(`CREATE TABLE ${PARAMETERS}(\n  key TEXT PRIMARY KEY,\n  value\n) WITHOUT ROWID`);
    db.configure(CONFIG.writable_schema, false);
    db.configure(CONFIG.defensive, true);
  };
  if (action === "set" && value !== undefined && rest.length === 0) {
    create();
    const set = (sql: string): unknown =>
      db.rows(`REPLACE INTO ${PARAMETERS} VALUES(?, ${sql})`, key);
    try {
      set(value);
    } catch (error) {
      if (!(error instanceof SqliteError)) throw error;
      set(quoteText(value));
    }
  } else if (action === "unset" && key !== undefined) {
    if (hasParameters(session)) db.rows(`DELETE FROM ${PARAMETERS} WHERE key = ?`, key);
  } else if (action === "list") {
    const rows = hasParameters(session)
      ? db.rows(`SELECT key, quote(value) FROM ${PARAMETERS}`)
      : [];
    const width = rows.reduce((most, [name]) => Math.max(most, Math.min(40, name.length)), 0);
    for (const [name, quoted] of rows) session.write(`${name.padEnd(width)} ${quoted}\n`);
  } else if (action === "clear") db.rows(`DROP TABLE IF EXISTS ${PARAMETERS}`);
  else if (action === "init") create();
  else throw new DotError("Usage: .parameter clear|init|list|set NAME VALUE|unset NAME");
}

async function system(call: Call): Promise<void> {
  const words = call.expect(".system COMMAND", 1, Infinity);
  const command = words.map((word) => word.includes(" ") ? `"${word}"` : word).join(" ");
  const code = await runShell(call.session.process, command);
  if (code !== 0) call.session.complain(`System command returns ${code << 8}`);
}

function databases({ session }: Call): void {
  const { db, engine } = session;
  for (const [, name, file] of db.rows("PRAGMA database_list")) {
    const access = engine.api.db_readonly(db.handle, engine.lend(name)) ? "r/o" : "r/w";
    const state =
      ["", " read-txn", " write-txn"][engine.api.txn_state(db.handle, engine.lend(name))];
    session.write(`${name}: ${file || '""'} ${access}${state}\n`);
  }
}

function show({ session }: Call): void {
  const { mode, switches } = session;
  const onOff = (isOn: boolean): string => isOn ? "on" : "off";
  const settings = {
    echo: onOff(switches.echo),
    eqp: onOff(switches.eqp),
    explain: "auto",
    headers: onOff(mode.headers),
    mode: mode.name,
    nullvalue: quoteC(mode.nullText),
    output: session.sink.name,
    colseparator: quoteC(mode.columnSeparator),
    rowseparator: quoteC(mode.rowSeparator),
    stats: "off",
    width: mode.widths.map((width) => `${width} `).join(""),
    filename: session.filename,
  };
  for (const [name, value] of Object.entries(settings)) {
    session.write(`${name.padStart(12)}: ${value}\n`);
  }
}

/** The dot commands but those that run or list others. An abbreviation means the first match. */
export const DOT_COMMANDS: Readonly<Record<string, DotCommand>> = {
  ...MODE_COMMANDS,
  backup: copy("backup"),
  bail: toggle("bail"),
  cd(call) {
    const { session } = call;
    const { fs } = session.process;
    const cwd = fs.realPath(pathOf(session.process, call.expect(".cd DIRECTORY", 1)[0]));
    if (fs.stat(cwd).kind !== "directory") throw new FsError("ENOTDIR", cwd);
    session.process = { ...session.process, cwd };
    session.engine.vfs.cwd = cwd;
  },
  changes: toggle("changes"),
  dump,
  databases,
  dbconfig(call) {
    const [name, word] = call.args;
    if (word === undefined || !Object.hasOwn(CONFIG, name)) {
      throw unsupported(
        call.line,
        `give on or off for one of: ${Object.keys(CONFIG).join(" ")}`,
      );
    }
    const isOn = call.boolean(word);
    call.session.db.configure(CONFIG[name], isOn);
    call.session.write(`${name.padStart(19)} ${isOn ? "on" : "off"}\n`);
  },
  echo: toggle("echo"),
  eqp: toggle("eqp"),
  exit({ args }) {
    throw new Quit(parseInt(args[0]) & 0xff);
  },
  explain: fixed("explain", "auto"),
  import: importFile,
  indexes,
  indices: indexes,
  output: redirect(false),
  once: redirect(true),
  open,
  print: ({ session, args }) => session.write(`${args.join(" ")}\n`),
  parameter,
  quit() {
    throw new Quit(0);
  },
  restore: copy("restore"),
  save: copy("backup"),
  schema,
  shell: system,
  show,
  stats: fixed("stats", "off"),
  system,
  tables,
  timer: toggle("timer"),
  version({ session }) {
    session.write(`SQLite ${session.engine.version}\n`);
  },
  // These matter only at a terminal, on Windows, or when another program holds a lock.
  binary() {},
  crlf() {},
  prompt() {},
  timeout() {},
};
