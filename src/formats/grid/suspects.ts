// Rows that stay in a table although they may be no data. Nothing in the file decides it.
import { Kind } from "../table/vector.ts";
import type { Note } from "../table/types.ts";
import { quoted } from "../table/wording.ts";
import { parseLocal } from "../values/local.ts";
import { isYear, namesColumns, rowsBelow } from "./header.ts";
import type { Profile } from "./profile.ts";
import { hasValues, isValue, type Row } from "./row.ts";
import { isMeanLabel, isNear } from "./totals.ts";

/** Whether the row below a header may be more of it, as `,net,net` or `Region,2025,2026` may. */
function mayBeNames(row: Row, below: readonly Row[]): boolean {
  if (!namesColumns(row, below)) return false;
  if (!hasValues(row)) return row.forms.every((form) => form === "word" || form === "empty");
  const values = row.texts.filter((_, column) => isValue(row.forms[column]));
  return values.length > 1 && values.every(isYear) && values.some((year) => +year % 100 > 0);
}

export function suspectNames(body: readonly Row[], place: string): Note[] {
  const [row] = body;
  const next = body.find((one, index) => !mayBeNames(one, rowsBelow(body, index)));
  if (!next || next === row) return [];
  return [{
    text: `kept ${place} ${row.line} as data. If it has the names, pass --header ${row.line}. ` +
      `To skip it, pass --first-line ${next.line}`,
    suspect: row.texts[row.first],
  }];
}

/** Each number of a row, in every way that it can be read, beside what is known of its column. */
function figuresOf({ texts, forms }: Row, profiles: readonly Profile[]) {
  return texts.flatMap((text, column) => {
    const profile = profiles[column];
    if (forms[column] !== "number" || !profile) return [];
    const { counts, sum, commaExtra } = profile;
    const others = counts[Kind.Integer] + counts[Kind.Decimal] + counts[Kind.BigInteger] - 1;
    const ways = (parseLocal(text)?.readings ?? []).flatMap((reading, way) =>
      reading ? [{ reading, rest: sum + way * commaExtra - Number(reading) }] : []
    );
    return [{ profile, others, ways }];
  });
}

/** A total is no less than its parts, unless some are negative. A company called Total may be. */
export function mayBeTotal(row: Row, profiles: readonly Profile[]): boolean {
  return figuresOf(row, profiles).some(({ profile: { least, most }, ways }) =>
    least < 0 || ways.some(({ reading }) => Number(reading) >= most)
  );
}

/** Whatever its label, such as "World", a row whose figures sum up the others' is seldom chance. */
export function suspectSummary(row: Row, profiles: readonly Profile[], place: string): Note[] {
  const label = row.texts[row.first];
  if (row.forms[row.first] !== "word") return [];
  const isMean = isMeanLabel(label);
  const matches = figuresOf(row, profiles).filter(({ others, ways }) =>
    ways.some(({ reading, rest }) =>
      isMean
        ? isNear(reading, rest / others, 1)
        : Math.abs(rest) >= 10 && isNear(reading, rest, others)
    )
  );
  const fewest = isMean || matches.length > 1 ? 3 : 6;
  if (!matches.some(({ others }) => others >= fewest)) return [];
  return [{
    text: `kept ${quoted(label)} at ${place} ${row.line} as data, although it has the ` +
      `${isMean ? "mean" : "sum"} of the other rows`,
    suspect: label,
  }];
}
