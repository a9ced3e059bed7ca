import { quote } from "../../../../src/core/quote.ts";
import { LimitError } from "../../limits.ts";
import { pathOf } from "../../process/files.ts";
import type { Process } from "../../process/process.ts";
import { jq } from "./jq.ts";

/** The largest file among the arguments, or `-` for input that jq has begun to read. */
function inputOf(process: Process): string | undefined {
  const sizeOf = (name: string): number => {
    const node = process.fs.find(pathOf(process, name));
    return node?.kind === "file" ? node.size : 0;
  };
  const [largest] = process.args.filter(sizeOf).sort((a, b) => sizeOf(b) - sizeOf(a));
  return largest ?? (process.stdin.source.position > 0 ? "-" : undefined);
}

function adviceFor(name: string): string {
  const table = `'${name.replaceAll("'", "''")}'`.replace(/["$`\\]/g, "\\$&");
  return ". jq holds a whole document, at about ten times its size. These read an array of any " +
    `size: sql "SELECT ... FROM ${table}", or table ${quote(name)} -o rows.jsonl and then jq ` +
    "without -s, which takes a row at a time";
}

/** The `jq` command. When its input is more than it can hold, it names the commands that stream. */
export async function jqWithAdvice(process: Process): Promise<number> {
  try {
    return await jq(process);
  } catch (error) {
    const isMemory = error instanceof LimitError && /Memory|Total/.test(error.limit);
    const name = isMemory && inputOf(process);
    if (name) error.message += adviceFor(name);
    throw error;
  }
}
