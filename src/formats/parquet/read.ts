// A Parquet file describes itself, so only a scan reads its data, and only of the wanted columns.
import {
  type ColumnMetaData,
  type FileMetaData,
  parquetMetadata,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { toLatin1 } from "../../core/bytes.ts";
import { damaged, FormatError, parsing } from "../io/errors.ts";
import { charge, type Meter, Reservation } from "../io/meter.ts";
import { BLOCK_BYTES, BufferedSource, CHUNK_BYTES, type Range, type Source } from "../io/source.ts";
import { uniqueNames } from "../table/names.ts";
import type { Batch, Column, ReadContext, Reader, Table } from "../table/types.ts";
import { CELL_BYTES, Vector } from "../table/vector.ts";
import { type ColumnReader, FlatColumn, NestedColumn } from "./columns.ts";
import { readerOf } from "./encodings.ts";
import { BATCH_ROWS, Leaf, PageReader, rangeOf } from "./pages.ts";

const MAX_FOOTER_BYTES = 16 << 20;
/** What a byte of the footer takes once it is parsed. */
const PARSED_BYTES = 12;
const MAX_BATCH_CELLS = 1 << 16;
/** What all columns together may read ahead. */
const READ_AHEAD_BYTES = 4 * BLOCK_BYTES;

/** A column of the table, and the indexes of its leaves among a row group's chunks. */
interface Field {
  schema: SchemaTree;
  leaves: { leaf: Leaf; index: number }[];
  isFlat: boolean;
}

async function readFooter(source: Source, meter: Meter): Promise<FileMetaData> {
  const tail = new BufferedSource(source, meter, undefined, CHUNK_BYTES);
  const end = await tail.read(Math.max(0, source.size - 8), 8);
  if (toLatin1(end.subarray(4)) !== "PAR1") throw damaged("it has no footer, as if it was cut off");
  const length = readerOf(end).view.getUint32(0, true) + 8;
  if (length > MAX_FOOTER_BYTES && length < source.size) {
    throw new FormatError("the Parquet footer is larger than the limit of 16 MiB");
  }
  const footer = await tail.read(source.size - length, length);
  meter.reserve(PARSED_BYTES * length);
  await charge(meter, 20 * length);
  const metadata = parsing(() => parquetMetadata(footer, { geoparquet: false }));
  tail.release();
  return metadata;
}

function fieldsOf(root: SchemaTree): Field[] {
  let index = 0;
  const leavesOf = (path: SchemaTree[]): Field["leaves"] => {
    const { children } = path.at(-1)!;
    if (children.length === 0) return [{ leaf: new Leaf(path), index: index++ }];
    return children.flatMap((child) => leavesOf([...path, child]));
  };
  return root.children.map((schema) => ({
    schema,
    leaves: leavesOf([root, schema]),
    isFlat: schema.children.length === 0 && schema.element.repetition_type !== "REPEATED",
  }));
}

function chunkOf({ columns }: RowGroup, index: number): ColumnMetaData {
  const { meta_data: chunk, file_path: path, crypto_metadata: key } = columns[index] ?? {};
  if (key || (columns[index] && !chunk)) throw new FormatError("the Parquet file is encrypted");
  if (path) throw new FormatError(`its data is in other files, such as ${path}`);
  const numbers = [chunk?.num_values, chunk?.total_compressed_size, chunk?.total_uncompressed_size];
  if (!chunk || numbers.some((n) => typeof n !== "bigint")) throw damaged("a column is missing");
  return chunk;
}

function describe(
  { leaves: [{ leaf, index }], isFlat }: Field,
  groups: RowGroup[],
): Omit<Column, "name"> {
  if (!isFlat) return { type: "json" };
  const statistics = groups.map((group) => chunkOf(group, index).statistics);
  const isBig = (bound: unknown) =>
    typeof bound === "bigint" && !Number.isSafeInteger(Number(bound));
  const hasBig = statistics.some((one) => isBig(one?.min_value) || isBig(one?.max_value));
  const nulls = statistics.reduce((sum, one) => sum + Number(one?.null_count), 0);
  const { type } = leaf.decoder;
  return {
    type: type === "integer" && hasBig ? "bigint" : type,
    nulls: leaf.maxDefinition === 0 ? 0 : Number.isNaN(nulls) ? undefined : nulls,
  };
}

/** A source for each chunk. Small chunks that lie close together share one read. */
function sourcesOf(
  chunks: ColumnMetaData[],
  source: Source,
  meter: Meter,
): Map<ColumnMetaData, Source> {
  const share = Math.max(CHUNK_BYTES, Math.min(BLOCK_BYTES, READ_AHEAD_BYTES / chunks.length));
  const runs: (Range & { chunks: ColumnMetaData[] })[] = [];
  for (const chunk of chunks.toSorted((a, b) => rangeOf(a).start - rangeOf(b).start)) {
    const [{ start, end }, run] = [rangeOf(chunk), runs.at(-1)];
    const joins = run && start - run.end < CHUNK_BYTES &&
      end - run.start <= Math.min(BLOCK_BYTES, share * (run.chunks.length + 1));
    if (joins) [run.end] = [Math.max(run.end, end), run.chunks.push(chunk)];
    else runs.push({ start, end, chunks: [chunk] });
  }
  return new Map(runs.flatMap((run) => {
    const block = run.chunks.length > 1 ? BLOCK_BYTES : Math.floor(share);
    const buffered = new BufferedSource(source, meter, run, block);
    return run.chunks.map((chunk) => [chunk, buffered] as const);
  }));
}

async function* scanGroup(
  group: RowGroup,
  { fields, vectors, source, meter }: {
    fields: Field[];
    vectors: Vector[];
    source: Source;
    meter: Meter;
  },
): AsyncGenerator<Batch> {
  const chunks = fields.flatMap(({ leaves }) => leaves.map(({ index }) => chunkOf(group, index)));
  const sources = sourcesOf(chunks, source, meter);
  const readers = fields.map(({ schema, leaves, isFlat }): ColumnReader => {
    const pages = leaves.map(({ leaf, index }) => {
      const chunk = chunkOf(group, index);
      return new PageReader(leaf, chunk, sources.get(chunk)!, meter);
    });
    return isFlat ? new FlatColumn(pages[0], meter) : new NestedColumn(schema, pages, meter);
  });
  const most = Math.min(BATCH_ROWS, Math.ceil(MAX_BATCH_CELLS / (fields.length + 1)));
  meter.reserve(4 * CELL_BYTES * most * fields.length);
  for (let left = Number(group.num_rows); left > 0;) {
    let length = Math.min(left, most);
    for (const reader of readers) length = Math.min(length, await reader.ready());
    for (const [index, reader] of readers.entries()) await reader.fill(vectors[index], length);
    await charge(meter, length);
    yield { length, vectors };
    left -= length;
  }
}

export async function openParquet(file: Source, { meter }: ReadContext): Promise<Reader> {
  const metadata = await readFooter(file, meter);
  const { row_groups: groups } = metadata;
  const rowCount = groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  if (rowCount !== Number(metadata.num_rows) || groups.some((group) => group.num_rows < 0)) {
    throw damaged("its row counts differ");
  }
  const all = parsing(() => fieldsOf(parquetSchema(metadata)));
  const { names, notes } = parsing(() => uniqueNames(all.map(({ schema }) => schema.element.name)));
  const columns = all.map((field, index) => ({ name: names[index], ...describe(field, groups) }));
  // With small row groups, reading each column alone would take too many requests.
  const source = file.size < groups.length * 4 * CHUNK_BYTES
    ? new BufferedSource(file, meter)
    : file;

  const table: Table = {
    columns,
    rowCount,
    notes: notes.map((text) => ({ text })),
    doubts: all.flatMap(({ schema }, column) =>
      hasVariant(schema)
        ? [{ column, text: "Parquet's VARIANT cannot be read. Save it as JSON" }]
        : []
    ),
    async *scan(wanted) {
      const fields = wanted?.map((index) => all[index]) ?? all;
      const vectors = fields.map(() => new Vector());
      for (const group of groups) {
        const memory = new Reservation(meter);
        try {
          yield* scanGroup(group, { fields, vectors, source, meter: memory });
        } finally {
          memory.release();
        }
      }
    },
  };
  return { format: "parquet", parts: [{ name: "" }], read: () => Promise.resolve(table) };
}

function hasVariant({ element, children }: SchemaTree): boolean {
  return element.logical_type?.type === "VARIANT" || children.some(hasVariant);
}
