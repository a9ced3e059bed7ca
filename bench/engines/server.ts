// usage: deno run -A server.ts CSV_FILE ROUNDS COMMAND
//
// The server under measurement: a process that runs one command a few times, each in a new sandbox
// with the default limits, and prints how that ended and its own peak of resident memory.
import { readFileSync } from "node:fs";
import process from "node:process";
import { createBashTools } from "../../mod.ts";
import type { Reply } from "./worker.ts";

const [path, rounds, command] = process.argv.slice(2);

async function run(): Promise<Reply> {
  const { tools, sandbox } = await createBashTools();
  await sandbox.writeBytes("data.csv", readFileSync(path));
  const result = await tools.bash.execute({ command: `f=data.csv; ${command}` });
  if ("error" in result) throw new Error(result.error);
  // `resourceUsage` would count the memory of the process that started this one.
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))![1]) * 1024;
  return { exitCode: result.exitCode, stderr: result.stderr, peak };
}

let reply;
for (let round = 0; round < Number(rounds); round++) reply = await run();
console.log(JSON.stringify(reply));
