import type { Table } from "../../../src/formats/mod.ts";
import { command, type Program } from "../command/mod.ts";
import { Inputs } from "../engines/tables/inputs.ts";
import { TABLE_OPTIONS } from "../engines/tables/options.ts";
import { targetOf, writeTo } from "../engines/tables/output.ts";

export const table: Program = command({
  summary: "Convert tables, or print one as clean CSV.",
  usage: "[FILE[#PART]]... [-o OUT]",
  options: TABLE_OPTIONS,
  notes: "Reads CSV, TSV, JSON, JSON Lines, xlsx, Parquet, Markdown and HTML, gzipped or not. " +
    "PART is a sheet, a table's number or a JSON path.\nSeveral files become several sheets. " +
    "A glob in quotes is one table, with the rows of all its files.",
}, async (ctx) => {
  const names = ctx.process.piped && ctx.operands.length === 0 ? ["-"] : ctx.required();
  const target = targetOf(ctx);
  if (names.length > 1 && !/^(?:xlsx|html|md)$/.test(target.format)) {
    throw ctx.error(
      "several tables need -o with .xlsx, .html or .md. To make them one, name them with a glob " +
        "in quotes, as in '*.csv' or '{a,b}.csv'",
    );
  }
  const inputs = new Inputs(ctx, names, { preserve: true });
  try {
    const tables: Table[] = [];
    for (const name of names) {
      tables.push(await inputs.read(name));
      inputs.tell(name, tables.at(-1)!);
    }
    await writeTo(ctx, target, tables);
  } catch (error) {
    throw inputs.explain(error);
  }
});
