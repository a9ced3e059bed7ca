import { writeOperand } from "../../process/files.ts";
import { type Program, unsupported } from "../../process/process.ts";
import type { Job } from "./common/job.ts";
import { skipLines } from "./common/lines.ts";
import { textTool } from "./common/tool.ts";
import { padded, parseCount, parseSize } from "./common/values.ts";

const OPTIONS = {
  lines: "l lines =",
  bytes: "b bytes =",
  lineBytes: "C line-bytes =",
  chunks: "n number =",
  suffixLength: "a suffix-length =",
  digits: "d",
  digitsFrom: "numeric-suffixes ?",
  hex: "x hex-suffixes",
  extension: "additional-suffix =",
  elideEmpty: "e elide-empty-files",
  verbose: "verbose",
};
type SplitJob = Job<keyof typeof OPTIONS>;

/** Unless their length is fixed, suffixes grow so that they still sort: `yz`, then `zaaa`. */
function* suffixes(job: SplitJob, chunks: number): Generator<string, never> {
  const { options } = job;
  const radix = options.has("hex") ? 16 : job.lastOf("digits", "digitsFrom") ? 10 : 26;
  const spell = (digits: string): string =>
    radix < 26 ? digits : digits.replace(/./g, (one) => (parseInt(one, 26) + 10).toString(36));
  const first = parseCount(options.get("digitsFrom") || "0", "start value");
  const fixed = parseCount(options.get("suffixLength") ?? "0", "suffix length");
  const grows = !fixed && !chunks && !options.get("digitsFrom");
  let length = Math.min(fixed, 256) || Math.max(2, Math.max(chunks - 1, 0).toString(radix).length);
  for (let lead = "";; length++, lead += (radix - 1).toString(radix)) {
    const end = grows ? (radix - 1) * radix ** (length - 1) : radix ** length;
    for (let i = first; i < end; i++) yield spell(lead + padded(i, length, radix));
    if (!grows) throw job.error("output file suffixes exhausted");
  }
}

/** Gives the end of the piece that starts at an offset and has a number, counted from 1. */
function cutter(
  job: SplitJob,
  bytes: Uint8Array,
  chunks: number,
): (at: number, n: number) => number {
  const kind = job.lastOf("lines", "bytes", "lineBytes", "chunks") ?? "lines";
  const value = job.options.get(kind) ?? "1000";
  if (kind === "chunks") {
    const size = Math.max(Math.floor(bytes.length / chunks), 1);
    return (at, n) => {
      if (n === chunks) return bytes.length;
      if (!value.startsWith("l/")) return n * size;
      return at >= n * size ? at : bytes.indexOf(10, n * size - 1) + 1 || bytes.length;
    };
  }
  const size = parseSize(value, `number of ${kind === "lines" ? kind : "bytes"}`, 1);
  if (kind === "lines") return (at) => skipLines(bytes, size, 10, at);
  return (at) => {
    if (kind === "bytes" || at + size > bytes.length) return at + size;
    return at + (bytes.subarray(at, at + size).lastIndexOf(10) + 1 || size);
  };
}

/** Writes a file in pieces. */
export const split: Program = textTool({
  options: OPTIONS,
  bareNumber: "-l",
  unreadable: (name) => `cannot open '${name}' for reading`,
}, async (job) => {
  const { options } = job;
  const [input = "-", prefix = "x"] = job.operands(0, 2);
  const number = options.get("chunks")?.replace(/^l\//, "");
  if (number?.includes("/")) throw unsupported(`-n ${options.get("chunks")}`, "use -n l/N, or awk");
  const chunks = number === undefined ? 0 : parseCount(number, "number of chunks", 1);
  const bytes = job.read(input);
  const [cut, names] = [cutter(job, bytes, chunks), suffixes(job, chunks)];
  for (let at = 0, n = 1; chunks ? n <= chunks : at < bytes.length; n++) {
    const piece = bytes.subarray(at, cut(at, n));
    at += piece.length;
    if (job.due(piece.length + 1000)) await job.pause();
    if (piece.length === 0 && options.has("elideEmpty")) continue;
    const name = prefix + names.next().value + (options.get("extension") ?? "");
    if (options.has("verbose")) job.print(`creating file '${job.text(name)}'\n`);
    writeOperand(job.process, name, piece);
  }
});
