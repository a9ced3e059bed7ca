import type { Program } from "../../process/process.ts";
import type { Job } from "./common/job.ts";
import { skipLines } from "./common/lines.ts";
import { textTool } from "./common/tool.ts";
import { parseSize } from "./common/values.ts";

const SPEC = {
  options: {
    lines: "n lines =",
    bytes: "c bytes =",
    quiet: "q quiet silent",
    verbose: "v verbose",
    zero: "z zero-terminated",
  },
  bareNumber: "-n",
  unreadable: (name: string) => `cannot open '${name}' for reading`,
};

/** How much GNU head reads at a time. */
const BUFFER = 8192;

/** The offsets that lie a number of lines or bytes from each end. */
interface Ruler {
  fromStart(count: number): number;
  fromEnd(count: number): number;
}

function byteRuler({ length }: Uint8Array): Ruler {
  return {
    fromStart: (count) => Math.min(count, length),
    fromEnd: (count) => Math.max(length - count, 0),
  };
}

function lineRuler(bytes: Uint8Array, separator: number): Ruler {
  return {
    fromStart: (count) => skipLines(bytes, count, separator),
    fromEnd(count) {
      let at = bytes.length;
      for (; count > 0 && at > 0; count--) {
        at = at < 2 ? 0 : bytes.lastIndexOf(separator, at - 2) + 1;
      }
      return at;
    },
  };
}

async function printParts(
  job: Job<keyof typeof SPEC.options>,
  part: (ruler: Ruler, sign: string, count: number) => [number, number],
): Promise<void> {
  const { options, process } = job;
  const unit = job.lastOf("lines", "bytes") ?? "lines";
  const amount = options.get(unit) ?? "10";
  const count = parseSize(amount.replace(/^-/, ""), `number of ${unit}`);
  const names = options.operands.length > 0 ? options.operands : ["-"];
  const titles = job.lastOf("quiet", "verbose") ?? (names.length > 1 ? "verbose" : "quiet");
  let gap = "";
  for (const name of names) {
    const bytes = name === "-" ? process.stdin.peek() : job.tryRead(name);
    if (!bytes) continue;
    const title = name === "-" ? "standard input" : job.text(name);
    if (titles === "verbose") job.print(`${gap}==> ${title} <==\n`);
    gap = "\n";
    const ruler = unit === "bytes" ? byteRuler(bytes) : lineRuler(bytes, job.separatorByte);
    const [start, end] = part(ruler, amount[0], count);
    if (name === "-") {
      // What follows stays for the next command, as in `{ head -1; sort; } < file`.
      // From a pipe, what was read ahead is gone.
      const readsAhead = unit === "lines" ? Math.ceil(end / BUFFER) * BUFFER : end;
      process.stdin.read(process.stdin.isFile ? end : amount[0] === "-" ? Infinity : readsAhead);
    }
    await job.eachBlock(bytes.subarray(start, end), (block) => job.write(block));
  }
}

/** Prints the start of each file. */
export const head: Program = textTool(SPEC, (job) =>
  printParts(
    job,
    (ruler, sign, count) => [0, sign === "-" ? ruler.fromEnd(count) : ruler.fromStart(count)],
  ));

/** Prints the end of each file. */
export const tail: Program = textTool({
  ...SPEC,
  rewrite: (args) => args.map((arg, at) => at === 0 && /^\+\d+$/.test(arg) ? `-n${arg}` : arg),
}, (job) =>
  printParts(job, (ruler, sign, count) => [
    sign === "+" ? ruler.fromStart(Math.max(count - 1, 0)) : ruler.fromEnd(count),
    Infinity,
  ]));
