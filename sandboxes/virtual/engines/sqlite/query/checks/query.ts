// Rewrites a query so that it runs on our tables, and is exact or loud where SQLite alone would
// give a wrong answer without a word.
import { quoted } from "../../../../../../src/formats/table/wording.ts";
import { CommandError, type Process } from "../../../../process/process.ts";
import type { Parsed } from "../syntax/parser.ts";
import { foldName, quoteName, quoteText, type Span } from "../syntax/tokens.ts";
import type { Expression, Operation, Query, Select, Source, TableName } from "../syntax/tree.ts";
import type { Checked, Checker, Edit } from "./checker.ts";
import { checkExpression } from "./expressions.ts";
import type { Folding } from "./folding.ts";
import { areSpelledApart, exact, labelOf, numeric, sortable } from "./guards.ts";
import { ANY, findField, type Relation, Scope } from "./scope.ts";
import { type Field, isNumeric, type Type, unify, type Value } from "./types.ts";

/** A file, as the query sees it. */
export interface FileTable extends Pick<Relation, "use"> {
  /** Its name in SQLite. */
  id: string;
  /** What the query may call it without an alias: its path, its name or its sheet. */
  names: readonly string[];
  fields: readonly Field[];
}

const STEPS_PER_NODE = 1000;
const MAX_LENGTH = 4 << 20;

const fieldsOf = (names: string, type: Type) => names.split(" ").map((name) => ({ name, type }));
const JSON_FIELDS = fieldsOf("key value type atom id parent fullkey path", ANY);
const FUNCTION_FIELDS = new Map([
  ["generate_series", fieldsOf("value", { kind: "integer" })],
  ["json_each", JSON_FIELDS],
  ["json_tree", JSON_FIELDS],
]);

const editOf = ({ start, end }: Span, sql: string): Edit => ({ start, end, sql });

/** Whether one column is text and the other numbers, so that 501 is not '501'. */
const areApart = (one: Type, other: Type) =>
  isNumeric(one) && other.kind !== "null" && !isNumeric(other) ||
  (one.kind === "long" && isNumeric(other) && other.kind !== "long");

export class QueryChecker implements Checker {
  readonly meant = new Set<Expression>();
  readonly floored = new Set<Expression>();
  readonly warnings = new Set<string>();
  /** The names that stand before a point, as in `orders.id`. */
  readonly #qualifiers: Set<string>;

  constructor(
    private readonly parsed: Parsed,
    private readonly files: ReadonlyMap<TableName, FileTable>,
    private readonly budget: Process["budget"],
    private readonly folding?: Folding,
  ) {
    const { tokens } = parsed;
    const qualifiers = tokens.filter((_, index) => tokens[index + 1]?.key === ".");
    this.#qualifiers = new Set(qualifiers.map(({ text }) => foldName(text)));
  }

