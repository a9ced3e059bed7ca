// Seeded data for the table benchmarks.
import { concat, toBytes } from "../../src/core/bytes.ts";
import { seeded } from "../../tests/support/random.ts";

const { int, pick, next } = seeded(1);
const letter = () => String.fromCharCode(int(65, 90));
const AIRPORTS = Array.from({ length: 230 }, () => letter() + letter() + letter());

const timeAt = (minutes: number) =>
  new Date(Date.UTC(2001, 0, 1, 0, minutes)).toISOString().slice(0, 19).replace("T", " ");

function csvOf(header: string, rows: number, row: (index: number) => string): Uint8Array {
  const chunks = [toBytes(`${header}\n`)];
  for (let first = 0; first < rows; first += 10_000) {
    const length = Math.min(10_000, rows - first);
    chunks.push(toBytes(Array.from({ length }, (_, i) => `${row(first + i)}\n`).join("")));
  }
  return concat(chunks);
}

/** 36 bytes a row. */
export function flights(rows: number): Uint8Array {
  return csvOf("date,delay,distance,origin,destination", rows, (index) => {
    const delay = Math.trunc(-25 * Math.log(1 - next()) - 18);
    return [timeAt(index / 12), delay, int(60, 2700), pick(AIRPORTS), pick(AIRPORTS)].join();
  });
}

/** A million cells. */
export function orders(): Uint8Array {
  return csvOf("id,day,customer,price,paid,port,qty,grams,share,zip", 100_000, (index) =>
    [
      index,
      timeAt(1440 * int(0, 999)).slice(0, 10),
      `Customer ${int(1, 20_000)}`,
      (500 * next()).toFixed(2),
      next() < 0.5,
      pick(AIRPORTS),
      int(1, 9),
      int(1, 99_999),
      next().toFixed(4),
      `0${int(1000, 9999)}`,
    ].join());
}
