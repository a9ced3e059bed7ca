// The dot commands that describe the schema.
import { SqliteError } from "../binding/api.ts";
import { quoteName } from "../query/syntax/tokens.ts";
import { inColumns } from "../output/grid.ts";
import type { Call } from "./call.ts";
import { DotError, type Session } from "./session.ts";

const CREATE = /^CREATE (?:TABLE|INDEX|UNIQUE INDEX|VIEW|TRIGGER|VIRTUAL TABLE) /;
const TOKENS = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*\n?|\w+|[^]/g;
const LONG_LINE = 79;

/** Each open database, with its schema table and the prefix of its names. */
function schemas({ db }: Session): { name: string; table: string; prefix: string }[] {
  return db.rows("PRAGMA database_list").map(([, name]) => ({
    name,
    table: `${quoteName(name)}.sqlite_schema`,
    prefix: name === "main" ? "" : `${name}.`,
  }));
}

/** Prints the names of the objects that meet a condition, in which `?1` is the pattern. */
function listNames(session: Session, condition: string, pattern: string): void {
  const names = schemas(session).flatMap(({ table, prefix }) =>
    session.db.rows(`SELECT name FROM ${table} AS o WHERE ${condition}`, pattern)
      .map(([name]) => prefix + name)
  );
  session.write(inColumns(names.sort()));
}

/** `.tables [PATTERN]` */
export function tables({ session, args: [pattern = "%"] }: Call): void {
  const condition = "type IN ('table', 'view') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'";
  listNames(session, `${condition} AND name LIKE ?1`, pattern);
}

/** `.indexes [OPTIONS] [PATTERN]` */
export function indexes(call: Call): void {
  const { options, operands: [pattern = ""] } = call.parse(["a", "all", "expr", "sys"]);
  const conditions = ["type = 'index'", "name LIKE '%' || ?1 || '%'"];
  if (options.has("sys")) conditions.push("sql IS NULL");
  else if (!options.has("a") && !options.has("all")) conditions.push("sql IS NOT NULL");
  if (options.has("expr")) conditions.push("-2 IN (SELECT cid FROM pragma_index_info(o.name))");
  listNames(call.session, conditions.join(" AND "), pattern);
}

/** Ends a stored statement, which may stop inside a comment. */
export function terminated({ engine }: Session, sql: string): string {
  const isComplete = (end: string): boolean => engine.api.complete(engine.lend(sql + end)) !== 0;
  return `${sql}${[";", "*/;", "\n;"].find(isComplete) ?? ";"}\n`;
}

/** Puts each column of a long table or index on a line of its own. */
function indented(sql: string): string {
  if (/^CREATE (?:VIEW|TRIGGER)/.test(sql)) return sql;
  const tokens = sql.match(TOKENS)!.join("\0").replace(/\0\s(?:\0\s)*(?=\0)/g, "\0 ")
    .replace(/\0 (?=\0[()])/g, "").replace(/(?<=\0\()\0 /g, "").split("\0");
  if (tokens.join("").length < LONG_LINE) return tokens.join("");
  let depth = 0;
  let isFilter = false;
  return tokens.map((token, i) => {
    isFilter ||= /^where$/i.test(token) && /^CREATE (?:UNIQUE )?INDEX/.test(sql);
    if (isFilter) return /^and$/i.test(token) ? `\n    ${token}` : token;
    if (token === "(") return ++depth === 1 ? "(\n  " : token;
    if (token === ")") return --depth === 0 ? "\n)" : token;
    if (token === " " && depth === 1 && tokens[i - 1] === ",") return "";
    return token === "," && depth === 1 ? ",\n  " : token;
  }).join("");
}

/** The columns of a view or a virtual table, as a comment. */
function columnNote(session: Session, database: string, prefix: string, name: string): string {
  try {
    const rows = session.db.rows("SELECT name FROM pragma_table_info(?, ?)", name, database);
    const columns = rows.map(([column]) => session.identifier(column));
    return `\n/* ${prefix}${session.identifier(name)}(${columns}) */`;
  } catch (error) {
    // A view may name a table that is gone.
    if (error instanceof SqliteError) return "";
    throw error;
  }
}

/** `.schema [OPTIONS] [PATTERN]` */
export function schema(call: Call): void {
  const { session } = call;
  const { options, operands: [pattern = "%", surplus] } = call.parse(["indent", "nosys"]);
  if (surplus !== undefined) {
    throw new DotError("Usage: .schema ?--indent? ?--nosys? ?LIKE-PATTERN?");
  }
  if (/^sqlite_(?:temp_)?(?:master|schema)$/i.test(pattern)) {
    const columns = ["type text", "name text", "tbl_name text", "rootpage integer", "sql text"];
    session.write(
      `CREATE TABLE ${pattern.replace("master", "schema")} (\n  ${columns.join(",\n  ")}\n);\n`,
    );
  }
  const test = /[*?[]/.test(pattern) ? "GLOB ?2" : "LIKE ?2 ESCAPE '\\'";
  for (const { name: database, table, prefix } of schemas(session)) {
    const rows = session.db.rows(
      `SELECT name, sql FROM ${table} WHERE sql IS NOT NULL AND lower(?1 || tbl_name) ${test}
       ORDER BY rowid`,
      pattern.includes(".") ? `${database}.` : "",
      pattern,
    );
    const qualifier = prefix && `${database === "temp" ? database : session.identifier(database)}.`;
    for (const [name, stored] of rows) {
      if (options.has("nosys") && /^sqlite_/i.test(name)) continue;
      let sql = stored.replace(CREATE, (start) => start + qualifier);
      if (options.has("indent")) sql = indented(sql);
      if (sql.startsWith("CREATE V")) sql += columnNote(session, database, qualifier, name);
      session.write(terminated(session, sql));
    }
  }
}
