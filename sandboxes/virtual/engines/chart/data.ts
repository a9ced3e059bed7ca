// Hands Vega the data that a spec names. Files go through the table reader.
import { toBytes } from "../../../../src/core/bytes.ts";
import { decodeTextFile } from "../../../../src/core/decode.ts";
import { isRecord } from "../../../../src/core/values.ts";
import {
  describeNote,
  Kind,
  openTables,
  type ReadOptions,
  type Source,
  sourceOf,
  type Table,
  type Vector,
} from "../../../../src/formats/mod.ts";
import type { Context } from "../../command/mod.ts";
import { pdfReader } from "../pdfium/reader.ts";
import type { DataSource, Spec } from "./spec.ts";
import type { CallGuest } from "./vega.ts";

const STEPS_PER_CELL = 60;

/** What loading one spec's data takes. */
interface Job {
  ctx: Context;
  spec: Spec;
  options: ReadOptions;
  call: CallGuest;
}

function cellOf(vector: Vector, row: number): unknown {
  switch (vector.kinds[row]) {
    case Kind.Null:
      return null;
    case Kind.Boolean:
      return vector.numbers[row] === 1;
    case Kind.Integer:
    case Kind.Float:
    case Kind.Decimal:
      // JSON would make null of an infinity.
      return Number.isFinite(vector.numbers[row]) ? vector.numbers[row] : vector.text(row);
    case Kind.Json:
      return JSON.parse(vector.text(row));
    default:
      return vector.text(row);
  }
}

/** Whether a name stands in a text as a whole word, with or without backslashes. */
function mentions(text: string, name: string): boolean {
  const isLetter = (character = ""): boolean => /\w/.test(character);
  for (let at = -1; (at = text.indexOf(name, at + 1)) >= 0;) {
    if (!isLetter(text[at - 1]) && !isLetter(text[at + name.length])) return true;
  }
  return false;
}

/** Sends the columns that the spec mentions. The rest would only take time and memory. */
async function sendTable({ ctx, spec, call }: Job, id: string, table: Table, file: string) {
  const text = spec.words.join("\n").replaceAll("\\", "");
  const names = table.columns.map(({ name }) => name);
  ctx.spend(names.length * text.length / 4);
  const used = names.flatMap((name, i) => mentions(text, name.replaceAll("\\", "")) ? [i] : []);
  await call("addTable", id, names, used.map((i) => names[i]));
  for await (const { length, vectors } of table.scan(used)) {
    if (ctx.spend(length * used.length * STEPS_PER_CELL)) await ctx.pause();
    const columns = vectors.map((vector) =>
      Array.from({ length }, (_, row) => cellOf(vector, row))
    );
    await call("addColumns", id, length, JSON.stringify(columns));
  }
  for (const note of table.notes) {
    if (used.includes(note.column ?? used[0])) ctx.notice(`${file}: ${describeNote(table, note)}`);
  }
}

async function readTable(job: Job, id: string, data: DataSource): Promise<void> {
  const { ctx } = job;
  const { url = "data.values", format: { property, delimiter } = {} } = data;
  const cut = data.url === undefined || ctx.find(url) ? -1 : url.indexOf("#");
  const [name, part] = cut < 0 ? [url, property] : [url.slice(0, cut), url.slice(cut + 1)];
  const source: Source = data.url === undefined
    ? sourceOf(toBytes(data.values as string))
    : await ctx.open(name).ranged();
  const options = { delimiter, ...job.options, keepOffsets: true };
  const readPdf = pdfReader(ctx.process);
  const file = await openTables(source, { ...options, name, meter: ctx, readPdf });
  try {
    for (const gap of file.gaps) ctx.warn(`${name}: ${gap}`);
    await sendTable(job, id, await file.read(part), name);
  } finally {
    file.close();
  }
}

/** Gives every source of data a name in place of its rows, and sends the rows under that name. */
export async function sendData(job: Job): Promise<void> {
  const { ctx, spec: { root, sources }, call } = job;
  const datasets = new Map(Object.entries(isRecord(root.datasets) ? root.datasets : {}));
  const ids = new Map<string, string>();
  delete root.datasets;
  for (const data of sources) {
    if (/^([a-z]+:)?\/\/|^data:/i.test(data.url ?? "")) {
      throw ctx.error(`${data.url}: nothing is fetched. Save the data to a file, and name that`);
    }
    if (data.name !== undefined && Object.keys(data).every((key) => /^(name|format)$/.test(key))) {
      data.values = datasets.get(data.name);
      if (!data.values) throw ctx.error(`no dataset is named "${data.name}". Use {"url": "FILE"}`);
    }
    const { url, values, format: { type, parse } = {} } = data;
    if (type === "topojson" && url !== undefined) {
      data.values = decodeTextFile(await ctx.open(url).readAll()).text;
      delete data.url;
    }
    if (
      type === "topojson" ||
      (url === undefined && typeof values !== "string" && !Array.isArray(values))
    ) {
      continue;
    }
    const key = JSON.stringify([url, values, data.format]);
    if (!ids.has(key)) {
      const id = `input_${ids.size}`;
      ids.set(key, id);
      if (Array.isArray(values)) await call("addRows", id, JSON.stringify(values));
      else await readTable(job, id, data);
    }
    const named = { url: undefined, values: undefined, name: ids.get(key) };
    Object.assign(data, named, { format: parse ? { parse } : undefined });
  }
}
