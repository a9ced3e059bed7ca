import { concat, toLatin1 } from "../../../../src/core/bytes.ts";
import { BYTES, command, type Program } from "../../command/mod.ts";
import { CHARSET_NAMES, charsetOf } from "./charsets.ts";
import { transliterate } from "./transliterate.ts";

const OPTIONS = {
  from: { short: "f", long: "from-code", value: "NAME", help: "the input's encoding" },
  to: { short: "t", long: "to-code", value: "NAME", help: "may end in //TRANSLIT or //IGNORE" },
  omit: { short: "c", help: "leave out what cannot be converted" },
  output: { short: "o", long: "output", value: "FILE", help: "write to FILE" },
  list: { short: "l", long: "list", help: "list the encodings" },
  ignored: { short: "s", long: "silent", help: "ignored" },
};

/** The lengths of the runs of ASCII that are copied at once. */
const MIN_RUN = 4;
const MAX_RUN = 1 << 14;

/** The bytes of the longest character in any encoding. */
const MAX_CHARACTER = 4;

/** Where a run of ASCII ends. */
function endOfAscii(bytes: Uint8Array, start: number): number {
  const limit = Math.min(bytes.length, start + MAX_RUN);
  let end = start;
  while (end < limit && bytes[end] < 0x80) end++;
  return end;
}

export const iconv: Program = command({
  summary: "Convert text from one encoding to another.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  unreadable: (name) => `cannot open input file '${name}'`,
  codec: BYTES,
}, (ctx) => {
  const { options } = ctx;
  if (options.has("list")) return ctx.print(CHARSET_NAMES.map((name) => `${name}//\n`).join(""));
  const [target, ...flags] = (options.get("to") ?? "").toUpperCase().split(/\/\/|,/);
  const [from, to] = [(options.get("from") ?? "").split("//")[0], target].map(charsetOf);

  let hasLost = false;

  function approximate(character: string): string | undefined {
    if (!flags.includes("TRANSLIT")) return undefined;
    const standIn = transliterate(character);
    if (standIn === undefined && !hasLost) {
      hasLost = true;
      ctx.warn(`${character} has no stand-in, so it and any others like it become "?"`);
    }
    return [...standIn ?? "?"].map(to.write).join("");
  }

  /** Converts bytes that lie `offset` into their input, and tells how many it has used. */
  function convert(bytes: Uint8Array, offset: number, isAll: boolean): number {
    let at = 0;
    while (at < bytes.length) {
      const end = from.hasAscii && to.hasAscii ? endOfAscii(bytes, at) : at;
      if (end - at > MIN_RUN) {
        ctx.print(toLatin1(bytes.subarray(at, end)));
        ctx.due(end - at);
        at = end;
        continue;
      }
      const [character, size] = from.read(bytes, at, offset + at === 0);
      if (character === undefined && !isAll && at + MAX_CHARACTER > bytes.length) break;
      const converted = character && (to.write(character) ?? approximate(character));
      if (converted !== undefined) ctx.print(converted);
      else if (!options.has("omit")) {
        const message = `illegal input sequence at position ${offset + at}`;
        if (!flags.includes("IGNORE")) throw ctx.error(message);
        if (ctx.status === 0) ctx.fail(message);
      }
      at += size;
      ctx.due(0);
    }
    return at;
  }

  return ctx.printTo(options.get("output"), async () => {
    for (const input of ctx.inputs()) {
      if ((await input.peek(1)).length > 0) ctx.print(to.bom ?? "");
      let [rest, offset]: [Uint8Array, number] = [new Uint8Array(), 0];
      for await (const chunk of input) {
        const bytes = concat([rest, chunk]);
        const used = convert(bytes, offset, false);
        [rest, offset] = [bytes.subarray(used), offset + used];
      }
      convert(rest, offset, true);
    }
  });
});
