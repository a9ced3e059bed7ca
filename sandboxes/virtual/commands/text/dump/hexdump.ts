import type { Program } from "../../../process/process.ts";
import { textTool } from "../common/tool.ts";
import { padded } from "../common/values.ts";
import { asCharacter, printable, printRows, unitsOf, windowOf } from "./rows.ts";

type Format = (row: Uint8Array, address: number) => string;

function units(size: number, width: number, show: (unit: bigint) => string): Format {
  return (row, address) => {
    const cells = unitsOf(row, size).map((unit) => show(unit).padStart(width));
    return `${padded(address, 7, 16)}${cells.join("").padEnd(width * 16 / size)}\n`;
  };
}

const FORMATS: Record<string, Format> = {
  plain: units(2, 5, (unit) => padded(unit, 4, 16)),
  b: units(1, 4, (unit) => padded(unit, 3, 8)),
  c: units(1, 4, asCharacter),
  d: units(2, 8, (unit) => padded(unit, 5)),
  o: units(2, 8, (unit) => padded(unit, 6, 8)),
  x: units(2, 8, (unit) => padded(unit, 4, 16)),
  C(row, address) {
    const cells = Array.from(row, (byte, i) => (i === 8 ? "  " : " ") + padded(byte, 2, 16));
    return `${padded(address, 8, 16)} ${cells.join("").padEnd(49)}  |${printable(row)}|\n`;
  },
};

const OPTIONS = {
  b: "b",
  c: "c",
  d: "d",
  o: "o",
  x: "x",
  C: "C canonical",
  skip: "s skip =",
  length: "n length =",
  everything: "v no-squeezing",
};

/** Dumps bytes in the fixed formats of util-linux's hexdump. */
export const hexdump: Program = textTool({ options: OPTIONS }, async (job) => {
  const given = job.options.list.map(({ name }) => name).filter((name) => name in FORMATS);
  const formats = (given.length > 0 ? given : ["plain"]).map((name) => FORMATS[name]);
  const window = windowOf(job);
  const layout = { width: 16, squeezes: !job.options.has("everything") };
  await printRows(job, window, layout, (row, at) => formats.map((one) => one(row, at)).join(""));
  const end = window.start + window.bytes.length;
  if (end > 0) job.print(`${padded(end, given.at(-1) === "C" ? 8 : 7, 16)}\n`);
});
