// usage: deno task bench:steps [PART_OF_A_COMMAND...]
//
// What the step budget is worth. Each kind of work runs for a while, and its CPU time is scaled up
// to the default budget of Workers. The longest wait of a timer meanwhile shows how well it yields.
import process from "node:process";
import { WORKERS_LIMITS } from "../sandboxes/virtual/limits.ts";
import { createVirtualSandbox } from "../sandboxes/virtual/mod.ts";
import { bigFile, ENDLESS, LONG } from "../tests/limits/runaways.ts";
import { isWanted, row, table } from "./report.ts";

const CPU_SECONDS = 30;
const STEPS = 1e8;
const big = bigFile(100_000);

async function measure(command: string, maxSteps: number) {
  const sandbox = createVirtualSandbox({ files: { big }, limits: { maxSteps } });
  let [lastTick, wait] = [performance.now(), 0];
  const tick = () => wait = Math.max(wait, -lastTick + (lastTick = performance.now()));
  const timer = setInterval(tick, 1);
  const before = process.cpuUsage();
  const { stderr } = await sandbox.exec(`while :; do ${command}; done > /dev/null`, {
    timeout: 10_000,
  });
  const { user, system } = process.cpuUsage(before);
  tick();
  clearInterval(timer);
  const isSpent = stderr.includes("limits.maxSteps");
  return { seconds: (user + system) / 1e6, wait, failure: isSpent ? "" : stderr.slice(-99).trim() };
}

table("Work", `CPU for the whole budget (≤ ${CPU_SECONDS} s)`, "Longest wait of a timer");
for (const [name, command] of [...Object.entries(ENDLESS), ...LONG.map((line) => [line, line])]) {
  if (!isWanted(name)) continue;
  // A first, short run loads and compiles the code.
  await measure(command, STEPS / 5);
  const { seconds, wait, failure } = await measure(command, STEPS);
  const whole = seconds * WORKERS_LIMITS.maxSteps / STEPS;
  const miss = failure || whole > CPU_SECONDS ? `, **missed** ${failure}` : "";
  row(name.replaceAll("|", "\\|"), `${whole.toFixed(0)} s${miss}`, `${wait.toFixed(0)} ms`);
}
