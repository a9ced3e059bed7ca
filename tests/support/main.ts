// Runs test files in this process, on Deno or Bun. Arguments: the name filter, then the files.
import process from "node:process";
import { pathToFileURL } from "node:url";
import { runFiles } from "./test.ts";

const [filter, ...files] = process.argv.slice(2);
await runFiles(files.map((file) => [file, () => import(pathToFileURL(file).href)]), filter);
process.exit(0);
