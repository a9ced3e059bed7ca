// The files that a query names, and the query as it runs on them.
import type { Batch, Table } from "../../../../../src/formats/mod.ts";
import { stemOf } from "../../tables/inputs.ts";
import type { TableContext } from "../../tables/options.ts";
import type { Checked } from "./checks/checker.ts";
import { Folding } from "./checks/folding.ts";
import { type FileTable, QueryChecker } from "./checks/query.ts";
import type { Field } from "./checks/types.ts";
import { FileColumn } from "./column.ts";
import type { Feed } from "./feeds.ts";
import { fold } from "./fold.ts";
import type { Parsed } from "./syntax/parser.ts";
import { traitsOf } from "./traits.ts";

/** With fewer rows, folding them saves nothing. */
const FOLDED_ROWS = 1000;
/** With any of these, a query can tell apart rows whose cells are the same. */
const SEES_ROWS = /^(?:random|randomblob|rowid|oid|_rowid_)$/i;

export class QueryFile implements FileTable {
  readonly names: readonly string[];
  readonly fields: readonly Field[];
  /** Those that the query uses, by their index in the table. SQLite gets no other. */
  readonly columns = new Map<number, FileColumn>();
  /** How often the last check met each field. */
  readonly uses = new Map<Field, number>();

  constructor(readonly id: string, readonly name: string, readonly table: Table) {
    this.names = [name, table.name ?? "", stemOf(name.replace(/#.*/s, ""))];
    this.fields = table.columns.map(({ name }) => ({ name, type: { kind: "null" } }));
  }

  readonly use = (field: Field): void => void this.uses.set(field, (this.uses.get(field) ?? 0) + 1);

  /** Gives the fields that are used their types. */
  async study(ctx: TableContext): Promise<void> {
    const { table, fields } = this;
    const indexes = [...fields.keys()].filter((index) => this.uses.has(fields[index]));
    const traits = await traitsOf(table, indexes, ctx);
    indexes.forEach((index, at) => {
      const column = new FileColumn(table.columns[index], traits[at], ctx);
      this.columns.set(index, column);
      fields[index].type = column.type;
    });
  }

  feed(): Feed {
    const { id: name, table, table: { rowCount } } = this;
    const indexes = [...this.columns.keys()];
    const scan = (wanted: readonly number[]) => table.scan(wanted.map((at) => indexes[at]));
    return { name, rowCount, columns: [...this.columns.values()], scan, waits: true };
  }

  foldedFeed({ folds, spared }: Folding, ctx: TableContext): Feed {
    const { table, fields } = this;
    const keys = [...this.columns]
      .filter(([index, column]) => this.uses.get(fields[index])! > (spared.get(column) ?? 0));
    const measures = folds.map(({ name, figure, origin }) => {
      const [index, column] = [...this.columns].find(([, one]) => one === origin) ?? [];
      return { name, figure, index, isWhole: figure === "count" || column!.storage === "INTEGER" };
    });
    const columns = [
      ...keys.map(([, column]) => column),
      ...measures.map(({ name, isWhole }) =>
        new FileColumn({ name, type: isWhole ? "integer" : "float" }, {}, ctx)
      ),
    ];
    async function* scan(wanted: readonly number[]): AsyncGenerator<Batch> {
      for await (
        const { length, vectors } of fold(
          table,
          keys.map(([index]) => index),
          measures,
          ctx,
        )
      ) {
        yield { length, vectors: wanted.map((at) => vectors[at]) };
      }
    }
    return { ...this.feed(), columns, scan };
  }
}

/** The largest file, if the query names it just once. */
function foldable(
  { files: nodes, tokens }: Parsed,
  files: readonly QueryFile[],
): QueryFile | undefined {
  const [file] = files.toSorted((a, b) => b.table.rowCount - a.table.rowCount);
  if (!(file?.table.rowCount >= FOLDED_ROWS) || tokens.some(({ text }) => SEES_ROWS.test(text))) {
    return undefined;
  }
  return nodes.filter(({ name }) => name === file.name).length === 1 ? file : undefined;
}

/** Checks the query to learn which columns it uses, and again when their types are known. */
export async function bind(
  parsed: Parsed,
  files: readonly QueryFile[],
  ctx: TableContext,
): Promise<Checked & { feeds: Feed[] }> {
  const byNode = new Map(
    parsed.files.map((node) => [node, files.find(({ name }) => name === node.name)!]),
  );
  function check(folding?: Folding) {
    for (const file of files) file.uses.clear();
    const checker = new QueryChecker(parsed, byNode, ctx.process.budget, folding);
    return { ...checker.query(parsed.query), warnings: checker.warnings };
  }
  check();
  for (const file of files) await file.study(ctx);

  const largest = foldable(parsed, files);
  const node = parsed.files.find(({ name }) => name === largest?.name);
  const folding = node && new Folding(node, [...largest!.columns.values()]);
  let checked = check(folding);
  if (folding && !folding.isPossible) checked = check();
  for (const warning of checked.warnings) ctx.warn(warning);
  const feeds = files.map((file) =>
    file === largest && folding!.isPossible ? file.foldedFeed(folding!, ctx) : file.feed()
  );
  return { ...checked, feeds };
}
