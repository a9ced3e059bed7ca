// Runs the demos, and works out what they should print.
import { listMilkings } from "../../examples/dairy.ts";
import { ROOT } from "./binaries.ts";
import { assert, assertStringIncludes } from "./test.ts";

export async function deno(...args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT })
    .output();
  assert(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

const litresOf = (rows) => rows.reduce((sum, row) => sum + Math.round(row.litres * 10), 0) / 10;

export function assertReport(output: string, cows: number) {
  for (const [barn, rows] of Map.groupBy(listMilkings(cows), ({ barn }) => barn)) {
    const total = litresOf(rows).toLocaleString("en", { minimumFractionDigits: 1 });
    assertStringIncludes(output, `| ${barn} | ${rows.length / 30} | ${total} |`);
  }
}

export function bestCows(): string {
  const totals = [...Map.groupBy(listMilkings(450), ({ cowId }) => cowId)];
  return totals.map(([id, rows]) => [id, litresOf(rows)]).sort((a, b) => b[1] - a[1]).slice(0, 3)
    .map(([id, litres]) => `- Cow ${id}: ${litres} litres\n`).join("");
}
