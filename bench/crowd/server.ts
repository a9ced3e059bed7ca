// usage: deno run -A --unstable-kv server.ts DATABASE USERS
//
// Runs all turns at once on Deno KV, and prints their results with the peak of resident memory.
import { readFileSync } from "node:fs";
import { createDenoKvStore } from "../../mod.ts";
import { run } from "./job.ts";

const [database, length] = Deno.args;
using kv = await Deno.openKv(database);
const store = createDenoKvStore(kv);
const results = await Promise.all(Array.from({ length: +length }, (_, user) => run(user, store)));
const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))![1]) * 1024;
console.log(JSON.stringify({ results, peak }));
