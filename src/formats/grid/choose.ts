import type { Meter } from "../io/meter.ts";
import type { Grid } from "./cells.ts";
import { hasValues, sampleRows } from "./row.ts";

/** A sheet of notes has no more lines than this. */
const NOTE_ROWS = 20;

/** The index of the first grid that is more than a few lines of text, or else that has any cells. */
export async function firstTable(
  grids: readonly (Grid | undefined)[],
  meter: Meter,
): Promise<number> {
  let fallback: number | undefined;
  for (const [index, grid] of grids.entries()) {
    if (!grid) continue;
    if (grid.isTidy) return index;
    const rows = await sampleRows(grid, meter);
    if (rows.length > NOTE_ROWS || rows.some((row) => row.filled > 1 || hasValues(row))) {
      return index;
    }
    if (rows.length > 0) fallback ??= index;
  }
  return fallback ?? 0;
}
