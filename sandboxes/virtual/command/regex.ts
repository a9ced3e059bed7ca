import { Regex, RegexError, type RegexOptions } from "../lib/regex/regex.ts";
import type { Context } from "./context.ts";
import { ASCII } from "./locale.ts";

/** The classes that would take in the private-use characters which stand for high bytes. */
const VISIBLE: Record<string, string> = { print: " -~", graph: "!-~", punct: "!-/:-@[-`{-~" };

const SED_ESCAPE = /\\(?:x([\da-f]{2})|o([0-7]{3})|d(\d{3})|.)/gis;
const PERL_ESCAPE = /\\(?:x([\da-f]{2})|([0-7]{3})|.)/gis;

/** Rewrites a pattern for the C locale, where an escape such as `\xe9` means that byte. */
function forBytes(source: string, { syntax, sed }: RegexOptions): string {
  if (syntax === "fixed") return source;
  const narrowed = source.replace(/\[:(print|graph|punct):\]/g, (_, name) => VISIBLE[name]);
  if (!sed && syntax !== "perl") return narrowed;
  return narrowed.replace(sed ? SED_ESCAPE : PERL_ESCAPE, (escape, hex, octal, decimal) => {
    const byte = hex ? parseInt(hex, 16) : octal ? parseInt(octal, 8) : sed ? Number(decimal) : 0;
    return byte > 127 ? ASCII.decode(Uint8Array.of(byte)) : escape;
  });
}

/** Compiles patterns that are already in the command's view of text. A bad one ends the command. */
export function compile(ctx: Context, sources: readonly string[], options: RegexOptions): Regex {
  const patterns = ctx.codec === ASCII ? sources.map((one) => forBytes(one, options)) : sources;
  try {
    return new Regex(patterns, options, ctx.process);
  } catch (error) {
    throw error instanceof RegexError ? ctx.error(error.message) : error;
  }
}
