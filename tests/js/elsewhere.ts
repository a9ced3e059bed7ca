// Runs the command in its argument on a host without JSPI, and prints the result as JSON.
import process from "node:process";
import { run } from "../support/sandbox.ts";

delete WebAssembly.Suspending;
console.log(JSON.stringify(await run(process.argv[2])));
