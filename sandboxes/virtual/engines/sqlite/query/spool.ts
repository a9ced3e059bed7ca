import { concat } from "../../../../../src/core/bytes.ts";
import { type Batch, Kind, Vector } from "../../../../../src/formats/mod.ts";
import { hasBytes } from "../../../../../src/formats/table/vector.ts";
import type { Process } from "../../../process/process.ts";
import { ScratchFile } from "../../../process/scratch.ts";

const ARRAYS = ["kinds", "numbers", "starts", "ends"] as const;

const bytesOf = (array: Vector[typeof ARRAYS[number]], length: number) =>
  new Uint8Array(array.buffer, 0, length * array.BYTES_PER_ELEMENT);

/** A vector's arrays and its text. Those that no cell needs are empty. */
function piecesOf(vector: Vector, length: number): Uint8Array[] {
  const kinds = vector.kinds.subarray(0, length);
  const last = kinds.findLastIndex(hasBytes);
  const hasNumbers = kinds.some((kind) => kind !== Kind.Null && kind <= Kind.Decimal);
  const needs = { kinds: true, numbers: hasNumbers, starts: last >= 0, ends: last >= 0 };
  return [
    ...ARRAYS.map((name) => bytesOf(vector[name], needs[name] ? length : 0)),
    vector.bytes.subarray(0, vector.ends[last] ?? 0),
  ];
}

/** Lets batches that can be made only once be read again. Their text must be in the rows' order. */
export function spooled(
  batches: AsyncIterable<Batch>,
  process: Process,
): () => AsyncGenerator<Batch> {
  const file = new ScratchFile(process);
  const records: { length: number; sizes: number[][] }[] = [];
  let isWhole = false;

  async function* record(): AsyncGenerator<Batch> {
    for await (const batch of batches) {
      const pieces = batch.vectors.map((vector) => piecesOf(vector, batch.length));
      file.write(concat(pieces.flat()));
      process.memory.reserve(100 * pieces.length);
      records.push({
        length: batch.length,
        sizes: pieces.map((all) => all.map((one) => one.length)),
      });
      yield batch;
    }
    isWhole = true;
  }

  async function* replay(): AsyncGenerator<Batch> {
    const vectors = records[0]?.sizes.map(() => new Vector());
    let offset = 0;
    for (const { length, sizes } of records) {
      const bytes = await file.read(offset, sizes.flat().reduce((sum, size) => sum + size));
      let at = 0;
      const take = (size: number) => bytes.subarray(at, at += size);
      vectors.forEach((vector, column) => {
        vector.reset(length);
        ARRAYS.forEach((name, index) =>
          bytesOf(vector[name], length).set(take(sizes[column][index]))
        );
        vector.bytes = take(sizes[column][ARRAYS.length]);
      });
      offset += bytes.length;
      yield { length, vectors };
    }
  }
  return () => isWhole ? replay() : record();
}
