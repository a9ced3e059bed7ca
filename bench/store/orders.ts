// A CSV of any size, made as it is read, and what the job must make of it.
import { createHash } from "node:crypto";

const REGIONS = ["east", "north", "south", "west"];
const HEADER = "id,region,amount,day,customer,note\n";
const ROWS_PER_CHUNK = 1000;

const regionOf = (id: number): string => REGIONS[Math.imul(id, 0x9e3779b1) >>> 30];
const amountOf = (id: number): number => id * 7919 % 1000;

function lineOf(id: number): string {
  const day = `2026-${10 + id % 3}-${10 + id % 19}`;
  const note = `"Order ${id}, packed by line ${id % 17}"`;
  return `${id},${regionOf(id)},${amountOf(id)},${day},Customer ${id * 31 % 99_991},${note}\n`;
}

/** The ids of each chunk's rows, and its text. */
function* chunksOf(bytes: number): Generator<[ids: number[], text: string]> {
  yield [[], HEADER];
  for (let [size, first] = [0, 1]; size < bytes; first += ROWS_PER_CHUNK) {
    const ids = Array.from({ length: ROWS_PER_CHUNK }, (_, i) => first + i);
    const text = ids.map(lineOf).join("");
    size += text.length;
    yield [ids, text];
  }
}

/** What an API would answer. */
export function ordersResponse(bytes: number): Response {
  const [chunks, encoder] = [chunksOf(bytes), new TextEncoder()];
  const body = new ReadableStream({
    pull(controller) {
      const { done, value } = chunks.next();
      if (done) controller.close();
      else controller.enqueue(encoder.encode(value[1]));
    },
  });
  return new Response(body, { headers: { "content-type": "text/csv" } });
}

export interface Results {
  lineCount: number;
  totals: string;
  /** The SHA-256 of the delivered file. */
  copy: string;
}

export function expectedOf(bytes: number): Results {
  const sums = new Map(REGIONS.map((region) => [region, 0]));
  const copy = createHash("sha256").update(HEADER);
  let lineCount = 1;
  for (const [ids] of chunksOf(bytes)) {
    lineCount += ids.length;
    for (const id of ids) sums.set(regionOf(id), sums.get(regionOf(id))! + amountOf(id));
    copy.update(ids.filter((id) => regionOf(id) === "north").map(lineOf).join(""));
  }
  const totals = `region,total\n${[...sums].map((pair) => `${pair}\n`).join("")}`;
  return { lineCount, totals, copy: copy.digest("hex") };
}
