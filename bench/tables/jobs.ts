// The work that is measured, the same on every runtime, under a sandbox's real budget.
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
  #turnStart = performance.now();
  /** The most milliseconds between two pauses. */
  longestTurn = 0;

  spend(steps: number): boolean {
    return this.#budget.spend(steps);
  }

  async pause(): Promise<void> {
    this.longestTurn = Math.max(this.longestTurn, performance.now() - this.#turnStart);
    await this.#budget.pause();
    this.#turnStart = performance.now();
  }

  reserve(): void {}
}

export async function describe(source: Source, name: string, meter: Meter): Promise<Table> {
  return (await openTables(source, { name, meter })).read();
}

/** Scans the named columns, or all, and gives the sum of the first. */
export async function sum(table: Table, names?: string[]): Promise<number> {
  const columns = names?.map((name) => table.columns.findIndex((column) => column.name === name));
  let total = 0;
  for await (const { length, vectors: [{ numbers }] } of table.scan(columns)) {
    for (let row = 0; row < length; row++) total += numbers[row];
  }
  return total;
}

export async function write(table: Table, format: Format, meter: Meter): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  await writeTables([table], (chunk) => void chunks.push(chunk), { format, meter });
  return concat(chunks);
}
