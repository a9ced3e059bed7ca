// Finds rg's matches: line by line, or with -U across lines.
import type { Input } from "../../../command/mod.ts";
import type { Match, Regex } from "../../../lib/regex/regex.ts";
import { compilePatterns, type Patterns } from "../patterns.ts";
import { type Records, takePatterns } from "../scan.ts";
import type { RgContext } from "./options.ts";

/** A match, with its offsets in the record that holds it. */
export interface Span {
  start: number;
  end: number;
  match: Match;
}

/** One file under search. Its methods take the record that was read last. */
export interface Haystack {
  records: Records;
  matches(text: string): boolean | undefined;
  spans(text: string): Span[];
}

/** Compiles the patterns of the command line. */
export async function patternsOf(ctx: RgContext): Promise<Patterns> {
  const { options } = ctx;
  const multiline = options.has("multiline");
  const syntax = options.has("fixed") ? "fixed" : options.has("perl") ? "perl" : "rust";
  const patterns = await takePatterns(ctx);
  const literals = patterns.map((pattern) =>
    syntax === "fixed"
      ? pattern
      : pattern.replace(/\\[pP]\{[^}]*\}|\\.|\(\?P?<\w+>/gs, (one) => one === "\\n" ? "\n" : "")
  );
  if (
    !multiline && syntax !== "perl" &&
    literals.some((one) => one.replace(/\[[^\]]*\]/g, "").includes("\n"))
  ) {
    throw ctx.error('the literal "\\n" is not allowed in a regex; use -U for multiline mode');
  }
  const casing = options.lastOf("ignoreCase", "matchCase", "smartCase");
  const dotAll = multiline && options.has("dotAll") && syntax !== "fixed" ? "(?s)" : "";
  const endsAtReturn = multiline && options.has("crlf") && syntax !== "fixed";
  return compilePatterns(
    ctx,
    patterns.map((one) => dotAll + (endsAtReturn ? beforeReturns(one) : one)),
    {
      syntax,
      multiline,
      ignoreCase: casing === "ignoreCase" ||
        (casing === "smartCase" && !/\p{Lu}/u.test(literals.join(""))),
      whole: options.lastOf("word", "line"),
    },
  );
}

/** Lets `$` match before CRLF too. */
function beforeReturns(pattern: string): string {
  return pattern.replace(
    /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\$/gs,
    (one) => one === "$" ? "(?=\\r?$)" : one,
  );
}

function byLines(ctx: RgContext, patterns: Patterns, input: Input): Haystack {
  const crlf = ctx.options.has("crlf");
  const bare = (text: string): string => crlf && text.endsWith("\r") ? text.slice(0, -1) : text;
  return {
    records: ctx.lines(input),
    matches: (text) => patterns.test(bare(text)),
    spans: (text) =>
      Array.from(patterns.regexFor(text).all(bare(text)), (match) => ({ ...match, match })),
  };
}

/** Each record is a line without a match, or all the lines that touching matches cover. */
function acrossLines(ctx: RgContext, patterns: Patterns, bytes: Uint8Array): Haystack {
  ctx.growTo(3 * bytes.length);
  const text = ctx.codec.decode(bytes);
  const regex = patterns.regexFor(text);
  const endOfLine = (at: number): number => (text.indexOf("\n", at) + 1 || text.length + 1) - 1;
  let [start, match, spans] = [0, regex.exec(text), [] as Span[]];
  const records = {
    ended: true,
    height: 1,
    read: () => Promise.resolve(undefined),
    next(): string | undefined {
      if (start >= text.length) return undefined;
      let end = endOfLine(start);
      for (spans = []; match && match.start <= end; match = regex.next(text, match)) {
        if (match.end - 1 > end) end = endOfLine(match.end - 1);
        spans.push({ start: match.start - start, end: match.end - start, match });
      }
      const record = text.slice(start, end);
      records.height = spans.length > 0 ? record.split("\n").length : 1;
      records.ended = end < text.length;
      start = end + 1;
      return record;
    },
  };
  return { records, matches: () => spans.length > 0, spans: () => spans };
}

/** Starts the search of one file. */
export async function haystackOf(
  ctx: RgContext,
  patterns: Patterns,
  input: Input,
): Promise<Haystack> {
  if (!ctx.options.has("multiline")) return byLines(ctx, patterns, input);
  const bytes = await input.readAll();
  input.hold(0);
  return acrossLines(ctx, patterns, bytes);
}

/** Fills in `$1`, `$name`, `${name}` and `$$`. */
export function expand(template: string, regex: Regex, match: Match): string {
  return template.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (_, plain, braced) => {
    const name: string | undefined = plain ?? braced;
    if (name === undefined) return "$";
    const group = /^\d+$/.test(name) ? Number(name) : regex.names.get(name) ?? Infinity;
    return group <= regex.groups ? match.group(group) ?? "" : "";
  });
}
