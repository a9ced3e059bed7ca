import { ByteBuffer } from "../io/byte_buffer.ts";
import { charge, type Meter } from "../io/meter.ts";
import type { Batch, Rows } from "../table/types.ts";
import { hasBytes, Kind, Vector } from "../table/vector.ts";
import { DELIMITERS } from "./dialect.ts";

const [LF, SPACE, QUOTE] = [0x0a, 0x20, 0x22];
const STEPS_PER_CELL = 15;

/** Writes a header and LF line ends. NULL is an empty field, and empty text is `""`. */
export async function* writeCsv(
  rows: Rows,
  delimiter: string,
  meter: Meter,
): AsyncGenerator<Uint8Array> {
  const { columns } = rows;
  if (columns.length === 0) return;
  // With one column there is no delimiter to see, so no character may pass for one.
  const special = new Uint8Array(256);
  for (const character of [...'"\r\n', ...columns.length > 1 ? [delimiter] : DELIMITERS]) {
    special[character.charCodeAt(0)] = 1;
  }
  const output = new ByteBuffer();

  function writeText(bytes: Uint8Array, start: number, end: number): void {
    let at = start;
    while (at < end && special[bytes[at]] === 0) at++;
    if (at === end && end > start && bytes[start] !== SPACE && bytes[end - 1] !== SPACE) {
      return output.copy(bytes, start, end);
    }
    output.push(QUOTE);
    for (at = start; at < end; at++) {
      if (bytes[at] === QUOTE) output.push(QUOTE);
      output.push(bytes[at]);
    }
    output.push(QUOTE);
  }

  function writeBatch({ length, vectors }: Batch): Uint8Array {
    const separator = delimiter.charCodeAt(0);
    for (let row = 0; row < length; row++) {
      for (let column = 0; column < vectors.length; column++) {
        const vector = vectors[column];
        const kind = vector.kinds[row];
        if (hasBytes(kind)) writeText(vector.bytes, vector.starts[row], vector.ends[row]);
        else if (kind !== Kind.Null) output.write(vector.text(row));
        output.push(column < vectors.length - 1 ? separator : LF);
      }
    }
    return output.take();
  }

  let header: Uint8Array | undefined = writeBatch({
    length: 1,
    vectors: columns.map(({ name }) => {
      const vector = new Vector().reset(1);
      vector.setText(0, Kind.Text, name);
      return vector;
    }),
  });
  // The header waits for the first rows, so that a scan that fails at once leaves no output.
  for await (const batch of rows.scan()) {
    if (header) yield header;
    header = undefined;
    const bytes = writeBatch(batch);
    await charge(meter, bytes.length + STEPS_PER_CELL * batch.length * columns.length);
    yield bytes;
  }
  if (header) yield header;
}
