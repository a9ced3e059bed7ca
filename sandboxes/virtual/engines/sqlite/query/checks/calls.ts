// What each function takes and gives.
import { quoteText } from "../syntax/tokens.ts";
import type { Call } from "../syntax/tree.ts";
import { type Checker, editsOf, markWhole } from "./checker.ts";
import { alternatives, approximate, comparable, digits, exact, labelOf, long } from "./guards.ts";
import { numeric, oneOf, sortable } from "./guards.ts";
import { ANY, type Scope } from "./scope.ts";
import { decimalType, isNumeric, isWhole, type Type, type Value } from "./types.ts";

const named = (names: string) => new Set(names.split(" "));

const PERCENTILES = "median percentile percentile_cont percentile_disc";
const SPREADS = "stddev_samp stddev_pop var_samp var_pop covar_samp covar_pop corr";
/** These take numbers, and give a float. */
const MATHEMATICS = named(
  `avg ${PERCENTILES} ${SPREADS} sqrt pow power exp ln log log2 log10 mod pi degrees radians ` +
    "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh",
);
const AGGREGATES = named(
  `count sum total avg mode decimal_sum group_concat string_agg ${PERCENTILES} ${SPREADS} ` +
    "json_group_array json_group_object jsonb_group_array jsonb_group_object",
);
const CLOCKS = named("date time datetime julianday unixepoch strftime");

/** The names that other databases use. */
const SYNONYMS = new Map(Object.entries({
  mean: "avg",
  stddev: "stddev_samp",
  stdev: "stddev_samp",
  variance: "var_samp",
  quantile: "percentile_cont",
  quantile_cont: "percentile_cont",
  quantile_disc: "percentile_disc",
  datediff: "date_diff",
}));

const DATE: Type = { kind: "date", sample: "2000-01-01" };
const RESULTS: [Set<string>, Type][] = [
  [
    named(
      "count length octet_length instr unicode sign row_number rank dense_rank ntile " +
        "json_array_length year quarter month week day weekday hour minute date_diff",
    ),
    { kind: "integer" },
  ],
  [named("percent_rank cume_dist julianday"), { kind: "float" }],
  [named("to_number unixepoch"), { kind: "float", hasIntegers: true }],
  [named("date last_day"), DATE],
  [named("datetime"), { kind: "date", sample: "2000-01-01 00:00:00" }],
  [named("date_trunc to_date"), { kind: "date" }],
  [named("time"), { kind: "time" }],
  [named("json json_object json_array json_group_array json_group_object"), { kind: "json" }],
  [
    named(
      "lower upper trim ltrim rtrim replace substr substring printf format concat concat_ws " +
        "group_concat string_agg strftime typeof hex regexp_extract regexp_replace " +
        "split_part left right",
    ),
    { kind: "text" },
  ],
];

/** For a function that gives one of its arguments, which of them can be that one. */
function isChoice(name: string, index: number, count: number): boolean {
  if (/^(?:coalesce|ifnull|min|max)$/.test(name)) return true;
  if (name === "iif" || name === "if") return index % 2 === 1 || index === count - 1;
  if (name === "lag" || name === "lead") return index !== 1;
  return index === 0 && /^(?:nullif|first_value|last_value|nth_value|mode)$/.test(name);
}

/** Gives the call with these arguments, under this name. */
type Rebuild = (args: readonly Value[], type: Type, name?: string) => Value;

function checkChoice(name: string, given: Value[], rebuild: Rebuild): Value {
  const isChosen = (_: Value, index: number) => isChoice(name, index, given.length);
  const isExtreme = name === "min" || name === "max";
  const chosen = !isExtreme
    ? alternatives(given.filter(isChosen))
    : given.length > 1
    ? comparable(given, true)
    : given.map(sortable);
  let next = 0;
  const args = given.map((arg, index) =>
    isChosen(arg, index) ? chosen[next++] : /^i?if$/.test(name) ? numeric(arg) : arg
  );
  const { sql, label } = rebuild(args, ANY);
  return oneOf(chosen, sql, label);
}

/** As in DuckDB and PostgreSQL, these skip NULL. SQLite's max(a, b) does not. */
function checkExtreme(name: "min" | "max", given: Value[], label: string): Value {
  const args = comparable(given, true);
  const all = args.map(({ sql }) => sql).join(", ");
  return oneOf(args, `${name}(${args.map(({ sql }) => `coalesce(${sql}, ${all})`)})`, label);
}

function checkSum(name: string, given: Value, rebuild: Rebuild): Value {
  const arg = numeric(given);
  const { kind, places, hasIntegers } = arg.type;
  if (kind === "long" || name === "decimal_sum") {
    const { sql, label } = rebuild([digits(exact(given))], ANY, "decimal_sum");
    return long(name === "total" ? `coalesce(${sql}, '0')` : sql, label);
  }
  if (places) return { ...rebuild([arg], { kind, places, hasIntegers }), isNoisy: true };
  const isInteger = name === "sum" && isWhole(arg.type);
  return rebuild([arg], isInteger ? { kind: "integer" } : { kind: "float", hasIntegers });
}

