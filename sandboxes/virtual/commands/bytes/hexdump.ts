import { BYTES, command, type Program } from "../../command/mod.ts";
import { padded } from "../../lib/escapes.ts";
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
  b: { short: "b", help: "octal bytes" },
  c: { short: "c", help: "characters" },
  d: { short: "d", help: "decimal pairs" },
  o: { short: "o", help: "octal pairs" },
  x: { short: "x", help: "hexadecimal pairs" },
  C: { short: "C", long: "canonical", help: "hexadecimal bytes and text" },
  skip: { short: "s", long: "skip", value: "N", help: "start after N bytes" },
  length: { short: "n", long: "length", value: "N", help: "stop after N bytes" },
  everything: { short: "v", long: "no-squeezing", help: "print repeated rows too" },
};

export const hexdump: Program = command({
  summary: "Dump bytes in fixed formats.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  codec: BYTES,
}, async (ctx) => {
  const given = ctx.options.list.map(({ name }) => name).filter((name) => name in FORMATS);
  const formats = (given.length > 0 ? given : ["plain"]).map((name) => FORMATS[name]);
  const window = await windowOf(ctx);
  const layout = { width: 16, squeezes: !ctx.options.has("everything") };
  await printRows(ctx, window, layout, (row, at) => formats.map((one) => one(row, at)).join(""));
  const end = window.address;
  if (end > 0) ctx.print(`${padded(end, given.at(-1) === "C" ? 8 : 7, 16)}\n`);
});
