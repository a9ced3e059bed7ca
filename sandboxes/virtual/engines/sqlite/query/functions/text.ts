// Functions on text, for all of Unicode.
import { Kind } from "../../../../../../src/formats/mod.ts";
import { quoted } from "../../../../../../src/formats/table/wording.ts";
import { parseLocal } from "../../../../../../src/formats/values/local.ts";
import { type Match, Regex, RegexError } from "../../../../lib/regex/regex.ts";
import type { Process } from "../../../../process/process.ts";
import { SqliteError, type Value } from "../../binding/api.ts";
import type { Scalar } from "../../binding/functions.ts";
import type { Definitions } from "./define.ts";
import { numberIn } from "./numbers.ts";

const MAX_PATTERNS = 32;

/** A function of texts, which gives NULL if any of them is. */
function onTexts(body: (...texts: string[]) => Value): Scalar {
  return (args) => {
    const texts = Array.from({ length: args.count }, (_, index) => args.text(index));
    return texts.includes(null) ? null : body(...texts as string[]);
  };
}

function wholeIn(text: string): number {
  if (/^-?\d+(?:\.0)?$/.test(text)) return Number(text);
  throw new SqliteError(`${quoted(text)} is not a whole number`);
}

/** Reads a value as people write it. `ways` are the words that choose between its two readings. */
function readLocal(text: string, isWanted: (kind: Kind) => boolean, ways: string[], way?: string) {
  const value = parseLocal(text);
  const choices = ways.map((one) => `'${one}'`).join(" or ");
  if (way !== undefined && !ways.includes(way)) throw new SqliteError(`'${way}' is not ${choices}`);
  if (!value || !isWanted(value.kind)) return undefined;
  const [first, second] = value.readings;
  const chosen = way === undefined ? value.likely : ways.indexOf(way);
  if (!first || !second || first === second) return first ?? second;
  if (chosen !== undefined) return value.readings[chosen];
  throw new SqliteError(
    `${quoted(text)} may be ${first} or ${second}. Add the argument ${choices}`,
  );
}

export function defineText({ scalar }: Definitions, process: Process): void {
  const patterns = new Map<string, Regex>();
  function regexOf(pattern: string): Regex {
    if (patterns.size > MAX_PATTERNS) patterns.clear();
    try {
      if (!patterns.has(pattern)) {
        patterns.set(pattern, new Regex(pattern, { syntax: "perl" }, process));
      }
    } catch (error) {
      throw error instanceof RegexError ? new SqliteError(`${pattern}: ${error.message}`) : error;
    }
    return patterns.get(pattern)!;
  }
  function groupOf(regex: Regex, match: Match, number: string): string | undefined {
    if (Number(number) <= regex.groups) return match.group(Number(number));
    throw new SqliteError(`the pattern has no group ${number}`);
  }

  scalar("lower", [1], onTexts((text) => text.toLowerCase()));
  scalar("upper", [1], onTexts((text) => text.toUpperCase()));
  scalar("left", [2], onTexts((text, count) => [...text].slice(0, wholeIn(count)).join("")));
  scalar(
    "right",
    [2],
    onTexts((text, count) => [...text].slice(-wholeIn(count) || Infinity).join("")),
  );
  scalar(
    "split_part",
    [3],
    onTexts((text, separator, number) => {
      const parts = separator === "" ? [...text] : text.split(separator);
      const index = wholeIn(number);
      if (index === 0) throw new SqliteError("split_part() counts from 1, or back from -1");
      return parts.at(index > 0 ? index - 1 : index) ?? "";
    }),
  );
  scalar("regexp", [2], onTexts((pattern, text) => BigInt(regexOf(pattern).test(text))));
  scalar("regexp_like", [2], onTexts((text, pattern) => BigInt(regexOf(pattern).test(text))));
  scalar(
    "regexp_extract",
    [2, 3],
    onTexts((text, pattern, group = "0") => {
      const regex = regexOf(pattern);
      const match = regex.exec(text);
      return match && (groupOf(regex, match, group) ?? null);
    }),
  );
  scalar(
    "regexp_replace",
    [3],
    onTexts((text, pattern, replacement) => {
      const regex = regexOf(pattern);
      let length = text.length;
      return regex.replace(text, (match) => {
        const part = replacement.replace(
          /\\(\d)/g,
          (_, group) => groupOf(regex, match, group) ?? "",
        );
        process.memory.admit(4 * (length += part.length));
        return part;
      });
    }),
  );
  scalar(
    "to_number",
    [1, 2],
    onTexts((text, mark) => {
      const plain = mark === "," && text.includes(".") ? undefined : numberIn(text);
      return plain ?? numberIn(
        readLocal(
          text,
          (kind) => kind === Kind.Decimal,
          [".", ","],
          mark,
        ) ?? "",
      ) ?? null;
    }),
  );
  scalar(
    "to_date",
    [1, 2],
    onTexts((text, order) => {
      const isDate = (kind: Kind) => kind === Kind.Date || kind === Kind.DateTime;
      return readLocal(text, isDate, ["dmy", "mdy"], order) ?? null;
    }),
  );
}
