// `base64` and `base32`.
import { fromBase64, toBase64 } from "../../../../src/core/bytes.ts";
import {
  BYTES,
  command,
  type Context,
  type Input,
  parseCount,
  type Program,
  textChunks,
} from "../../command/mod.ts";

const OPTIONS = {
  decode: { short: "d", long: "decode", help: "decode" },
  lax: { short: "i", long: "ignore-garbage", help: "pass over characters that do not belong" },
  wrap: { short: "w", long: "wrap", value: "N", parse: parseCount, help: "default 76; 0 for none" },
};

interface Alphabet {
  digit: string;
  /** How many characters make a whole number of bytes. */
  group: number;
  encode(bytes: Uint8Array): string;
  decode(digits: string): Uint8Array;
}

/** A multiple of three and of five, so that only the last block is padded. */
const BLOCK = 15 << 12;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

const BASE64: Alphabet = { digit: "A-Za-z0-9+/", group: 4, encode: toBase64, decode: fromBase64 };
const BASE32: Alphabet = {
  digit: "A-Z2-7",
  group: 8,
  encode(bytes) {
    const digits = Array.from({ length: Math.ceil(bytes.length * 8 / 5) }, (_, i) => {
      const at = Math.floor(i * 5 / 8);
      return DIGITS[(bytes[at] << 8 | bytes[at + 1]) >> 11 - i * 5 % 8 & 31];
    });
    return digits.join("").padEnd(Math.ceil(digits.length / 8) * 8, "=");
  },
  decode(digits) {
    const bytes = new Uint8Array(Math.floor(digits.length * 5 / 8));
    for (let at = 0, size = 0, bits = 0, held = 0; at < digits.length; at++) {
      held = held << 5 | DIGITS.indexOf(digits[at]);
      if ((bits += 5) >= 8) bytes[size++] = held >> (bits -= 8);
    }
    return bytes;
  },
};

async function encode(ctx: Context<typeof OPTIONS>, input: Input, alphabet: Alphabet) {
  const width = (ctx.options.get("wrap") ?? 76) || Infinity;
  let column = 0;
  for (let block; (block = await input.readAll(BLOCK)).length > 0;) {
    const text = alphabet.encode(block);
    for (let at = 0; at < text.length;) {
      const part = text.slice(at, at + width - column);
      at += part.length;
      column = (column + part.length) % width;
      ctx.print(column === 0 ? `${part}\n` : part);
    }
    ctx.spend(text.length * (alphabet === BASE32 ? 10 : 1));
  }
  if (column > 0 && width < Infinity) ctx.print("\n");
}

async function decode(ctx: Context<typeof OPTIONS>, input: Input, alphabet: Alphabet) {
  const { digit, group } = alphabet;
  const skipped = new RegExp(ctx.options.has("lax") ? `[^${digit}=]` : "\n", "g");
  // Several encodings may follow each other, each with its own padding.
  const run = new RegExp(`([${digit}]*)(={0,${group - 2}})`, "y");
  async function print(text: string): Promise<void> {
    for (run.lastIndex = 0; run.lastIndex < text.length;) {
      const [all, digits, padding] = run.exec(text)!;
      await ctx.write(alphabet.decode(digits));
      if (!digits || all.length % group !== 0) {
        const isCut = !padding && run.lastIndex === text.length;
        throw ctx.error(isCut ? "invalid input: the final = signs are missing" : "invalid input");
      }
      ctx.due(all.length);
    }
  }
  let rest = "";
  for await (const chunk of textChunks(input, BYTES)) {
    const text = rest + chunk.replace(skipped, "");
    rest = text.slice(text.length - text.length % group);
    await print(text.slice(0, text.length - rest.length));
  }
  await print(rest);
}

function coder(name: string, alphabet: Alphabet): Program {
  return command({
    summary: `Encode or decode ${name}.`,
    usage: "[OPTION]... [FILE]",
    options: OPTIONS,
  }, (ctx) => {
    const input = ctx.open(ctx.required(0, 1)[0]);
    return (ctx.options.has("decode") ? decode : encode)(ctx, input, alphabet);
  });
}

export const base64: Program = coder("base64", BASE64);
export const base32: Program = coder("base32", BASE32);
