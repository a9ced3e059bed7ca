// usage: deno task score [PART_OF_A_GROUP_NAME...]
//
// Prints how many recorded cases Sluice and stock just-bash answer as the real tools did. It runs on
// Bun, because stock's python3 and sqlite3 cannot start on Deno.
import { spawnSync } from "node:child_process";
import process from "node:process";
import { Bash } from "just-bash";
import { bunPath } from "../support/binaries.ts";
import { run } from "../support/sandbox.ts";
import { runtime } from "../support/test.ts";
import { recordedGroups, verdict, workspaceFiles } from "./cases.ts";

const wanted = process.argv.slice(2);
if (runtime !== "bun") {
  const { status } = spawnSync(bunPath(), [import.meta.filename, ...wanted], { stdio: "inherit" });
  process.exit(status ?? 1);
}

function runStock(command: string) {
  const bash = new Bash({
    files: { ...workspaceFiles(), "/tmp/.keep": "" },
    cwd: "/workspace",
    python: true,
    javascript: true,
    defenseInDepth: false,
    executionLimits: { maxExecutionTimeMs: 10_000 },
  });
  return bash.exec(command, { rawScript: true }).catch(() => ({ stdout: "", exitCode: -1 }));
}

const tally = () => ({ match: 0, loud: 0, silent: 0 });
const total = { cases: 0, ours: tally(), stock: tally() };
const row = (name: string, { cases, ours, stock }: typeof total) =>
  console.log(
    `| ${[name, cases, ours.match, ours.silent, stock.match, stock.silent].join(" | ")} |`,
  );

console.log(
  "| Group | Cases | Sluice right | Wrong with exit 0 | Stock right | Wrong with exit 0 |",
);
console.log("| --- | --: | --: | --: | --: | --: |");
for (const [group, cases] of recordedGroups()) {
  if (wanted.length > 0 && !wanted.some((part) => group.includes(part))) continue;
  const counts = { cases: 0, ours: tally(), stock: tally() };
  for (const expected of cases) {
    const ours = verdict(expected, await run(expected.command, { files: workspaceFiles() }));
    const stock = verdict(expected, await runStock(expected.command));
    for (const sum of [counts, total]) {
      sum.cases++;
      sum.ours[ours]++;
      sum.stock[stock]++;
    }
  }
  row(group, counts);
}
row("all", total);
process.exit(0);
