// The tree of a bc program.

/** A variable, or with an index an element of an array. */
export interface Place {
  kind: "place";
  name: string;
  index?: Expr;
}

/** An expression. */
export type Expr =
  | Place
  | { kind: "number"; text: string }
  /** A whole array, as an argument. Its name ends in `[]`. */
  | { kind: "array"; name: string }
  | { kind: "unary"; op: "-" | "!" | "("; operand: Expr }
  | { kind: "binary"; op: string; left: Expr; right: Expr }
  /** `op` is empty for plain `=`. */
  | { kind: "assign"; op: string; target: Place; value: Expr }
  | { kind: "step"; delta: number; prefix: boolean; target: Place }
  | { kind: "call"; name: string; args: Expr[] };

/** A function. The name of an array ends in `[]`, and starts with `*` when it is not copied. */
export interface Definition {
  kind: "define";
  name: string;
  isVoid: boolean;
  parameters: string[];
  autos: string[];
  body: Stmt;
}

/** A statement. */
export type Stmt =
  | Definition
  | { kind: "block"; body: Stmt[] }
  | { kind: "expression"; expr: Expr }
  | { kind: "print"; items: (string | Expr)[] }
  | { kind: "if"; test: Expr; then: Stmt; otherwise?: Stmt }
  | { kind: "loop"; start?: Expr; test?: Expr; step?: Expr; body: Stmt }
  | { kind: "return"; value?: Expr }
  | { kind: "break" | "continue" | "halt" };
