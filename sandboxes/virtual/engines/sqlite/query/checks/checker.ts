import type { Span } from "../syntax/tokens.ts";
import type { Expression, Query } from "../syntax/tree.ts";
import type { Scope } from "./scope.ts";
import type { Field, Value } from "./types.ts";

/** What takes the place of a range of the query. */
export type Edit = Span & { sql: string };

export interface Checked {
  sql: string;
  /** Undefined if a `*` stands for columns that are not known. */
  fields?: Field[];
}

/** What the checks of operators and of functions need from that of the whole query. */
export interface Checker {
  /** The expressions whose integer division, or whose NULL for a bad date, is plainly meant. */
  readonly meant: Set<Expression>;
  /** The divisions whose result goes to floor(), and so must not be rounded towards zero. */
  readonly floored: Set<Expression>;
  /** It may be noisy. Pass it through `exact` unless more arithmetic follows. */
  value(expression: Expression, scope: Scope): Value;
  query(query: Query, scope: Scope): Checked;
  /** A range of the query, with these edits in it. */
  splice(span: Span, edits?: readonly Edit[]): string;
  readonly warnings: Set<string>;
}

/** The edits that put each value in the place of its expression. */
export function editsOf(expressions: readonly Span[], values: readonly { sql: string }[]): Edit[] {
  return expressions.map(({ start, end }, index) => ({ start, end, sql: values[index].sql }));
}

/** Marks the divisions whose result, with or without what is added, is made whole anyway. */
export function markWhole(
  { meant, floored }: Checker,
  expression: Expression,
  isFloor = false,
): void {
  for (const parts = [expression]; parts.length > 0;) {
    const part = parts.pop()!;
    if (part.kind !== "operation") continue;
    if (part.operator === "/") (isFloor ? floored : meant).add(part);
    else if (/^(?:\(\)|\+|-)$/.test(part.operator)) parts.push(...part.operands);
  }
}
