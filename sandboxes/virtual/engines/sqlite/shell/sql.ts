import { decodeText } from "../../../process/text.ts";
import { ERROR, SqliteError, type Value } from "../binding/api.ts";
import type { Statement } from "../binding/statement.ts";
import { bytecodePrinter, planPrinter } from "../output/explain.ts";
import type { Printer } from "../output/printer.ts";
import { printerFor } from "../output/printers.ts";
import { withWayRound } from "./extras.ts";
import type { Session } from "./session.ts";

/** The table in which `.parameter` keeps its values. */
export const PARAMETERS = "temp.sqlite_parameters";

const STEPS_PER_ROW = 400;

/** Runs a statement to its end and finalizes it. Rows before an error are printed. */
export async function printRows(
  session: Session,
  statement: Statement,
  printer: Printer,
): Promise<void> {
  const { budget } = session.process;
  let failure: SqliteError | undefined;
  try {
    while (await statement.step()) {
      printer.row(statement);
      if (budget.spend(STEPS_PER_ROW)) await budget.pause();
    }
  } catch (error) {
    if (!(error instanceof SqliteError)) throw error;
    failure = error;
  }
  printer.end();
  statement.finalize();
  if (failure) throw failure;
}

/** Whether `.parameter` has made its table. */
export function hasParameters({ db }: Session): boolean {
  return db.rows("SELECT 1 FROM temp.sqlite_schema WHERE name = 'sqlite_parameters'").length > 0;
}

function bindParameters(session: Session, statement: Statement): void {
  const names = statement.parameters();
  if (names.length === 0 || !hasParameters(session)) return;
  const lookUp = session.db.prepare(`SELECT value FROM ${PARAMETERS} WHERE key = ?`);
  const valueOf = (name: string): Value => {
    lookUp.reset();
    lookUp.bind(1, name);
    return lookUp.stepNow() ? lookUp.value(0) : null;
  };
  names.forEach((name, i) => statement.bind(i + 1, valueOf(name || `?${i + 1}`)));
  lookUp.finalize();
}

/** Two lines that point at the byte `offset` of `sql`. */
function pointAt(sql: Uint8Array, offset: number): string {
  const isInsideCharacter = (at: number): boolean => (sql[at] & 0xc0) === 0x80;
  let start = Math.max(0, offset - 50);
  while (isInsideCharacter(start)) start++;
  let end = start + 78;
  while (isInsideCharacter(end)) end--;
  const excerpt = decodeText(sql.subarray(start, end)).split("\0")[0].replace(/[\t-\r]/g, " ");
  const column = offset - start;
  const pointer = column < 25
    ? `${" ".repeat(column)}^--- error here`
    : `${" ".repeat(column - 14)}error here ---^`;
  return `\n  ${excerpt}\n  ${pointer}`;
}

async function runStatement(session: Session, statement: Statement): Promise<void> {
  const { api, heap } = session.engine;
  const explains = api.stmt_isexplain(statement.handle);
  if (session.switches.eqp && !explains) {
    const plan = session.db.prepare(`EXPLAIN QUERY PLAN ${heap.text(api.sql(statement.handle))}`);
    await printRows(session, plan, planPrinter(session.write));
  }
  bindParameters(session, statement);
  const printer = explains
    ? (explains === 2 ? planPrinter : bytecodePrinter)(session.write)
    : printerFor(session.mode, session);
  await printRows(session, statement, printer);
}

/**
 * Runs statements, and tells whether all succeeded. As in the real shell, one that does not parse
 * ends the text, and one that fails while it runs does not.
 */
export async function runSql(session: Session, sql: string, where: string): Promise<boolean> {
  const { db, engine, switches, process: { budget } } = session;
  const { heap } = engine;
  const started = performance.now();
  const text = engine.copy(sql);
  let isClean = true;
  for (let at = text; heap.bytes[at] !== 0;) {
    while (heap.bytes[at] > 0 && heap.bytes[at] <= 0x20) at++;
    let statement: Statement | undefined;
    try {
      ({ statement, rest: at } = db.prepareAt(at));
      if (statement) await runStatement(session, statement);
    } catch (error) {
      if (!(error instanceof SqliteError)) throw error;
      const { code, offset } = error;
      const message = `${where}: ${withWayRound(error.message)}`;
      isClean = false;
      if (statement) session.complain(`Error ${message}`);
      else {
        const number = code === ERROR ? "" : ` (${code & 0xff})`;
        const pointer = offset < 0 ? "" : pointAt(heap.bytes.subarray(at), offset);
        session.complain(`Parse error ${message}${number}${pointer}`);
        break;
      }
    }
    if (budget.spend(STEPS_PER_ROW)) await budget.pause();
  }
  engine.api.free(text);
  if (switches.timer) {
    const seconds = ((performance.now() - started) / 1000).toFixed(6);
    session.write(`Run Time: real ${seconds} user ${seconds} sys 0.000000\n`);
  }
  return isClean;
}
