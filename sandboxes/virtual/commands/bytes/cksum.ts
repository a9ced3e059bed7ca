import { command, type Program } from "../../command/mod.ts";

const POLYNOMIAL = 0x04c11db7;

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc < 0 ? POLYNOMIAL : 0);
  return crc;
});

const add = (crc: number, byte: number): number => crc << 8 ^ TABLE[crc >>> 24 ^ byte];

export const cksum: Program = command({
  summary: "Print POSIX's CRC of each file, and its size.",
  usage: "[FILE]...",
  options: {},
}, async (ctx) => {
  for (const input of ctx.inputs()) {
    let [crc, size] = [0, 0];
    for await (const chunk of input) {
      [crc, size] = [chunk.reduce(add, crc), size + chunk.length];
      ctx.spend(2 * chunk.length);
    }
    for (let rest = size; rest > 0; rest = Math.floor(rest / 256)) crc = add(crc, rest % 256);
    ctx.printLine(`${~crc >>> 0} ${size}${ctx.operands.length > 0 ? ` ${input.name}` : ""}`);
  }
});
