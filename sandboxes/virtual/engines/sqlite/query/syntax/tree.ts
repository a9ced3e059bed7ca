// As much of a query's structure as its types depend on. The rest stays in the text.
import type { Span } from "./tokens.ts";

export type Expression =
  | Literal
  | ColumnName
  | Operation
  | Call
  | Span & { kind: "cast"; operand: Expression; typeName: string; scale?: Expression }
  | Case
  | Span & { kind: "subquery"; query: Query };

export interface Literal extends Span {
  kind: "literal";
  form: "number" | "string" | "blob" | "null" | "clock";
  text: string;
}

export interface ColumnName extends Span {
  kind: "column";
  table?: string;
  name: string;
}

export interface Operation extends Span {
  kind: "operation";
  /**
   * In lower case and without NOT. `=` stands for any test of equality, `<` for any of order, `()`
   * for parentheses, and `sort` for a term of ORDER BY.
   */
  operator: string;
  operands: Expression[];
}

export interface Call extends Span {
  kind: "call";
  name: string;
  nameEnd: number;
  isDistinct: boolean;
  args: Expression[];
  /** Where the parenthesis after them ends. */
  argsEnd: number;
  /** The expressions of its FILTER, ORDER BY and window. */
  clauses: Expression[];
  isWindow: boolean;
}

export interface Case extends Span {
  kind: "case";
  subject?: Expression;
  tests: Expression[];
  /** The last is that of ELSE, if there is one. */
  results: Expression[];
}

export type Item =
  | Span & { kind: "star"; table?: string }
  | Span & { kind: "expression"; expression: Expression; alias?: string };

/** A name in a FROM clause. With `args` it is a function's, such as `json_each`. */
export interface TableName extends Span {
  kind: "table";
  name: string;
  isQuoted: boolean;
  args?: Expression[];
}

export interface Source {
  table: TableName | Span & { kind: "subquery"; query: Query };
  alias?: string;
  using?: string[] | "natural";
  /** Whether it keeps its rows that match nothing, as in a RIGHT or FULL JOIN. */
  isOuter?: boolean;
}

export interface Select {
  items: Item[];
  sources: Source[];
  /** Those of ON and WHERE. */
  conditions: Expression[];
  groupBy: Expression[];
  having?: Expression;
  /** Where a HAVING clause ends, or would go. Each row of VALUES is a select with none. */
  havingEnd?: number;
  windows: Expression[];
}

export interface Query extends Span {
  ctes: { name: string; columns?: string[]; query: Query }[];
  /** Several make a compound, as with UNION. */
  selects: Select[];
  orderBy: Operation[];
  limits: Expression[];
}
