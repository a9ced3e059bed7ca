import { unsupported } from "../../process/process.ts";
import {
  assignment,
  block,
  breakUnless,
  type Expr,
  operation,
  type Phase,
  PHASES,
  type Redirection,
  type Script,
  type Stmt,
  type SwitchCase,
} from "./ast.ts";
import { ExpressionParser } from "./expression_parser.ts";
import { Lexer } from "./lexer.ts";

const TERMINATORS = [";", "\n", "}", "end"];
const REDIRECTIONS = [">", ">>", "|"];

/** The statements that may stand in each place, outside any loop. */
const JUMPS: Record<Phase | "function", string[]> = {
  BEGIN: [],
  BEGINFILE: ["nextfile"],
  main: ["next", "nextfile"],
  ENDFILE: [],
  END: [],
  function: ["next", "nextfile", "return"],
};

/**
 * Parses a program.
 * @throws {CommandError} With the line and the place of a syntax error.
 */
export function parse(source: string): Script {
  return new Parser(source).script();
}

class Parser {
  readonly #lexer: Lexer;
  readonly #expressions: ExpressionParser;
  readonly #script: Script = {
    rules: { BEGIN: [], BEGINFILE: [], main: [], ENDFILE: [], END: [] },
    functions: new Map(),
  };
  #jumps: string[] = [];

  constructor(source: string) {
    this.#lexer = new Lexer(source);
    this.#expressions = new ExpressionParser(this.#lexer);
  }

  script(): Script {
    const lexer = this.#lexer;
    for (this.#skipTerminators(); !lexer.sees("end"); this.#skipTerminators()) {
      if (lexer.eat("@")) {
        throw unsupported(
          `@${lexer.token.text}`,
          "pass each source file with -f, or use -i inplace",
        );
      }
      if (lexer.eat("function") || lexer.eat("func")) {
        this.#function();
        continue;
      }
      const phase = PHASES.find((name) => lexer.eat(name)) ?? "main";
      this.#jumps = JUMPS[phase];
      this.#script.rules[phase].push(
        phase !== "main" || lexer.sees("{") ? this.#block() : this.#patternRule(),
      );
    }
    return this.#script;
  }

  #skipTerminators(): void {
    while (this.#lexer.eat("\n") || this.#lexer.eat(";"));
  }

  #function(): void {
    const lexer = this.#lexer;
    if (lexer.sees("builtin")) {
      throw lexer.error(`\`${lexer.token.text}' is a built-in function, it cannot be redefined`);
    }
    const { text: name } = lexer.sees("call") ? lexer.next() : lexer.expect("name");
    if (this.#script.functions.has(name)) throw lexer.error(`function \`${name}' is defined twice`);
    const parameters: string[] = [];
    lexer.expect("(");
    while (!lexer.eat(")")) {
      if (parameters.length > 0) lexer.expect(",");
      lexer.skipNewlines();
      if (parameters.includes(lexer.token.text)) throw lexer.error("duplicate parameter");
      parameters.push(lexer.expect("name").text);
    }
    lexer.skipNewlines();
    this.#jumps = JUMPS.function;
    this.#expressions.parameters = parameters;
    this.#script.functions.set(name, { parameters, body: this.#block() });
    this.#expressions.parameters = [];
  }

  #patternRule(): Stmt {
    const lexer = this.#lexer;
    const [first, last, extra] = this.#expressions.list(false);
    if (extra || !lexer.sees("{", ";", "\n", "end")) throw lexer.unexpected();
    const action: Stmt = lexer.sees("{") ? this.#block() : { kind: "print", args: [] };
    if (!last) return { kind: "if", test: first, then: action };
    const name = `in range ${this.#script.rules.main.length}`;
    const inRange: Expr = { kind: "global", name, args: [] };
    const then = block(assignment(inRange, operation("not", last)), action);
    return { kind: "if", test: operation("or", inRange, first), then };
  }

  #block(): Stmt {
    this.#lexer.expect("{");
    const body = this.#statements("}");
    this.#lexer.next();
    return body;
  }

  #statements(...closers: string[]): Stmt {
    const body: Stmt[] = [];
    for (this.#skipTerminators(); !this.#lexer.sees(...closers); this.#skipTerminators()) {
      body.push(this.#statement());
    }
    return body.length === 1 ? body[0] : { kind: "block", body };
  }

  #statement(): Stmt {
    const lexer = this.#lexer;
    lexer.skipNewlines();
    return this.#expressions.nested(() => {
      if (lexer.sees("{")) return this.#block();
      if (lexer.eat(";")) return block();
      if (lexer.eat("if")) return this.#if();
      if (lexer.eat("while")) return { kind: "loop", test: this.#test(), body: this.#loopBody() };
      if (lexer.eat("for")) return this.#for();
      if (lexer.eat("switch")) return this.#switch();
      if (lexer.eat("do")) return this.#do();
      const statement = this.#simple();
      if (!lexer.sees(...TERMINATORS)) throw lexer.unexpected();
      return statement;
    });
  }

  #test(): Expr {
    this.#lexer.expect("(");
    const test = this.#expressions.expression();
    this.#lexer.expect(")");
    return test;
  }

  #allowing<T>(jumps: string[], parse: () => T): T {
    const outer = this.#jumps;
    this.#jumps = [...outer, ...jumps];
    const result = parse();
    this.#jumps = outer;
    return result;
  }

  #loopBody(): Stmt {
    return this.#allowing(["break", "continue"], () => this.#statement());
  }

  #if(): Stmt {
    const [test, then] = [this.#test(), this.#statement()];
    const afterThen = this.#lexer.token;
    this.#skipTerminators();
    if (this.#lexer.eat("else")) return { kind: "if", test, then, otherwise: this.#statement() };
    this.#lexer.token = afterThen;
    return { kind: "if", test, then };
  }

  #do(): Stmt {
    const body = this.#loopBody();
    this.#skipTerminators();
    this.#lexer.expect("while");
    return { kind: "loop", body, step: breakUnless(this.#test()) };
  }

  #for(): Stmt {
    const lexer = this.#lexer;
    lexer.expect("(");
    const start = lexer.sees(";") ? block() : this.#simple();
    if (start.kind === "expression" && start.expr.kind === "in" && lexer.sees(")")) {
      const [array, variable] = start.expr.args;
      if (variable.kind !== "global" && variable.kind !== "local") throw lexer.unexpected();
      lexer.next();
      return { kind: "forIn", variable, array, body: this.#loopBody() };
    }
    lexer.expect(";");
    lexer.skipNewlines();
    const test = lexer.sees(";") ? undefined : this.#expressions.expression();
    lexer.expect(";");
    lexer.skipNewlines();
    const step = lexer.sees(")") ? undefined : this.#simple();
    lexer.expect(")");
    return block(start, { kind: "loop", test, step, body: this.#loopBody() });
  }

  #switch(): Stmt {
    const lexer = this.#lexer;
    const subject = this.#test();
    const cases: SwitchCase[] = [];
    lexer.skipNewlines();
    lexer.expect("{");
    lexer.skipNewlines();
    while (!lexer.eat("}")) {
      const isDefault = lexer.eat("default");
      if (!isDefault) lexer.expect("case");
      const test = isDefault ? undefined : this.#expressions.concatenation();
      const label = test?.kind === "negate" || test?.kind === "plus" ? test.args[0] : test;
      if (label && label.kind !== "constant" && label.kind !== "regex") {
        throw lexer.error("a case must be a number, a string or a regex");
      }
      lexer.expect(":");
      const body = this.#allowing(["break"], () => this.#statements("case", "default", "}"));
      cases.push({ test, body });
    }
    return { kind: "switch", subject, cases };
  }

  #simple(): Stmt {
    const lexer = this.#lexer;
    const kind = lexer.token.type;
    switch (kind) {
      case "print":
      case "printf":
        return this.#print(kind);
      case "delete":
        lexer.next();
        return { kind, target: this.#expressions.variable() };
      case "exit":
      case "return":
      case "break":
      case "continue":
      case "next":
      case "nextfile":
        if (kind !== "exit" && !this.#jumps.includes(kind)) {
          throw lexer.error(`\`${kind}' is not allowed here`);
        }
        lexer.next();
        if (lexer.sees(...TERMINATORS) || (kind !== "exit" && kind !== "return")) return { kind };
        return { kind, value: this.#expressions.expression() };
      default:
        return { kind: "expression", expr: this.#expressions.expression() };
    }
  }

  #print(kind: "print" | "printf"): Stmt {
    const lexer = this.#lexer;
    lexer.next();
    const isBare = lexer.sees(...TERMINATORS, ...REDIRECTIONS, ")");
    const items = isBare ? [] : this.#expressions.list(true);
    const args = items.length === 1 && items[0].kind === "list" ? items[0].args : items;
    if (!lexer.sees(...REDIRECTIONS)) return { kind, args };
    const mode = lexer.next().type as Redirection["mode"];
    return { kind, args, redirection: { mode, target: this.#expressions.concatenation() } };
  }
}