  splice({ start, end }: Span, edits: readonly Edit[] = []): string {
    let sql = "";
    for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      const before = this.parsed.sql.slice(start, edit.start);
      // In `where(a)/b`, a call must not run into the word before it.
      sql += before + (/\w$/.test(before) && /^\w/.test(edit.sql) ? " " : "") + edit.sql;
      start = edit.end;
    }
    sql += this.parsed.sql.slice(start, end);
    this.budget.spend(sql.length);
    if (sql.length > MAX_LENGTH) throw new CommandError("the query is too long");
    return sql;
  }

  value(expression: Expression, scope: Scope): Value {
    this.budget.spend(STEPS_PER_NODE);
    return checkExpression(this, expression, scope);
  }

  query(query: Query, outer?: Scope): Checked {
    const edits: Edit[] = [];
    // A table of a WITH clause may use itself, and those after it.
    const ctes = new Map(outer?.ctes);
    for (const { name } of query.ctes) ctes.set(foldName(name), undefined);
    const around = new Scope(outer, ctes);
    for (const { name, columns, query: body } of query.ctes) {
      const { sql, fields } = this.query(body, around);
      edits.push(editOf(body, sql));
      const renamed = columns?.map((name, index) => ({ name, type: fields?.[index]?.type ?? ANY }));
      ctes.set(foldName(name), renamed ?? fields);
    }
    const selects = query.selects.map((select) => this.#select(select, around, edits));
    const [first] = selects;
    // The terms after a compound can only name its columns.
    for (const term of selects.length === 1 ? query.orderBy : []) {
      edits.push(editOf(term, this.#sortTerm(term, first).sql));
    }
    for (const limit of query.limits) {
      edits.push(editOf(limit, exact(this.value(limit, around)).sql));
    }
    const fields = first.fields?.map(({ name }, index) => {
      const types = selects.map(({ fields }) => fields?.[index]?.type ?? ANY);
      const copies = types.filter(({ isCopy }) => isCopy);
      if (copies.some((one) => copies.some((other) => areApart(one, other)))) {
        this.warnings.add(
          `${quoted(name)} is text in one SELECT and a number in another, so that '501' and 501 ` +
            "stay apart. Cast one of them",
        );
      }
      return { name, type: unify(types) };
    });
    return { sql: this.splice(query, edits), fields };
  }

  /** A term of ORDER BY that is a number or an alias stands for an item, even beside a column. */
  #sortTerm(term: Operation, { scope, values }: CheckedSelect): Value {
    const [operand] = term.operands;
    const item = operand.kind === "literal"
      ? values[Number(operand.text) - 1]
      : operand.kind === "column" && !operand.table
      ? values.find((value) => value && foldName(value.alias ?? "") === foldName(operand.name))
      : undefined;
    if (!item) return this.value(term, scope);
    return item.type.mostly ? sortable(item) : { ...item, sql: this.splice(term) };
  }

  #select(select: Select, outer: Scope, edits: Edit[]): CheckedSelect {
    const scope = new Scope(outer);
    const { sources } = select;
    // No join may put NULLs in the place of a folded row.
    const isFolded = sources.length > 0 && sources[0].table === this.folding?.table &&
      !sources.some(({ isOuter }) => isOuter) && !select.items.some(({ kind }) => kind === "star");
    if (isFolded) scope.folding = this.folding;
    for (const source of sources) this.#join(source, scope, edits);
    const checked: CheckedSelect = { scope, fields: [], values: [] };
    const aliases: Field[] = [];
    /** The items that read columns outside any aggregate. */
    const plain: ItemValue[] = [];
    for (const item of select.items) {
      if (item.kind === "star") {
        const all = scope.all(item.table);
        checked.fields = all && checked.fields?.concat(all);
        for (const { name, type } of all ?? []) {
          checked.values.push({ sql: quoteName(name), type, label: name });
        }
        continue;
      }
      const { expression, alias } = item;
      const before = { ...scope.counts, aggregates: scope.aggregates.length };
      const value = { ...exact(this.value(expression, scope)), alias };
      const { columns, others } = scope.counts;
      const isPlain = columns > before.columns && others === before.others &&
        scope.aggregates.length === before.aggregates;
      if (isPlain) plain.push(value);
      const name = alias ?? (expression.kind === "column" ? expression.name : value.label);
      // SQLite names a column after its text, which the user must find unchanged.
      const naming = alias === undefined && value.sql !== value.label
        ? ` AS ${quoteName(name)}`
        : "";
      edits.push(editOf(item, value.sql + naming));
      checked.fields?.push({ name, type: value.type });
      checked.values.push(value);
      if (alias !== undefined) aliases.push({ name, type: value.type });
    }
    scope.aliases.push(...aliases);
    const check = (node: Expression, guard = (value: Value) => value): Value => {
      const value = guard(exact(this.value(node, scope)));
      if (node !== select.having) edits.push(editOf(node, value.sql));
      return value;
    };
    for (const condition of select.conditions) check(condition, numeric);
    for (const term of select.windows) check(term);
    const keys = select.groupBy.map((term) => check(term));
    const tests = select.having ? [check(select.having, numeric).sql] : [];

    if (scope.folding) scope.folding.isPossible ??= keys.length > 0 || scope.aggregates.length > 0;
    // Beside min() or max(), such a column comes from the row that has that value.
    const { aggregates } = scope;
    const isGrouped = (keys.length > 0 || aggregates.length > 0) &&
      !aggregates.some((name) => name === "min" || name === "max");
    const isKey = (value: ItemValue) =>
      keys.some(({ label, literal }) =>
        literal
          ? checked.values[+label - 1] === value
          : label === value.label || label === value.alias
      );
    for (const value of isGrouped ? plain.filter((one) => !isKey(one)) : []) {
      const { sql } = value;
      tests.push(
        `min(${sql}) IS max(${sql}) OR sluice_ungrouped(${quoteText(labelOf(value))}, count(*))`,
      );
    }
    const having = tests.map((test) => `(${test})`).join(" AND ");
    const end = select.havingEnd!;
    if (select.having) edits.push(editOf(select.having, having));
    else if (having) edits.push({ start: end, end, sql: ` HAVING ${having} ` });
    return checked;
  }

  #relation({ table, alias }: Source, scope: Scope, edits: Edit[]): Omit<Relation, "merged"> {
    if (table.kind === "subquery") {
      const { sql, fields } = this.query(table.query, scope.outer);
      edits.push(editOf(table.query, sql));
      return { alias, fields };
    }
    const file = this.files.get(table);
    if (!file) {
      for (const arg of table.args ?? []) {
        edits.push(editOf(arg, exact(this.value(arg, scope)).sql));
      }
      const known = table.args ? FUNCTION_FIELDS : scope.ctes;
      return { alias: alias ?? table.name, fields: known.get(foldName(table.name)) };
    }
    const name = file.names.find((one) => this.#qualifiers.has(foldName(one))) ?? table.name;
    edits.push(editOf(table, file.id + (alias === undefined ? ` AS ${quoteName(name)}` : " ")));
    return { alias: alias ?? name, fields: file.fields, use: file.use };
  }

  #join(source: Source, scope: Scope, edits: Edit[]): void {
    const relation = { ...this.#relation(source, scope, edits), merged: new Set<string>() };
    const { using = [], isOuter } = source;
    const isShared = ({ name }: Field) =>
      scope.relations.some(({ fields }) => findField(fields, name));
    const names = using === "natural"
      ? relation.fields?.filter(isShared).map(({ name }) => name)
      : using;
    for (const name of names ?? []) {
      const left = scope.find({ kind: "column", name, start: 0, end: 0 });
      const right = findField(relation.fields, name);
      relation.merged.add(foldName(name));
      if (right) relation.use?.(right);
      if (!left || !right) continue;
      checkKey(name, left, right.type);
      if (isOuter) scope.merged.unshift({ name, type: unify([left, right.type]) });
    }
    scope.relations.push(relation);
  }
}

type ItemValue = Value & { alias?: string };

interface CheckedSelect extends Pick<Checked, "fields"> {
  scope: Scope;
  /** One for each column of the result. */
  values: ItemValue[];
}

/** USING leaves no place for a guard. SQLite itself converts text only for a column of numbers. */
function checkKey(name: string, left: Type, right: Type): void {
  const [number, text] = isNumeric(left) ? [left, right] : [right, left];
  const isMixed = areApart(number, text) && text.kind !== "any";
  if (isMixed && number.isCopy && text.kind !== "date") {
    return text.origins?.forEach((origin) => origin.compareWith(name));
  }
  if (!isMixed && !areSpelledApart(left, right)) return;
  const problem = isMixed
    ? "is text on one side and a number"
    : "is spelled one way on one side and another";
  throw new CommandError(`${quoted(name)} ${problem} on the other. Join with ON in place of USING`);
}
