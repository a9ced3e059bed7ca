// usage: deno run -A --unstable-kv server.ts DATABASE TASK
//
// Runs one task on Deno KV, and prints the reply with the process's peak of resident memory.
import { readFileSync } from "node:fs";
import { createDenoKvStore } from "../../mod.ts";
import { run } from "./job.ts";

const [database, task] = Deno.args;
using kv = await Deno.openKv(database);
const reply = await run(JSON.parse(task), createDenoKvStore(kv));
const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))![1]) * 1024;
console.log(JSON.stringify({ ...reply, peak }));
