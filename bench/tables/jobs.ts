// The work that is measured in workerd, under a sandbox's real budget.
import { SERVER_LIMITS } from "../../sandboxes/virtual/limits.ts";
import { Budget } from "../../sandboxes/virtual/process/budget.ts";
import { concat } from "../../src/core/bytes.ts";
import {
  type Format,
  type Meter,
  openTables,
  type Source,
  type Table,
  writeTables,
} from "../../src/formats/mod.ts";

export class BudgetMeter implements Meter {
  readonly #budget = new Budget(SERVER_LIMITS);

  spend(steps: number): boolean {
    return this.#budget.spend(steps);
  }

  pause(): Promise<void> {
    return this.#budget.pause();
  }

  reserve(): void {}
}

export async function describe(source: Source, name: string, meter: Meter): Promise<Table> {
  return (await openTables(source, { name, meter })).read();
}

/** Scans all columns, and gives the sum of the first. */
export async function sum(table: Table): Promise<number> {
  let total = 0;
  for await (const { length, vectors: [{ numbers }] } of table.scan()) {
    for (let row = 0; row < length; row++) total += numbers[row];
  }
  return total;
}

export async function write(table: Table, format: Format, meter: Meter): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  await writeTables([table], (chunk) => void chunks.push(chunk), { format, meter });
  return concat(chunks);
}
