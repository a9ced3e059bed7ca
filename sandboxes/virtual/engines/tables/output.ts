import { type Format, formatOfName, type Rows, writeTables } from "../../../../src/formats/mod.ts";
import type { TableContext } from "./options.ts";

/** Where a command's tables go. Without a path, that is standard output. */
export interface Target {
  path?: string;
  format: Format;
  isGzipped?: boolean;
}

export function targetOf(ctx: TableContext): Target {
  const path = ctx.options.get("output");
  if (path === undefined || path === "-") return { format: "csv" };
  const { format = path.startsWith("/dev/") ? "csv" : undefined, isGzipped } = formatOfName(path);
  if (format) return { path, format, isGzipped };
  throw ctx.error(
    `-o ${path}: the name must end in .csv, .tsv, .json, .jsonl, .xlsx, .parquet, .md or .html`,
  );
}

/** A file that is there already stays whole until all has been written. */
export function writeTo(ctx: TableContext, target: Target, tables: Rows[]): Promise<void> {
  return ctx.printTo(target.path, () => writeTables(tables, ctx.write, { ...target, meter: ctx }));
}
