// hyparquet-writer's own loop encodes a whole row group at once. This one pauses after each column.
import type { SchemaElement } from "hyparquet-writer";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writeColumn } from "hyparquet-writer/src/column.js";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { toBytes } from "../../core/bytes.ts";
import { FormatError } from "../io/errors.ts";
import { charge, type Meter, Reservation } from "../io/meter.ts";
import type { Rows } from "../table/types.ts";
import { hasBytes, Kind } from "../table/vector.ts";
import { SpellingWriter } from "./spellings.ts";
import { Needs, type Storage } from "./storage.ts";

type RowGroup = Parameters<typeof writeMetadata>[1]["row_groups"][number];
type ColumnChunk = RowGroup["columns"][number];

const MAGIC = toBytes("PAR1");
/** A row group ends at one of these, so that memory stays small and a column takes one short turn. */
const GROUP = { rows: 12_000, bytes: 16 << 20, columnBytes: 2 << 20 };
/** What a value takes while it waits for its group to end, and what a chunk's metadata takes. */
const [VALUE_BYTES, CHUNK_BYTES] = [40, 1000];
const [STEPS_PER_CELL, STEPS_PER_CHUNK] = [150, 20_000];

/** The cells of a column in the row group that is being filled. */
class Pending {
  readonly values: unknown[] = [];
  readonly spellings = new SpellingWriter();
  bytes = 0;
}

async function chooseStorage(rows: Rows, meter: Meter): Promise<Storage[]> {
  const needs = rows.columns.map(() => new Needs());
  for await (const { length, vectors } of rows.scan()) {
    for (const [column, vector] of vectors.entries()) {
      needs[column].add(vector, length);
      if (meter.spend(STEPS_PER_CELL * length / 2)) await meter.pause();
    }
  }
  return needs.map((one, column) => one.choose(rows.columns[column].type));
}

function writeChunk(
  writer: ByteWriter,
  [root, given]: SchemaElement[],
  pending: Pending,
): ColumnChunk {
  const { values, spellings } = pending;
  // The library would stringify JSON that is text already.
  const element: SchemaElement = given.converted_type === "JSON"
    ? { ...given, converted_type: "UTF8" }
    : given;
  const { chunk } = writeColumn({
    writer,
    column: {
      columnName: element.name,
      element,
      schemaPath: [root, element],
      codec: "SNAPPY",
      compressors: { SNAPPY: snappyCompress },
      stats: element === given,
      pageSize: 1 << 20,
      columnIndex: false,
      offsetIndex: false,
    },
    pageData: {
      values,
      definitionLevels: values.map((value) => Number(value !== null)),
      repetitionLevels: [],
      maxDefinitionLevel: 1,
    },
  });
  chunk.meta_data!.key_value_metadata = spellings.toMetadata();
  return chunk;
}

export async function* writeParquet(rows: Rows, meter: Meter): AsyncGenerator<Uint8Array> {
  if (rows.columns.length === 0) {
    throw new FormatError("Parquet cannot hold a table with no columns");
  }
  const storages = await chooseStorage(rows, meter);
  const root: SchemaElement = { name: "root", num_children: storages.length };
  const elements = storages.map(({ element }, column): SchemaElement => (
    { ...element, name: rows.columns[column].name, repetition_type: "OPTIONAL" }
  ));
  const writer = new ByteWriter();
  const groups: RowGroup[] = [];
  const memory = new Reservation(meter);
  let pending = storages.map(() => new Pending());

  function written(): Uint8Array {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  }

  async function* endGroup(): AsyncGenerator<Uint8Array> {
    const [columns, count] = [[] as ColumnChunk[], pending[0].values.length];
    if (count === 0) return;
    for (const [index, column] of pending.entries()) {
      columns.push(writeChunk(writer, [root, elements[index]], column));
      await charge(meter, STEPS_PER_CHUNK + STEPS_PER_CELL * count + column.bytes);
      yield written();
    }
    const size = columns.reduce(
      (sum, { meta_data }) => sum + meta_data!.total_uncompressed_size,
      0n,
    );
    groups.push({ columns, num_rows: BigInt(count), total_byte_size: size });
    pending = storages.map(() => new Pending());
  }

  try {
    writer.appendBytes(MAGIC);
    for await (const { length, vectors } of rows.scan()) {
      for (const [index, vector] of vectors.entries()) {
        const [column, { encode }] = [pending[index], storages[index]];
        for (let row = 0; row < length; row++) {
          const kind = vector.kinds[row];
          if (kind === Kind.Null) column.spellings.add();
          column.values.push(kind === Kind.Null ? null : encode(vector, row, column.spellings));
          column.bytes += VALUE_BYTES +
            (hasBytes(kind) ? vector.ends[row] - vector.starts[row] : 0);
        }
        if (meter.spend(STEPS_PER_CELL * length)) await meter.pause();
      }
      const bytes = pending.reduce((sum, column) => sum + column.bytes, 0);
      memory.resize(bytes + CHUNK_BYTES * groups.length * storages.length);
      const isFull = pending[0].values.length >= GROUP.rows || bytes >= GROUP.bytes ||
        pending.some((column) => column.bytes >= GROUP.columnBytes);
      if (isFull) yield* endGroup();
    }
    yield* endGroup();
    writeMetadata(writer, {
      version: 2,
      created_by: "Sluice",
      schema: [root, ...elements],
      num_rows: groups.reduce((sum, group) => sum + group.num_rows, 0n),
      row_groups: groups,
      metadata_length: 0,
    });
    writer.appendBytes(MAGIC);
    yield written();
  } finally {
    memory.release();
  }
}
