import { toBytes } from "../core/bytes.ts";
import { writeCsv } from "./csv/write.ts";
import { FormatError } from "./io/errors.ts";
import type { Meter } from "./io/meter.ts";
import type { Sink } from "./io/source.ts";
import { deflate } from "./io/zlib.ts";
import { uniqueNames } from "./table/names.ts";
import type { Format, Rows } from "./table/types.ts";

export interface WriteOptions {
  format: Format;
  isGzipped?: boolean;
  meter: Meter;
}

/** A query can give two columns one name, which these formats would lose one of. */
function withUniqueNames(rows: Rows): Rows {
  const { names } = uniqueNames(rows.columns.map(({ name }) => name));
  const columns = rows.columns.map(({ type }, index) => ({ name: names[index], type }));
  return { columns, scan: () => rows.scan() };
}

async function piecesOf(
  tables: readonly Rows[],
  { format, meter }: WriteOptions,
): Promise<AsyncIterable<string | Uint8Array>> {
  const [rows] = tables;
  if (!rows) throw new FormatError("there is no table to write");
  if (format === "xlsx") return (await import("./xlsx/write.ts")).writeXlsx(tables, meter);
  if (format === "html") return (await import("./markup/write.ts")).writeHtml(tables, meter);
  if (format === "md") return (await import("./markup/write.ts")).writeMarkdown(tables, meter);
  if (tables.length > 1) {
    throw new FormatError(`.${format} holds one table. For several, write .xlsx, .html or .md`);
  }
  if (format === "csv" || format === "tsv") {
    return writeCsv(rows, format === "csv" ? "," : "\t", meter);
  }
  if (format === "parquet") {
    return (await import("./parquet/write.ts")).writeParquet(withUniqueNames(rows), meter);
  }
  return (await import("./json/write.ts")).writeJson(
    withUniqueNames(rows),
    format === "jsonl",
    meter,
  );
}

/**
 * Writes tables to a sink. If this fails, what the sink has taken so far is no file.
 * @throws {FormatError} When the format cannot hold the tables.
 */
export async function writeTables(
  tables: readonly Rows[],
  sink: Sink,
  options: WriteOptions,
): Promise<void> {
  const { isGzipped, meter } = options;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const piece of await piecesOf(tables, options)) {
      if (piece.length > 0) yield toBytes(piece);
    }
  }
  for await (const chunk of isGzipped ? deflate(chunks(), { wrapper: "gzip", meter }) : chunks()) {
    await sink(chunk);
  }
}
