import { uniqueNames } from "../../../../../src/formats/table/names.ts";
import { command, type Program } from "../../../command/mod.ts";
import { loadZone } from "../../../lib/time/zones.ts";
import { LimitError } from "../../../limits.ts";
import { Inputs, stemOf } from "../../tables/inputs.ts";
import { TABLE_OPTIONS, type TableContext } from "../../tables/options.ts";
import { type Target, targetOf, writeTo } from "../../tables/output.ts";
import { Clock } from "../../../wasm/host/time_calls.ts";
import { explain } from "../../../wasm/instance.ts";
import { SqliteError } from "../binding/api.ts";
import { CONFIG, Connection } from "../binding/connection.ts";
import { Engine } from "../binding/engine.ts";
import { FUNCTIONS, memoryAdvice, withAdvice } from "./advice.ts";
import { ANY } from "./checks/scope.ts";
import { Feeds } from "./feeds.ts";
import { bind, QueryFile } from "./files.ts";
import { defineFunctions } from "./functions/mod.ts";
import { loadFor } from "./loading.ts";
import { ResultColumn } from "./result_column.ts";
import { Results } from "./results.ts";
import { spooled } from "./spool.ts";
import { parse } from "./syntax/parser.ts";
import { memorySettings, tempFiles } from "./spilling.ts";

const SETTINGS = ["temp_store = FILE", "page_size = 16384", "temp.journal_mode = OFF"];

function connect(engine: Engine, ctx: TableContext): Connection {
  engine.extend(tempFiles(engine, ctx.process));
  const connection = new Connection(engine, ":memory:");
  // Otherwise a misspelt "column" is a string.
  connection.configure(CONFIG.dqs_dml, false);
  for (const setting of [...SETTINGS, ...memorySettings(ctx.process)]) {
    connection.rows(`PRAGMA ${setting}`);
  }
  defineFunctions(connection, ctx.process, (message) => ctx.warn(message));
  return connection;
}

async function run(
  engine: Engine,
  { sql, fields, feeds: files }: Awaited<ReturnType<typeof bind>>,
  target: Target,
  ctx: TableContext,
): Promise<void> {
  const connection = connect(engine, ctx);
  const feeds = new Feeds(engine);
  engine.extend(feeds.callbacks());
  for (const file of files) feeds.register(connection, file);

  const { names, notes } = uniqueNames(connection.prepare(sql).names());
  for (const note of notes) ctx.notice(note);
  const known = fields?.length === names.length ? fields : [];
  const columns = names.map((name, index) =>
    new ResultColumn(name, known[index]?.type ?? ANY, engine)
  );
  const results = new Results(connection, sql, columns, ctx);
  await loadFor(results.sql, connection, feeds, files);

  const isReadTwice = target.format === "xlsx" || target.format === "parquet";
  const scan = isReadTwice ? spooled(results.run(), ctx.process) : () => results.run();
  const name = target.format === "xlsx" ? stemOf(target.path!) : undefined;
  await writeTo(ctx, target, [{ name, columns, scan }]);
  for (const { columns } of files) columns.forEach((column) => column.report());
}

export const sql: Program = command({
  summary: "Run a SELECT of SQLite's dialect on files, and print CSV.",
  usage: "QUERY [-o OUT]",
  options: TABLE_OPTIONS,
  // A query may start with a comment.
  rewrite: (args) => args.map((arg) => /^--[^=]*\s/.test(arg) ? ` ${arg}` : arg),
  notes: "A table is a path in quotes: 'a.csv', 'book.xlsx#Sheet', 'logs/*.jsonl', or '-' for " +
    "standard input. Formats are those of `table`.\nColumns are typed. Dates are ISO text, and " +
    `missing values are NULL.\nBeyond SQLite's functions: ${FUNCTIONS}`,
}, async (ctx) => {
  const { process } = ctx;
  const isPiped = process.piped && ctx.operands.length === 0;
  if (ctx.operands.length > 1) {
    throw ctx.error("give one query, in quotes, with its files named in FROM");
  }
  const text = isPiped ? await ctx.readText() : ctx.required()[0];
  const target = targetOf(ctx);
  ctx.reserve(100 * text.length);
  ctx.spend(100 * text.length);
  const parsed = parse(text);
  const names = [...new Set(parsed.files.map(({ name }) => name))];
  const inputs = new Inputs(ctx, names);
  const files: QueryFile[] = [];
  let engine: Engine | undefined;
  try {
    for (const name of names) {
      files.push(new QueryFile(`sluice_${files.length}`, name, await inputs.read(name)));
    }
    const bound = await bind(parsed, files, ctx);
    for (const { name, table, columns } of files) {
      inputs.tell(name, table, { text, uses: (index) => columns.has(index) });
    }
    engine = new Engine(process, new Clock(await loadZone(process.env.TZ)));
    await run(engine, bound, target, ctx);
  } catch (error) {
    if (error instanceof SqliteError) throw ctx.error(withAdvice(error.message, files));
    if (error instanceof LimitError && /Memory|Total/.test(error.limit)) {
      error.message += memoryAdvice(parsed);
    }
    throw inputs.explain(explain(error));
  } finally {
    engine?.release();
  }
});
