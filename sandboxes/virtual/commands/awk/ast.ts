// The tree of an awk program. Every expression keeps its operands in `args`.

/** An expression. */
export type Expr =
  & { args: Expr[] }
  & (
    | { kind: "constant"; value: number | string }
    | { kind: "regex"; source: string }
    | { kind: "global"; name: string }
    | { kind: "local"; name: string; slot: number }
    /** `op` is empty for plain `=`. */
    | { kind: "assign"; op: string }
    | { kind: "step"; delta: number; prefix: boolean }
    | { kind: "arithmetic" | "compare"; op: string }
    | { kind: "builtin" | "call"; name: string }
    /** Its operands are the variable to read into, then the file or command, if any. */
    | { kind: "getline"; from: "main" | "file" | "command" }
    | { kind: Operator }
  );

/**
 * The expressions that need nothing but their operands. Those of `element` and `in` are the array
 * and the subscript. `list` is `(a, b)`, which as a subscript is joined with SUBSEP.
 */
export type Operator =
  | "field"
  | "element"
  | "in"
  | "list"
  | "concat"
  | "match"
  | "negate"
  | "plus"
  | "not"
  | "and"
  | "or"
  | "conditional";

/** Where `print` and `printf` write. */
export interface Redirection {
  mode: ">" | ">>" | "|";
  target: Expr;
}

/** A `case`, or with no `test` the `default`. */
export interface SwitchCase {
  test?: Expr;
  body: Stmt;
}

/** A statement. */
export type Stmt =
  | { kind: "block"; body: Stmt[] }
  | { kind: "expression"; expr: Expr }
  | { kind: "print" | "printf"; args: Expr[]; redirection?: Redirection }
  | { kind: "if"; test: Expr; then: Stmt; otherwise?: Stmt }
  /** Runs `body` while `test` holds. `step` runs after each turn, `continue` or not. */
  | { kind: "loop"; test?: Expr; body: Stmt; step?: Stmt }
  | { kind: "forIn"; variable: Expr; array: Expr; body: Stmt }
  | { kind: "switch"; subject: Expr; cases: SwitchCase[] }
  | { kind: "delete"; target: Expr }
  | { kind: "exit" | "return"; value?: Expr }
  | { kind: "break" | "continue" | "next" | "nextfile" }
  /** Stores in a local what may take a wait: see `lower`. */
  | { kind: "wait"; slot: number; expr: Expr }
  /** Stores an argument in a local, which may be an array. */
  | { kind: "hold"; slot: number; expr: Expr };

/** The times at which rules run. */
export const PHASES = ["BEGIN", "BEGINFILE", "main", "ENDFILE", "END"] as const;
export type Phase = typeof PHASES[number];

/** A function that the program defines. */
export interface Definition {
  parameters: string[];
  body: Stmt;
}

/** A whole program. */
export interface Script {
  rules: Record<Phase, Stmt[]>;
  functions: Map<string, Definition>;
}

export function operation(kind: Operator, ...args: Expr[]): Expr {
  return { kind, args };
}

export function constant(value: number | string): Expr {
  return { kind: "constant", value, args: [] };
}

export function wholeRecord(): Expr {
  return operation("field", constant(0));
}

export function assignment(target: Expr, value: Expr): Stmt {
  return { kind: "expression", expr: { kind: "assign", op: "", args: [target, value] } };
}

export function block(...body: Stmt[]): Stmt {
  return body.length === 1 ? body[0] : { kind: "block", body };
}

/** A statement that leaves the loop unless `test` holds. */
export function breakUnless(test: Expr): Stmt {
  return { kind: "if", test: operation("not", test), then: { kind: "break" } };
}

/** Whether an expression could name an array. */
export function isVariable({ kind }: Expr): boolean {
  return kind === "global" || kind === "local" || kind === "element";
}

export function isAssignable(expr: Expr): boolean {
  return isVariable(expr) || expr.kind === "field";
}

/** What to call a variable in an error. */
export function nameOf(expr: Expr): string {
  return expr.kind === "element" ? `${nameOf(expr.args[0])}[...]` : "name" in expr ? expr.name : "";
}
