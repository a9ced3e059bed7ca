// Adds to SQLite's messages what the next try needs.
import type { Table } from "../../../../../src/formats/mod.ts";
import { listed } from "../../../../../src/formats/table/wording.ts";
import type { Parsed } from "./syntax/parser.ts";
import { quoteName } from "./syntax/tokens.ts";

export const FUNCTIONS = "median(x), quantile(x, 0.9), percentile(x, 90), stddev, stddev_pop, " +
  "variance, var_pop, corr(x, y), covar_samp, covar_pop, mode, year, quarter, month, week, day, " +
  "weekday, hour, minute, monthname, dayname, last_day, date_trunc('month', x), " +
  "date_diff('day', from, to), to_date, to_number, REGEXP, regexp_extract(x, pattern, group), " +
  "regexp_replace(x, pattern, text), split_part(x, ',', 1), left, right, greatest, least, " +
  "decimal_sum, decimal_add, decimal_sub, decimal_mul";

const MAX_COLUMNS = 60;

/** In a wide table, those that share some letters with the wrong name come first. */
function listColumns({ columns }: Table, wrong: string): string {
  const triples = wrong.toLowerCase().match(/[^"]{3}/g) ?? [];
  const likeness = (name: string) =>
    triples.filter((one) => name.toLowerCase().includes(one)).length;
  const names = columns.map(({ name }) => name);
  if (names.length > MAX_COLUMNS) names.sort((a, b) => likeness(b) - likeness(a));
  return listed(
    names.map((name) => /^[a-z_]\w*$/i.test(name) ? name : quoteName(name)),
    MAX_COLUMNS,
  );
}

export function withAdvice(
  message: string,
  files: readonly { name: string; table: Table }[],
): string {
  const wrong = /^(?:no such column: |cannot join using column )(.*?)(?: - |$)/s.exec(message)?.[1];
  if (wrong !== undefined) {
    const lists = files.map(({ name, table }) => `\n${name} has: ${listColumns(table, wrong)}`);
    return message + lists.join("");
  }
  if (message.startsWith("no such function")) {
    return `${message}\nBeyond SQLite's own: ${FUNCTIONS}`;
  }
  if (/^no such table: read_/.test(message)) {
    return `${message}. Write the path alone: FROM 'a.csv'`;
  }
  return message === "integer overflow" ? `${message}. decimal_sum(x) has no such limit` : message;
}

/** The aggregates that keep all of a group's values, each with a way to the same end that sorts. */
const HOLDERS: [names: RegExp, way: string][] = [
  [/^(?:median|quantile|percentile)/, "Pick the row by row_number() OVER (ORDER BY x)"],
  [/^mode$/, "Write GROUP BY x ORDER BY count(*) DESC LIMIT 1"],
  [/^(?:group_concat|string_agg|json_group_)/, "Select the rows, and join them with awk"],
];

/** What to add when a query has run out of memory. */
export function memoryAdvice({ tokens }: Parsed): string {
  const calls = tokens.filter((_, at) => tokens[at + 1]?.key === "(").map(({ key }) => key);
  for (const [names, way] of HOLDERS) {
    const name = calls.find((call) => names.test(call));
    if (name) return `. ${name}() holds all of a group's values. ${way}`;
  }
  return "";
}
