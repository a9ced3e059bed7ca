// Character classes, as the insides of a RegExp class with the `v` flag.

const ALNUM = String.raw`\p{Alphabetic}\p{Nd}`;

/** The spaces beyond ASCII. As in glibc, those that forbid a line break are left out. */
export const WIDE_SPACES = "\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a" +
  "\u205f\u3000\u2028\u2029";

const SPACE = String.raw`\t-\r\x20${WIDE_SPACES}`;
const UNPRINTABLE = String.raw`\p{Cc}\p{Cs}\p{Cn}\u2028\u2029`;

/** The POSIX classes of the C.UTF-8 locale. */
export const UNICODE_CLASSES: ReadonlyMap<string, string> = new Map(Object.entries({
  alnum: ALNUM,
  alpha: `[[${ALNUM}]--[0-9]]`,
  blank: String.raw`\t\x20${WIDE_SPACES.slice(0, -2)}`,
  cntrl: String.raw`\p{Cc}\u2028\u2029`,
  digit: "0-9",
  graph: `[^${UNPRINTABLE}${SPACE}]`,
  lower: String.raw`\p{Lowercase}`,
  print: `[^${UNPRINTABLE}]`,
  punct: `[^${UNPRINTABLE}${SPACE}${ALNUM}]`,
  space: SPACE,
  upper: String.raw`\p{Uppercase}`,
  xdigit: "0-9A-Fa-f",
}));

/** The POSIX classes of the Perl-style dialects. */
export const ASCII_CLASSES: ReadonlyMap<string, string> = new Map(Object.entries({
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: String.raw`\x00-\x7f`,
  blank: String.raw`\t\x20`,
  cntrl: String.raw`\x00-\x1f\x7f`,
  digit: "0-9",
  graph: String.raw`\x21-\x7e`,
  lower: "a-z",
  print: String.raw`\x20-\x7e`,
  punct: String.raw`\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e`,
  space: String.raw`\t-\r\x20`,
  upper: "A-Z",
  word: "0-9A-Za-z_",
  xdigit: "0-9A-Fa-f",
}));

/** What `\w` and `\b` take for a word character. */
export function wordClass(syntax: string): string {
  if (syntax === "perl") return ASCII_CLASSES.get("word")!;
  return syntax === "rust" ? String.raw`${ALNUM}\p{M}\p{Pc}` : `${ALNUM}_`;
}
