// Makes a typed table of a grid. One pass describes it, and each scan is another.
import { grown } from "../io/byte_buffer.ts";
import { charge, Reservation } from "../io/meter.ts";
import { uniqueNames } from "../table/names.ts";
import type { Batch, Column, Note, ReadContext, Table } from "../table/types.ts";
import { CELL_BYTES, Vector } from "../table/vector.ts";
import { cachedParser } from "../values/local.ts";
import type { Grid } from "./cells.ts";
import { fillVector, type Selection } from "./convert.ts";
import { findLayout, type Layout } from "./layout.ts";
import { type Plan, Planner } from "./plan.ts";
import { Survey } from "./survey.ts";

const STEPS_PER_COLUMN = 5000;
/** Bounds a batch of sparse rows, which have far fewer cells in the file than in the table. */
const MAX_BATCH_CELLS = 1 << 16;
/** Even if each cell is written anew, a column of so many is a short turn. */
const MAX_BATCH_ROWS = 4096;

const NAMED: Layout = {
  header: "certain",
  line: 0,
  firstLine: 0,
  names: [],
  headerRows: [],
  forms: [],
  words: [],
  notes: [],
  doubts: [],
};

/** All that the first pass finds. */
interface Description extends Omit<Table, "scan"> {
  plans: Plan[];
  /** The grid's column that is the table's first. */
  left: number;
  /** Which of the grid's rows are data. */
  body: Pick<Layout, "firstLine"> & Pick<Survey, "lastLine" | "skipped" | "keepsBlankRows">;
}

/** `key` tells the grid from any other that the same file can give. */
export async function tableOf(grid: Grid, context: ReadContext, key: string): Promise<Table> {
  const description = await context.recall(key, () => describe(grid, context));
  const { columns, rowCount, notes, doubts, layout } = description;
  return {
    columns,
    rowCount,
    notes,
    doubts,
    layout,
    scan: (wanted) => scan(grid, description, context, [...wanted ?? columns.keys()]),
  };
}

async function describe(grid: Grid, context: ReadContext): Promise<Description> {
  const { meter, options } = context;
  const layout = grid.names ? NAMED : await findLayout(grid, context);
  const survey = new Survey(grid, layout, context);
  await survey.run();
  const { profiles, rowCount, skipped, lastLine, keepsBlankRows } = survey;

  // Columns with no name and no cells, at either side, are only the table's margins.
  const given = profiles.map((_, column) => (grid.names ?? layout.names)[column] ?? "");
  const isUsed = (name: string, column: number) =>
    name !== "" || profiles[column].filled + profiles[column].errors > 0;
  const left = grid.isTidy ? 0 : Math.max(0, given.findIndex(isUsed));
  const right = grid.isTidy ? given.length : given.findLastIndex(isUsed) + 1;
  const { names, notes: renamed } = uniqueNames(given.slice(left, right));

  const planner = new Planner(grid, options, profiles);
  const plans: Plan[] = [];
  const columns: Column[] = [];
  for (const [index, name] of names.entries()) {
    const { filled, gaps } = profiles[left + index];
    const { type, mostly, places } = plans[index] = planner.plan(name, profiles[left + index]);
    const keepsGaps = type === "text" || type === "mixed";
    const nulls = rowCount - filled + (keepsGaps ? 0 : gaps);
    columns.push({ name, type, nulls, ...mostly && { mostly }, ...places && { places } });
    await charge(meter, STEPS_PER_COLUMN);
  }

  const own = grid.findings?.() ?? {};
  const general = (texts: string[]): Note[] => texts.map((text) => ({ text }));
  const byColumn = (textsOf: (plan: Plan) => string[]): Note[] =>
    plans.flatMap((plan, column) => textsOf(plan).map((text) => ({ text, column })));
  const { header, line } = layout;
  return {
    columns,
    rowCount,
    notes: [
      ...layout.notes,
      ...general(renamed),
      ...survey.notes,
      ...general(own.notes ?? []),
      ...(own.losses ?? []).map(({ column, text }) =>
        column >= left && column < right ? { text, column: column - left, isLoss: true } : { text }
      ),
      ...byColumn(({ notes }) => notes),
    ],
    doubts: [
      ...general([...own.doubts ?? [], ...layout.doubts, ...survey.doubts]),
      ...byColumn(({ doubt }) => doubt ? [doubt] : []),
    ],
    layout: grid.names
      ? undefined
      : { header, line, delimiter: grid.delimiter, quotes: own.quotes },
    plans,
    left,
    body: { firstLine: layout.firstLine, lastLine, skipped, keepsBlankRows },
  };
}

async function* scan(
  grid: Grid,
  { plans, left, body }: Description,
  { meter, options }: ReadContext,
  wanted: readonly number[],
): AsyncGenerator<Batch> {
  const { firstLine, lastLine, skipped, keepsBlankRows } = body;
  const vectors = wanted.map(() => new Vector());
  const parse = cachedParser(meter);
  const conversions = wanted.map((index) => ({
    column: left + index,
    plan: plans[index],
    raw: options.raw,
    parse,
  }));
  const memory = new Reservation(meter);
  const most = Math.min(MAX_BATCH_ROWS, Math.ceil(MAX_BATCH_CELLS / (wanted.length + 1)));
  let rows: Int32Array = new Int32Array(16);
  let next = 0;
  try {
    for await (const cells of grid.rows()) {
      const { lines, offsets } = cells;
      if (rows.length < cells.rows) rows = grown(rows, cells.rows);
      for (let row = 0; row < cells.rows;) {
        const selection: Selection = { cells, rows, length: 0 };
        for (; row < cells.rows && selection.length < most; row++) {
          if (lines[row] < firstLine || lines[row] > lastLine) continue;
          const end = offsets[row + 1];
          if (lines[row] === skipped[next]) next++;
          else if (keepsBlankRows || cells.nextFilled(offsets[row], end) < end) {
            rows[selection.length++] = row;
          }
        }
        const { length } = selection;
        if (length === 0) continue;
        memory.resize(2 * CELL_BYTES * (length + 20) * wanted.length);
        for (const [index, conversion] of conversions.entries()) {
          if (meter.spend(fillVector(vectors[index], selection, conversion))) await meter.pause();
        }
        yield { length, vectors };
      }
      if (lines[cells.rows - 1] >= lastLine) return;
    }
  } finally {
    memory.release();
  }
}