/** SQLite gives NULL for a date, a format or a modifier that it cannot read. */
function checkClock(checker: Checker, name: string, args: Value[], call: Value): Value {
  const [moment, ...modifiers] = args.slice(name === "strftime" ? 1 : 0);
  if (!moment) return call;
  if (
    isWhole(moment.type) && !modifiers.some(({ label }) => /unixepoch|auto|julian/i.test(label))
  ) {
    checker.warnings.add(
      `${labelOf(call)} takes the number for a Julian day. For seconds, add 'unixepoch'`,
    );
  }
  const told = [quoteText(labelOf(call)), ...[moment, ...modifiers].map(({ sql }) => sql)];
  return { ...call, sql: `coalesce(${call.sql}, sluice_no_date(${told.join(", ")}))` };
}

export function checkCall(checker: Checker, node: Call, scope: Scope): Value {
  const { start, nameEnd, isWindow } = node;
  const name = SYNONYMS.get(node.name) ?? node.name;
  const label = checker.splice(node);
  const isAggregate = AGGREGATES.has(name) || (/^m(?:in|ax)$/.test(name) && node.args.length === 1);
  if (isWindow) scope.counts.others++;
  else if (isAggregate) scope.aggregates.push(name);
  if (name === "floor" || name === "trunc") {
    for (const arg of node.args) markWhole(checker, arg, name === "floor");
  }
  if (name === "coalesce" || name === "ifnull") {
    for (const arg of node.args) if (arg.kind === "call") checker.meant.add(arg);
  }

  const { columns } = scope.counts;
  const noisy = node.args.map((arg) => checker.value(arg, scope));
  const args = noisy.map(exact);
  const clauses = node.clauses.map((clause) => exact(checker.value(clause, scope)));
  const aggregates = isAggregate && !isWindow;
  // One that reads no column of its own SELECT may belong to an outer one.
  if (aggregates && args.some((arg) => !arg.literal) && scope.counts.columns === columns) {
    scope.keepRows();
  }
  const rebuild: Rebuild = (values, type, other = name) => {
    const { argsEnd, end, isDistinct } = node;
    const folded = aggregates && scope.folding?.rewrite({
      name: other,
      args: values,
      isOfColumn: node.args[0]?.kind === "column",
      isDistinct,
      filter: checker.splice(
        { start: argsEnd, end },
        editsOf(node.clauses, clauses).filter(({ start }) => start > argsEnd),
      ),
    });
    if (folded) return { sql: folded, type, label };
    const renaming = other === node.name ? [] : [{ start, end: nameEnd, sql: other }];
    const edits = [
      ...renaming,
      ...editsOf([...node.args, ...node.clauses], [...values, ...clauses]),
    ];
    return { sql: checker.splice(node, edits), type, label };
  };

  if (isChoice(name, 0, 1)) return checkChoice(name, args, rebuild);
  if ((name === "least" || name === "greatest") && args.length > 1) {
    return checkExtreme(name === "least" ? "min" : "max", args, label);
  }
  if (name === "length" && args[0]?.type.holdsJson) {
    checker.warnings.add(`${label} counts characters. For a list's items, use json_array_length()`);
  }
  if (/^(?:sum|total|decimal_sum)$/.test(name) && args.length === 1) {
    return checkSum(name, noisy[0], rebuild);
  }
  if (/^decimal_(?:add|sub|mul)$/.test(name)) {
    return long(rebuild(args.map(digits), ANY).sql, label);
  }
  if (name === "percentile" && /^0?\.\d/.test(args[1]?.literal?.text ?? "")) {
    checker.warnings.add(
      `${label} takes a percentage, from 0 to 100. For a fraction, use quantile()`,
    );
  }
  if (MATHEMATICS.has(name)) {
    const moves = isWindow && SPREADS.split(" ").includes(name);
    return rebuild(args.map(approximate), { kind: "float" }, moves ? `moving_${name}` : name);
  }
  if (/^(?:abs|round|ceil|ceiling|floor|trunc)$/.test(name) && args.length > 0) {
    if (args[0].type.kind === "long" && /^(?:abs|round)$/.test(name)) {
      return long(rebuild(args, ANY, `decimal_${name}`).sql, label);
    }
    const numbers = args.map(approximate);
    const { kind, places, hasIntegers } = numbers[0].type;
    const most = args.length > 1 ? Number(args[1].literal?.text) : 0;
    if (name === "abs" || (name !== "round" && !places)) {
      return rebuild(numbers, { kind, places, hasIntegers });
    }
    const isFixed = Number.isInteger(most) && isNumeric(numbers[0].type);
    return rebuild(
      numbers,
      isFixed
        ? decimalType({ fewest: 0, most }, name !== "round" && hasIntegers)
        : { kind: "float" },
    );
  }
  const call = rebuild(args, RESULTS.find(([names]) => names.has(name))?.[1] ?? ANY);
  return CLOCKS.has(name) && !checker.meant.has(node)
    ? checkClock(checker, name, args, call)
    : call;
}
