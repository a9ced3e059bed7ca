import type { Context } from "../../command/mod.ts";
import { bytesIn, spread } from "../../lib/regex/bytes.ts";
import type { Regex } from "../../lib/regex/regex.ts";
import { normalText } from "../../process/text.ts";
import type { Substitution } from "./script.ts";

/** Appending keeps an object for each piece, so on a long text pieces are joined in batches. */
const SHORT_TEXT = 1 << 14;
const BATCH = 1 << 12;

const asItIs = (text: string): string => text;

/** What an `s` command makes of a text, or undefined when it replaces nothing. */
export function substitute(
  ctx: Context,
  text: string,
  regex: Regex,
  how: Substitution,
): string | undefined {
  if (regex.needsSpread) ctx.spendOnCharacters(text);
  const result = regex.needsSpread
    ? replace(ctx, spread(text), regex, {
      ...how,
      replacement: (match) =>
        how.replacement({ group: (i) => normalText(bytesIn(match.group(i) ?? "")) }),
    }, bytesIn)
    : replace(ctx, text, regex, how, asItIs);
  // Bytes that have come together may spell a character.
  const hasBytes = how.addsBytes || regex.needsSpread || !text.isWellFormed();
  return result && hasBytes ? normalText(result) : result;
}

/** `keep` gives what a stretch of the text between matches becomes. */
function replace(
  ctx: Context,
  text: string,
  regex: Regex,
  how: Substitution,
  keep: (stretch: string) => string,
): string | undefined {
  let match = regex.exec(text);
  for (let n = 1; match && n < how.nth; n++) match = regex.next(text, match);
  if (!match) return undefined;
  const batch: string[] | undefined = text.length > SHORT_TEXT ? [] : undefined;
  let result = "";
  let copied = 0;
  for (; match; match = how.global ? regex.next(text, match) : null) {
    const piece = keep(text.slice(copied, match.start)) + how.replacement(match);
    copied = match.end;
    if (!batch) result += piece;
    else if (batch.push(piece) === BATCH) ctx.growTo((result += batch.splice(0).join("")).length);
  }
  ctx.due((result.length + text.length) >> 4);
  return result + (batch?.join("") ?? "") + keep(text.slice(copied));
}
