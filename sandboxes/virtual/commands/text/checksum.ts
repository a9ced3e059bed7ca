import { createHash } from "node:crypto";
import type { Program } from "../../process/process.ts";
import { UTF8 } from "./common/codec.ts";
import type { Job } from "./common/job.ts";
import { textTool } from "./common/tool.ts";
import { parseChoice } from "./common/values.ts";

const OPTIONS = {
  algorithm: "a algorithm =",
  binary: "b binary",
  text: "t text",
  tag: "tag",
  check: "c check",
  quiet: "quiet",
  status: "status",
  strict: "strict",
  ignoreMissing: "ignore-missing",
};
type SumJob = Job<keyof typeof OPTIONS>;

function algorithmOf(job: SumJob): string {
  const bits = job.options.get("algorithm") ?? "1";
  return /(md5|sha\d+)sum$/.exec(job.process.name)?.[1] ??
    `sha${parseChoice(bits, "algorithm", ["1", "224", "256", "384", "512"])}`;
}

async function digest(job: SumJob, bytes: Uint8Array): Promise<string> {
  const hash = createHash(algorithmOf(job));
  await job.eachBlock(bytes, (block) => hash.update(block));
  return hash.digest("hex");
}

async function printSums(job: SumJob): Promise<void> {
  for (const source of job.sources()) {
    const sum = await digest(job, source.bytes);
    const name = source.name.replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
    const line = job.options.has("tag")
      ? `${algorithmOf(job).toUpperCase()} (${name}) = ${sum}`
      : `${sum} ${job.lastOf("binary", "text") === "binary" ? "*" : " "}${name}`;
    job.print(`${name === source.name ? "" : "\\"}${line}\n`);
  }
}

function parseEntry(line: string): { sum: string; name: string } | undefined {
  const match = /^\\?(?<sum>[\da-f]+) [ *]?(?<name>.+?)\r?$/i.exec(line) ??
    /^\\?\w+ \((?<name>.+)\) = (?<sum>[\da-f]+)\r?$/i.exec(line);
  if (!match) return undefined;
  const { sum, name } = match.groups!;
  const unescaped = name.replace(/\\(.)/g, (_, one) => one === "n" ? "\n" : one);
  return { sum: sum.toLowerCase(), name: line.startsWith("\\") ? unescaped : name };
}

async function checkList(job: SumJob, list: string, bytes: Uint8Array): Promise<void> {
  const { options } = job;
  const { length } = await digest(job, new Uint8Array());
  const lines = job.codec.decode(bytes).split("\n").filter((line) => /^[^#]/.test(line));
  const entries = lines.flatMap((line) => parseEntry(line) ?? [])
    .filter(({ sum }) => sum.length === length);
  let [checked, wrong] = [0, 0];
  for (const { sum, name } of entries) {
    if (options.has("ignoreMissing") && !job.find(name)) continue;
    const content = job.tryRead(name);
    const isRight = content && await digest(job, content) === sum;
    checked++;
    if (content && !isRight) wrong++;
    if (options.has("status") || (isRight && options.has("quiet"))) continue;
    job.print(`${name}: ${isRight ? "OK" : content ? "FAILED" : "FAILED open or read"}\n`);
  }
  if (checked === 0) return job.fail(`${list}: no checksum line could be verified`);
  const malformed = lines.length - entries.length;
  if (wrong > 0 || (malformed > 0 && options.has("strict"))) job.status = 1;
  if (options.has("status")) return;
  if (malformed > 0) job.warn(`WARNING: ${malformed} of the lines are improperly formatted`);
  if (wrong > 0) {
    job.notice(`WARNING: ${wrong} computed checksum${wrong > 1 ? "s" : ""} did NOT match`);
  }
}

/** Prints or checks digests, with the algorithm that the command's name holds. */
export const checksum: Program = textTool({ options: OPTIONS, codec: () => UTF8 }, async (job) => {
  if (!job.options.has("check")) return printSums(job);
  for (const { name, bytes } of job.sources()) await checkList(job, name, bytes);
});
