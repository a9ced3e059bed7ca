import { type Program, unsupported } from "../../../process/process.ts";
import { textTool } from "../common/tool.ts";
import { padded, parseChoice, parseOffset } from "../common/values.ts";
import { asCharacter, printable, printRows, unitsOf, windowOf } from "./rows.ts";

const SHORTHANDS = {
  a: "a",
  b: "o1",
  c: "c",
  d: "u2",
  i: "d4",
  l: "d8",
  o: "o2",
  s: "d2",
  x: "x2",
};

const OPTIONS = {
  ...Object.fromEntries(Object.keys(SHORTHANDS).map((letter) => [letter, letter])),
  type: "t format =",
  radix: "A address-radix =",
  skip: "j skip-bytes =",
  length: "N read-bytes =",
  everything: "v output-duplicates",
  width: "w width ?",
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

/** Dumps bytes in octal and other forms. */
export const od: Program = textTool<string>({ options: OPTIONS }, async (job) => {
  const { options } = job;
  const types = options.list.flatMap(({ name, value }) =>
    name === "type"
      ? value.match(/.[\dCSIL]*z?/gs) ?? [value]
      : SHORTHANDS[name as keyof typeof SHORTHANDS] ?? []
  );
  const formats = (types.length > 0 ? types : ["o2"]).map(parseFormat);
  const width = parseOffset((options.get("width") ?? "16") || "32", "width", 1);
  if (width > 65536 || formats.some(({ size }) => width % size)) throw job.error("invalid width");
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
  const window = windowOf(job);
  await printRows(job, window, { width, squeezes: !options.has("everything") }, (row, at) => {
    const lines = formats.map((format) => `${line(row, format)}\n`);
    return label(at) + lines.join(" ".repeat(label(at).length));
  });
  const end = label(window.start + window.bytes.length);
  if (end && (job.status === 0 || window.bytes.length > 0)) job.print(`${end}\n`);
});
