import {
  BYTES,
  command,
  parseChoice,
  parseOffset,
  type Program,
  unsupported,
} from "../../command/mod.ts";
import { padded } from "../../lib/escapes.ts";
import { asCharacter, printable, printRows, unitsOf, windowOf } from "./rows.ts";

/** The options that stand for a type, each under its type's name. */
const SHORTHANDS = {
  a: { short: "a", help: "the same as -t a" },
  o1: { short: "b", help: "the same as -t o1" },
  c: { short: "c", help: "the same as -t c" },
  u2: { short: "d", help: "the same as -t u2" },
  d4: { short: "i", help: "the same as -t d4" },
  d8: { short: "l", help: "the same as -t d8" },
  o2: { short: "o", help: "the same as -t o2" },
  d2: { short: "s", help: "the same as -t d2" },
  x2: { short: "x", help: "the same as -t x2" },
};

const OPTIONS = {
  ...SHORTHANDS,
  type: { short: "t", long: "format", value: "TYPE", help: "a, c, or d, o, u or x with a size" },
  radix: { short: "A", long: "address-radix", value: "R", help: "of addresses: d, o, x or n" },
  skip: { short: "j", long: "skip-bytes", value: "N", help: "start after N bytes" },
  length: { short: "N", long: "read-bytes", value: "N", help: "stop after N bytes" },
  everything: { short: "v", long: "output-duplicates", help: "print repeated rows too" },
  width: { short: "w", long: "width", value: "N", optional: true, help: "bytes in a row" },
};

const CONTROLS = ("nul soh stx etx eot enq ack bel bs ht nl vt ff cr so si dle dc1 dc2 dc3 dc4 " +
  "nak syn etb can em sub esc fs gs rs us sp").split(" ");

/** One output line for each row. */
interface Format {
  size: number;
  /** The columns of one unit, with the space before it. */
  width: number;
  show(unit: bigint): string;
  withText: boolean;
}

function asName(unit: bigint): string {
  const code = Number(unit) & 127;
  return CONTROLS[code] ?? (code === 127 ? "del" : String.fromCharCode(code));
}

function parseFormat(type: string): Format {
  const [, kind, count = "4", text] = /^([ac]|[doux](?!f))([1248CSIL])?(z?)$/.exec(type) ?? [];
  if (!kind) throw unsupported(`the type '${type}'`, "use a, c, d, o, u or x, or python3's struct");
  const withText = text === "z";
  if (kind === "a" || kind === "c") {
    return { size: 1, width: 4, show: kind === "a" ? asName : asCharacter, withText };
  }
  const size = Number(count) || 2 ** "CSIL".indexOf(count);
  const radix = kind === "x" ? 16 : kind === "o" ? 8 : 10;
  const bits = BigInt(8 * size);
  const digits = (kind === "d" ? -(2n ** (bits - 1n)) : 2n ** bits - 1n).toString(radix).length;
  const show = (unit: bigint): string =>
    kind === "d"
      ? `${BigInt.asIntN(8 * size, unit)}`
      : padded(unit, kind === "u" ? 0 : digits, radix);
  return { size, width: digits + 1, show, withText };
}

export const od: Program = command({
  summary: "Dump bytes in octal and other forms.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  codec: BYTES,
}, async (ctx) => {
  const { options } = ctx;
  const types = options.list.flatMap(({ name, value }) =>
    name === "type" ? value.match(/.[\dCSIL]*z?/gs) ?? [value] : name in SHORTHANDS ? name : []
  );
  const formats = (types.length > 0 ? types : ["o2"]).map(parseFormat);
  const width = parseOffset((options.get("width") ?? "16") || "32", "width", 1);
  if (width > 65536 || formats.some(({ size }) => width % size)) throw ctx.error("invalid width");
  const radix = parseChoice(options.get("radix")?.[0] ?? "o", "radix", ["o", "d", "x", "n"]);
  const label = (at: number): string =>
    radix === "n" ? "" : radix === "x" ? padded(at, 6, 16) : padded(at, 7, radix === "o" ? 8 : 10);
  const columns = Math.max(...formats.map((format) => format.width * width / format.size));
  const line = (row: Uint8Array, { size, show, withText }: Format): string => {
    // The formats line up, so each spreads its units over the columns of the widest.
    const edge = (i: number): number => Math.ceil(columns * i * size / width);
    const cells = unitsOf(row, size).map((unit, i) => show(unit).padStart(edge(i + 1) - edge(i)));
    return withText ? `${cells.join("").padEnd(columns)}  >${printable(row)}<` : cells.join("");
  };
  const window = await windowOf(ctx);
  await printRows(ctx, window, { width, squeezes: !options.has("everything") }, (row, at) => {
    const lines = formats.map((format) => `${line(row, format)}\n`);
    return label(at) + lines.join(" ".repeat(label(at).length));
  });
  const end = label(window.address);
  if (end && (ctx.status === 0 || window.address > 0)) ctx.print(`${end}\n`);
});
