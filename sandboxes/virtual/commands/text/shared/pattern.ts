import { Regex, RegexError, type RegexOptions } from "../../../regex/regex.ts";
import { ASCII } from "./codec.ts";
import type { Job } from "./job.ts";

/** In the C locale, an escape such as `\xe9` means that byte. */
function withBytes(source: string, { syntax, sed }: RegexOptions): string {
  if (!sed && syntax !== "perl") return source;
  const escapes = sed
    ? /\\(?:x([\da-f]{2})|o([0-7]{3})|.)/gis
    : /\\(?:x([\da-f]{2})|([23][0-7]{2})|.)/gis;
  return source.replace(escapes, (escape, hex, octal) => {
    const byte = hex ? parseInt(hex, 16) : parseInt(octal, 8);
    return byte > 127 ? ASCII.decode(Uint8Array.of(byte)) : escape;
  });
}

/** Compiles patterns that are already in the job's view of text. A bad one ends the job. */
export function compile(job: Job, sources: readonly string[], options: RegexOptions): Regex {
  const patterns = job.codec === ASCII ? sources.map((one) => withBytes(one, options)) : sources;
  try {
    return new Regex(patterns, options, job.process);
  } catch (error) {
    throw error instanceof RegexError ? job.error(error.message) : error;
  }
}
