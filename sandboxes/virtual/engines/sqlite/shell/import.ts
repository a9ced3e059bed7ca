import { decodeText, encodeText } from "../../../process/text.ts";
import { SqliteError } from "../binding/api.ts";
import type { Statement } from "../binding/statement.ts";
import { quoteC } from "../output/cells.ts";
import { quoteName } from "../query/syntax/tokens.ts";
import type { Mode } from "../output/mode.ts";
import type { Call } from "./call.ts";
import { type Dialect, RecordReader } from "./records.ts";
import { DotError, type Session } from "./session.ts";

const OPTIONS = ["ascii", "csv", "v", "colsep=", "rowsep=", "esc=", "qesc=", "schema=", "skip="];
const STEPS_PER_FIELD = 40;

function dialectOf(options: Map<string, string>, mode: Mode): Dialect {
  const isAscii = options.has("ascii") || (!options.has("csv") && mode.name === "ascii");
  const ownRow = mode.rowSeparator === "\r\n" ? "\n" : mode.rowSeparator;
  const [column, row] = options.has("ascii")
    ? ["\x1f", "\x1e"]
    : options.has("csv")
    ? [",", "\n"]
    : [mode.columnSeparator || ",", ownRow || "\n"];
  const byteOf = (option: string, fallback = ""): number =>
    encodeText(options.get(option) || fallback)[0];
  const dialect = {
    column: byteOf("colsep", column),
    row: byteOf("rowsep", row),
    quotes: !isAscii,
    escape: byteOf("esc"),
    quotedEscape: byteOf("qesc"),
  };
  if (dialect.column < 0x80 && dialect.row < 0x80) return dialect;
  throw new DotError("Error: .import separators must be ASCII characters; change them with sed");
}

/** Adds its place to each name that occurs twice, after as many zeros as make all names differ. */
function distinctNames(titles: string[]): string[] {
  const fold = (name: string): string => name.replace(/[A-Z]+/g, (upper) => upper.toLowerCase());
  const counts = new Map<string, number>();
  for (const title of titles) counts.set(fold(title), (counts.get(fold(title)) ?? 0) + 1);
  for (let zeros = "";; zeros += "0") {
    const names = titles.map((title, i) =>
      counts.get(fold(title))! > 1 ? `${title}_${zeros}${i + 1}` : title
    );
    if (new Set(names.map(fold)).size === names.length) return names;
  }
}

/** One run of `.import`. */
class Import {
  added = 0;
  errors = 0;
  readonly reader: RecordReader;
  readonly #session: Session;
  readonly #file: string;
  readonly #quotes: boolean;

  constructor(session: Session, file: string, bytes: Uint8Array, dialect: Dialect) {
    this.#session = session;
    this.#file = file;
    this.#quotes = dialect.quotes;
    this.reader = new RecordReader(bytes, dialect, (line, message) => this.#warn(line, message));
  }

  /** Creates a table from the next record, and gives its statement. */
  create(table: string): string {
    const titles = this.reader.next()?.map((field) => decodeText(field).split("\0")[0] || "?");
    if (!titles) throw new DotError(`${this.#file}: empty file`);
    const names = distinctNames(titles);
    const renamed = titles.flatMap((title, i) =>
      title === names[i] ? [] : `${quoteName(title)} to ${quoteName(names[i])}`
    );
    if (renamed.length > 0) {
      const heading = `Columns renamed during .import ${this.#file} due to duplicates:`;
      this.#session.complain(`${heading}\n${renamed.join(",\n")}`);
    }
    const columns = names.map((name, i) => (i % 4 ? " " : i ? "\n " : "\n") + quoteName(name));
    const sql = `CREATE TABLE ${table}(${columns.join(",")})`;
    this.#session.db.rows(sql);
    return sql;
  }

  /** Adds the remaining records to a table of `width` columns, in one transaction. */
  async fill(table: string, width: number): Promise<void> {
    const { db, process: { budget } } = this.#session;
    const insert = db.prepare(`INSERT INTO ${table} VALUES(${Array(width).fill("?")})`);
    const ownsTransaction = !db.inTransaction;
    if (ownsTransaction) db.rows("BEGIN");
    // Some failures, such as a full workspace, end the transaction.
    while (db.inTransaction && !(this.errors > 0 && this.#session.switches.bail)) {
      const { line } = this.reader;
      const fields = this.reader.next();
      if (!fields) break;
      if (this.#quotes || fields.length > 1 || fields[0].length > 0) {
        this.#insert(insert, width, fields, line);
      }
      const steps = fields.reduce((sum, field) => sum + STEPS_PER_FIELD + field.length, 0);
      if (budget.spend(steps)) await budget.pause();
    }
    insert.finalize();
    if (ownsTransaction && db.inTransaction) db.rows("COMMIT");
  }

  #insert(insert: Statement, width: number, fields: Uint8Array[], line: number): void {
    if (fields.length !== width) {
      const remedy = fields.length < width ? "filling the rest with NULL" : "extras ignored";
      this.#warn(line, `expected ${width} columns but found ${fields.length} - ${remedy}`);
    }
    try {
      for (let i = 0; i < width; i++) {
        if (i < fields.length) insert.bindText(i + 1, fields[i]);
        else insert.bind(i + 1, null);
      }
      insert.stepNow();
      insert.reset();
      this.added++;
    } catch (error) {
      if (!(error instanceof SqliteError)) throw error;
      this.#warn(line, `INSERT failed: ${error.message}`);
      this.errors++;
    }
  }

  #warn(line: number, message: string): void {
    this.#session.complain(`${this.#file}:${line}: ${message}`);
  }
}

async function hereDocument(call: Call, label: string): Promise<Uint8Array> {
  let text = "";
  for (let line; (line = await call.script?.nextLine()) !== undefined; text += `${line}\n`) {
    if (line.startsWith(label)) return encodeText(text);
  }
  throw call.error(`Content terminator "${label}" not found.`);
}

/** `.import [OPTIONS] FILE TABLE` */
export async function importFile(call: Call): Promise<boolean> {
  const { session } = call;
  const { options, operands } = call.parse(OPTIONS);
  const [file, name, surplus] = operands;
  if (surplus !== undefined) throw call.error("unknown argument", call.args.lastIndexOf(surplus));
  if (name === undefined) throw call.error(`Missing ${file ? "TABLE" : "FILE"} argument`);
  const dialect = dialectOf(options, session.mode);
  const bytes = await (/^<<./.test(file) ? hereDocument(call, file.slice(2)) : call.read(file));
  if (!bytes) throw call.error(`cannot open "${file}"`);
  session.process.budget.spend(bytes.length >> 3);

  const job = new Import(session, file, bytes, dialect);
  for (let skip = parseInt(options.get("skip") ?? "0"); skip > 0 && job.reader.next();) skip--;
  const schema = options.get("schema") ?? null;
  const table = (schema === null ? "" : `${quoteName(schema)}.`) + quoteName(name);
  const width = (): number =>
    session.db.rows("SELECT 1 FROM pragma_table_info(?, ?)", name, schema).length;
  const tell = (text: string): unknown => options.has("v") && session.write(`${text}\n`);

  const [column, row] = [dialect.column, dialect.row].map((c) => quoteC(String.fromCharCode(c)));
  tell(`Column separator ${column}, row separator ${row}`);
  if (width() === 0) tell(`${job.create(schema === null ? `"main".${table}` : table)}\n`);
  await job.fill(table, width());
  const lines = job.reader.line - 1;
  tell(`Added ${job.added} rows with ${job.errors} errors using ${lines} lines of input`);
  return job.errors === 0;
}
