// The jobs whose memory is measured in workerd.
import { concat } from "../../src/core/bytes.ts";
import { type Source, sourceOf, writeTables } from "../../src/formats/mod.ts";
import { flights, orders } from "./data.ts";
import { type BudgetMeter, describe, sum, write } from "./jobs.ts";

/** A file of about 500 MB that is made as it is read, as if it came from a store. */
function largeCsv(): Source {
  const csv = flights(30_000);
  const header = csv.subarray(0, csv.indexOf(10) + 1);
  const rows = csv.subarray(header.length);
  function read(offset: number, length: number): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    for (let at = offset; at < offset + length; at += parts.at(-1)!.length) {
      const rest = at < header.length
        ? header.subarray(at)
        : rows.subarray((at - header.length) % rows.length);
      parts.push(rest.subarray(0, offset + length - at));
    }
    return Promise.resolve(concat(parts));
  }
  return { size: header.length + rows.length * Math.ceil(500e6 / rows.length), read };
}

export const WORKER_JOBS = {
  async "1 million xlsx cells, written and read"(meter: BudgetMeter): Promise<void> {
    const book = await write(await describe(sourceOf(orders()), "t.csv", meter), "xlsx", meter);
    await sum(await describe(sourceOf(book), "t.xlsx", meter));
  },
  async "1 million Parquet cells, written and read"(meter: BudgetMeter): Promise<void> {
    const file = await write(await describe(sourceOf(orders()), "t.csv", meter), "parquet", meter);
    await sum(await describe(sourceOf(file), "t.parquet", meter));
  },
  async "500 MB of CSV, described and copied"(meter: BudgetMeter): Promise<void> {
    await writeTables([await describe(largeCsv(), "t.csv", meter)], () => {}, {
      format: "csv",
      meter,
    });
  },
};
