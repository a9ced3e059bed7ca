import { formatCell } from "../output/cells.ts";
import { quoteName, quoteText } from "../query/syntax/tokens.ts";
import { DEFAULT_MODE, switchMode } from "../output/mode.ts";
import type { Call } from "./call.ts";
import { terminated } from "./schema.ts";
import type { Session } from "./session.ts";
import { printRows } from "./sql.ts";

const LITERALS = switchMode(DEFAULT_MODE, "insert");
const ROWID_NAMES = ["rowid", "_rowid_", "oid"];

/** A name for the rowid of a table that has one, and no column that stands for it. */
function hiddenRowid({ db }: Session, table: string, columns: string[][]): string | undefined {
  const [[withoutRowid]] = db.rows(
    "SELECT wr FROM pragma_table_list(?) WHERE schema='main'",
    table,
  );
  const keys = columns.filter(([, , key]) => key !== "0");
  if (withoutRowid === "1" || (keys.length === 1 && /^integer$/i.test(keys[0][1]))) {
    return undefined;
  }
  return ROWID_NAMES.find((name) => !columns.some(([column]) => column.toLowerCase() === name));
}

async function dumpRows(session: Session, table: string, keepsRowids: boolean): Promise<void> {
  const { db, identifier } = session;
  const columns = db.rows("SELECT name, type, pk FROM pragma_table_info(?, 'main')", table);
  const names = columns.map(([name]) => name);
  const rowid = keepsRowids && hiddenRowid(session, table, columns);
  if (rowid) names.unshift(rowid);
  const start = `INSERT INTO ${identifier(table)}${
    keepsRowids ? `(${names.map(identifier)})` : ""
  }`;
  const select = db.prepare(`SELECT ${names.map(identifier)} FROM main.${quoteName(table)}`);
  await printRows(session, select, {
    row(row) {
      // The real shell writes Inf, which cannot be read back.
      const cells = names.map((_, i) =>
        formatCell(row, i, LITERALS).replace(/^(-?)Inf$/, "$19e999")
      );
      session.write(`${start} VALUES(${cells});\n`);
    },
    end() {},
  });
}

/** `.dump [OPTIONS] [PATTERN...]` */
export async function dump(call: Call): Promise<void> {
  const { session } = call;
  const { db, write } = session;
  const { options, operands } = call.parse(["data-only", "newlines", "nosys", "preserve-rowids"]);
  const chosen =
    operands.map(quoteText).map((pattern) =>
      `name LIKE ${pattern} ESCAPE '\\' OR EXISTS (
       SELECT 1 FROM sqlite_schema AS v WHERE v.name LIKE ${pattern} ESCAPE '\\'
       AND v.sql LIKE 'CREATE VIRTUAL%' AND substr(o.name, 1, length(v.name) + 1) = v.name || '_')`
    ).join(" OR ") || "1";
  const select = (rest: string): string[][] =>
    db.rows(
      `SELECT name, sql FROM sqlite_schema AS o WHERE (${chosen}) AND sql NOT NULL AND ${rest}`,
    );
  const tables = select("type = 'table' ORDER BY name = 'sqlite_sequence', rowid");
  const define = (text: string): unknown => options.has("data-only") || write(text);
  let isSchemaWritable = false;
  const unlockSchema = (): void => {
    if (!isSchemaWritable) define("PRAGMA writable_schema=ON;\n");
    isSchemaWritable = true;
  };

  if (tables.some(([, sql]) => sql.startsWith("CREATE VIRTUAL"))) {
    define("/* WARNING: Script requires that SQLITE_DBCONFIG_DEFENSIVE be disabled */\n");
  }
  define("PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\n");
  for (const [name, sql] of tables) {
    if (name.startsWith("sqlite_") && options.has("nosys")) continue;
    if (sql.startsWith("CREATE VIRTUAL")) {
      const values = ["table", name, name].map(quoteText).concat("0", quoteText(sql));
      unlockSchema();
      define(`INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES(${values});\n`);
      continue;
    }
    if (name === "sqlite_sequence") {
      if (db.rows("SELECT 1 FROM sqlite_sequence LIMIT 1").length === 0) continue;
      unlockSchema();
      define("CREATE TABLE IF NOT EXISTS sqlite_sequence(name,seq);\n");
      write("DELETE FROM sqlite_sequence;\n");
    } else if (name.startsWith("sqlite_stat")) {
      define("ANALYZE sqlite_schema;\n");
    } else {
      define(terminated(session, sql.replace(/^CREATE TABLE (?=['"])/, "$&IF NOT EXISTS ")));
    }
    await dumpRows(session, name, options.has("preserve-rowids"));
  }
  for (const [, sql] of select("type <> 'table' ORDER BY type DESC, rowid")) {
    define(terminated(session, sql));
  }
  if (isSchemaWritable) define("PRAGMA writable_schema=OFF;\n");
  define("COMMIT;\n");
}
