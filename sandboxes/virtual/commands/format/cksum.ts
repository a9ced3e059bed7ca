import { readOperand } from "../../process/files.ts";
import type { Program } from "../../process/process.ts";
import { tool } from "../system/tool.ts";

const POLYNOMIAL = 0x04c11db7;
const BLOCK = 1 << 16;

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc < 0 ? POLYNOMIAL : 0);
  return crc;
});

const add = (crc: number, byte: number): number => crc << 8 ^ TABLE[crc >>> 24 ^ byte];

/** POSIX's checksum: a CRC of the bytes and then of their count. */
export const cksum: Program = tool({}, (task) => {
  const { operands, process } = task;
  return task.each(operands.length > 0 ? operands : ["-"], async (name) => {
    const bytes = readOperand(process, name);
    let crc = 0;
    for (let at = 0; at < bytes.length; at += BLOCK) {
      crc = bytes.subarray(at, at + BLOCK).reduce(add, crc);
      if (process.budget.spend(BLOCK * 2)) await process.budget.pause();
    }
    for (let size = bytes.length; size > 0; size >>>= 8) crc = add(crc, size & 0xff);
    task.print(`${~crc >>> 0} ${bytes.length}${operands.length > 0 ? ` ${name}` : ""}`);
  });
});
