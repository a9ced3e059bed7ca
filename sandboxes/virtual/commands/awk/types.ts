import type { Expr } from "./ast.ts";
import { TEXT_BUILTINS } from "./builtins.ts";

/** The type that an expression is sure to have. A boolean is the number 1 or 0. */
export function typeOf(expr: Expr): "number" | "string" | "boolean" | "any" {
  switch (expr.kind) {
    case "constant":
      return typeof expr.value === "number" ? "number" : "string";
    case "arithmetic":
    case "step":
    case "negate":
    case "plus":
      return "number";
    case "assign":
      return expr.op ? "number" : "any";
    case "concat":
    case "list":
      return "string";
    case "builtin":
      if (expr.name === "gensub") return "any";
      return Object.hasOwn(TEXT_BUILTINS, expr.name) ? "string" : "number";
    case "global":
      return expr.name === "NF" ? "number" : "any";
    case "local":
    case "element":
    case "field":
    case "conditional":
      return "any";
    default:
      return "boolean";
  }
}
