// The tools that only move bytes.
import { deviceBytes, isEndlessDevice, SAMPLE_BYTES } from "../../process/devices.ts";
import { pathOf, readOperand, writeOperand } from "../../process/files.ts";
import { LimitError } from "../../limits.ts";
import { CommandError, type Program, unsupported } from "../../process/process.ts";
import { encodeText } from "../../process/text.ts";
import { parseSize } from "../text/common/values.ts";
import { tool } from "./tool.ts";

export const tee: Program = tool(
  { append: "a append", calm: "i p ignore-interrupts" },
  async (task) => {
    const { process, options } = task;
    if (process.stdin.endless) throw unsupported("an endless input", "bound it first with head");
    const bytes = process.stdin.read();
    process.budget.spend(bytes.length >> 2);
    await task.each(
      task.operands,
      (name) => writeOperand(process, name, bytes, options.has("append")),
    );
    process.stdout.write(bytes);
  },
);

export const sponge: Program = tool({ append: "a" }, (task) => {
  const { process, options } = task;
  const [name = "/dev/stdout"] = task.required(0, 1);
  const bytes = process.stdin.read();
  process.budget.spend(bytes.length >> 2);
  writeOperand(process, name, bytes, options.has("append"));
});

/** There is no disk to write to and no screen to clear. */
export const sync: Program = () => 0;
export { sync as clear };

export const yes: Program = async ({ args, stdout, budget }) => {
  const line = `${args.join(" ") || "y"}\n`;
  const block = encodeText(line.repeat(Math.ceil(32_768 / line.length)));
  // A reader that may want everything gets a sample. Any other ends the loop by failing.
  for (let size = 0; stdout.reader !== "all" || size < SAMPLE_BYTES; size += block.length) {
    stdout.write(block);
    if (budget.spend(200 + (block.length >> 4))) await budget.pause();
  }
  stdout.endless = true;
  return 0;
};

export const dd: Program = (process) => {
  const settings = new Map(process.args.map((arg) => {
    const [, name, value] = /^(if|of|bs|count|skip|seek|status|conv)=(.*)$/s.exec(arg) ?? [];
    if (!name || (name === "conv" && value !== "notrunc")) {
      throw unsupported(arg, "use if, of, bs, count, skip, seek and conv=notrunc, or python3");
    }
    return [name, value];
  }));
  const source = settings.get("if") ?? "-";
  const block = parseSize(settings.get("bs") ?? "512", "block size", 1);
  const [start, length, seek] = ["skip", "count", "seek"].map((name) =>
    settings.has(name) ? parseSize(settings.get(name)!, "number") * block : undefined
  );
  let bytes: Uint8Array;
  if (isEndlessDevice(source)) {
    if (length === undefined) throw new CommandError(`${source} has no end; give a count`);
    if (length > process.limits.maxFileBytes) throw new LimitError("maxFileBytes", process.limits);
    bytes = deviceBytes(source, length);
  } else {
    const end = (start ?? 0) + (length ?? Infinity);
    bytes = (source === "-" ? process.stdin.read(end) : readOperand(process, source)).subarray(
      start,
      end,
    );
  }
  process.budget.spend(bytes.length >> 2);
  const target = settings.get("of") ?? "/dev/stdout";
  if (seek === undefined && !settings.has("conv")) {
    writeOperand(process, target, bytes);
  } else {
    const file = process.fs.open(pathOf(process, target), { create: true });
    if (!settings.has("conv")) process.fs.truncate(file, seek!);
    process.fs.write(file, bytes, seek ?? 0);
  }
  return 0;
};
