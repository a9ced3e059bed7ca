import { concat } from "../../../../src/core/bytes.ts";
import {
  CHUNK_BYTES,
  command,
  type Context,
  type Input,
  loadOperands,
  openOutput,
  type Output,
  parseSize,
  type Program,
  unsupported,
} from "../../command/mod.ts";

const SETTING = /^(if|of|[io]?bs|count|[io]seek|skip|seek|status|conv|[io]flag)=(.*)$/s;
const OTHER_NAMES: Record<string, string> = { iseek: "skip", oseek: "seek" };

/** Flags about caches and partial reads, of which there are none here. */
const IDLE_FLAGS = "binary text direct dsync sync nocache noatime nonblock noctty".split(" ");
const WORDS: Record<string, string[]> = {
  conv: "notrunc excl nocreat lcase ucase swab sync noerror sparse fsync fdatasync".split(" "),
  iflag: ["skip_bytes", "count_bytes", "fullblock", ...IDLE_FLAGS],
  oflag: ["seek_bytes", "append", ...IDLE_FLAGS],
  status: ["none", "noxfer", "progress"],
};

/** The operands by name. Each word of a list is there as well, as in `conv=ucase`. */
function settingsOf(ctx: Context): Map<string, string> {
  const settings = new Map<string, string>();
  for (const operand of ctx.operands) {
    const [, name, value] = SETTING.exec(operand) ?? [];
    if (!name) throw unsupported(operand, "see dd --help, or use python3");
    settings.set(OTHER_NAMES[name] ?? name, value);
    for (const word of WORDS[name] ? value.split(",") : []) {
      if (WORDS[name].includes(word)) settings.set(`${name}=${word}`, "");
      else throw unsupported(`${name}=${word}`, `use one of: ${WORDS[name].join(", ")}`);
    }
  }
  return settings;
}

/** A size, which may be a product such as `2x512`, or end in `c` for bytes or `w` for words. */
function parseProduct(text: string, min = 0): number {
  return text.replace(/(?<=\d)w/g, "x2").split("x")
    .reduce(
      (product, factor) => product * parseSize(factor.replace(/(?<=\d)[cB]$/, ""), "number", min),
      1,
    );
}

function convert(bytes: Uint8Array, settings: Map<string, string>): Uint8Array {
  const first = settings.has("conv=ucase") ? 0x61 : settings.has("conv=lcase") ? 0x41 : undefined;
  if (first) bytes = bytes.map((byte) => byte >= first && byte < first + 26 ? byte ^ 0x20 : byte);
  return settings.has("conv=swab") ? bytes.map((byte, at) => bytes[at ^ 1] ?? byte) : bytes;
}

/** Up to `length` bytes in chunks, and then the zeros that fill the last block. */
async function* chunksOf(input: Input, length: number, block: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  for (let chunk; (chunk = await input.readAll(Math.min(length - size, CHUNK_BYTES))).length > 0;) {
    size += chunk.length;
    // Only the last chunk can be odd, and `swab` pairs its last byte with the first zero.
    const zeros = chunk.length % 2 && size % block ? 1 : 0;
    size += zeros;
    yield zeros ? concat([chunk, new Uint8Array(zeros)]) : chunk;
  }
  for (let left = (block - size % block) % block; left > 0; left -= CHUNK_BYTES) {
    yield new Uint8Array(Math.min(left, CHUNK_BYTES));
  }
}

export const dd: Program = command({
  summary: "Copy blocks of bytes.",
  usage: "[if=FILE] [of=FILE] [bs=SIZE] [ibs=SIZE] [obs=SIZE] [count=N] [skip=N] [seek=N] " +
    "[conv=notrunc,ucase,lcase,swab,sync] [iflag=skip_bytes,count_bytes] [oflag=seek_bytes,append]",
}, async (ctx) => {
  const { process } = ctx;
  const settings = settingsOf(ctx);
  const [inBlock, outBlock] = ["ibs", "obs"]
    .map((name) => parseProduct(settings.get("bs") ?? settings.get(name) ?? "512", 1));
  const bytesOf = (name: string, flag: string, block: number): number | undefined => {
    const text = settings.get(name);
    const inBytes = text?.endsWith("B") || settings.has(`${flag}=${name}_bytes`);
    return text === undefined ? undefined : parseProduct(text) * (inBytes ? 1 : block);
  };
  const length = bytesOf("count", "iflag", inBlock) ?? Infinity;
  const seek = bytesOf("seek", "oflag", outBlock) ?? 0;
  const [input, target] = [ctx.open(settings.get("if")), settings.get("of") ?? "/dev/stdout"];
  if (settings.has("conv=excl") && ctx.find(target)) throw ctx.error(`${target}: File exists`);
  if (settings.has("conv=nocreat") && settings.has("of")) ctx.stat(target);
  await input.skip(bytesOf("skip", "iflag", inBlock) ?? 0);
  const copy = async (output: Output): Promise<void> => {
    for await (const chunk of chunksOf(input, length, settings.has("conv=sync") ? inBlock : 1)) {
      ctx.spend(chunk.length >> 2);
      await output.send(convert(chunk, settings));
    }
  };
  const keeps = settings.has("conv=notrunc");
  if (seek === 0 && !keeps) return ctx.printTo(target, () => copy(ctx.output));
  if (seek > 0 && !settings.has("of")) throw unsupported("seek without of", "name the file in of=");
  await loadOperands(process, [target]);
  const output = openOutput(process, target, settings.has("oflag=append") ? "end" : seek);
  if (!keeps && output.file) ctx.fs.truncate(output.file, seek);
  await copy(output);
});
