import { BYTES, command, CommandError, type Program } from "../../command/mod.ts";
import { C_ESCAPES } from "../../lib/escapes.ts";

const OPTIONS = {
  complement: { short: ["c", "C"], long: "complement", help: "use the bytes that are not in SET1" },
  delete: { short: "d", long: "delete", help: "delete the bytes of SET1" },
  squeeze: { short: "s", long: "squeeze-repeats", help: "shorten runs of the last set to one" },
  truncate: { short: "t", long: "truncate-set1", help: "cut SET1 to the length of SET2" },
};

const ALL_BYTES = Array.from({ length: 256 }, (_, byte) => byte);

const CLASSES = new Map(Object.entries({
  alnum: /[a-z\d]/i,
  alpha: /[a-z]/i,
  blank: /[ \t]/,
  cntrl: /[^ -~\x80-\xff]/,
  digit: /\d/,
  graph: /[!-~]/,
  lower: /[a-z]/,
  print: /[ -~]/,
  punct: /[!-/:-@[-`{-~]/,
  space: /[\t-\r ]/,
  upper: /[A-Z]/,
  xdigit: /[\da-f]/i,
}));

const BYTE = String.raw`(\\[0-3][0-7]{2}|\\[0-7]{1,2}|\\.|.)`;
const ITEM = new RegExp(
  String.raw`\[:(\w*):\]|\[=${BYTE}=\]|\[${BYTE}\*(\d*)\]|${BYTE}(?:-${BYTE})?`,
  "gs",
);

function byteOf(spelling: string): number {
  if (spelling.length === 1) return spelling.charCodeAt(0);
  if (/^\\[0-7]/.test(spelling)) return parseInt(spelling.slice(1), 8);
  return (C_ESCAPES[spelling[1]] ?? spelling[1]).charCodeAt(0);
}

/** The bytes of a set in order. `[c*]` fills it up to `length`. */
function expandSet(set: string, length = 0): number[] {
  const bytes: number[] = [];
  let filler: { at: number; byte: number } | undefined;
  for (const [item, name, equal, repeated, times, low, high] of set.matchAll(ITEM)) {
    if (name !== undefined) {
      const members = CLASSES.get(name);
      if (!members) throw new CommandError(`invalid character class '${name}'`);
      bytes.push(...ALL_BYTES.filter((byte) => members.test(String.fromCharCode(byte))));
    } else if (repeated) {
      const count = Math.min(parseInt(times || "0", times[0] === "0" ? 8 : 10), 1 << 12);
      if (count > 0) bytes.push(...Array(count).fill(byteOf(repeated)));
      else filler = { at: bytes.length, byte: byteOf(repeated) };
    } else {
      const [first, last] = [byteOf(equal ?? low), byteOf(equal ?? high ?? low)];
      if (first > last) throw new CommandError(`the range '${item}' is in reverse order`);
      bytes.push(...ALL_BYTES.slice(first, last + 1));
    }
  }
  if (!filler) return bytes;
  const filling = Array(Math.max(length - bytes.length, 0)).fill(filler.byte);
  return bytes.slice(0, filler.at).concat(filling, bytes.slice(filler.at));
}

export const tr: Program = command({
  summary: "Translate, delete or squeeze the bytes of standard input.",
  usage: "[OPTION]... SET1 [SET2]",
  options: OPTIONS,
  ordered: true,
  codec: BYTES,
}, async (ctx) => {
  const { options } = ctx;
  const [deletes, squeezes] = [options.has("delete"), options.has("squeeze")];
  const sets = ctx.required(deletes === squeezes ? 2 : 1, deletes && !squeezes ? 1 : 2)
    .map((set) => ctx.text(set));
  const named = expandSet(sets[0]);
  const from = options.has("complement") ? ALL_BYTES.filter((one) => !named.includes(one)) : named;
  const to = sets.length > 1 ? expandSet(sets[1], from.length) : from;
  const table = Int16Array.from(ALL_BYTES);
  if (deletes) from.forEach((byte) => table[byte] = -1);
  else {
    const changed = options.has("truncate") ? from.slice(0, to.length) : from;
    if (changed.length > 0 && to.length === 0) throw ctx.error("string2 must be non-empty");
    changed.forEach((byte, at) => table[byte] = to[Math.min(at, to.length - 1)]);
  }
  const squeezed = ALL_BYTES.map((byte) => squeezes && to.includes(byte));
  let previous = -1;
  for await (const block of ctx.open()) {
    const result = new Uint8Array(block.length);
    let size = 0;
    for (let at = 0; at < block.length; at++) {
      const byte = table[block[at]];
      if (byte >= 0 && !(byte === previous && squeezed[byte])) result[size++] = previous = byte;
    }
    await ctx.write(result.subarray(0, size));
  }
});
