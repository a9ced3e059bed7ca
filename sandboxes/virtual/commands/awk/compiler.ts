// Compiles statements to closures.
import type { Key } from "./array.ts";
import { type Expr, nameOf, type Script, type Stmt, type SwitchCase, wholeRecord } from "./ast.ts";
import { sprintf } from "./builtins.ts";
import {
  type Action,
  andThen,
  Exit,
  leaving,
  type Outcome,
  runFrom,
  runLoop,
  Signal,
} from "./control.ts";
import { Expressions, type Thunk } from "./expressions.ts";
import { call, type Routine } from "./functions.ts";
import { getline } from "./getline.ts";
import { lower } from "./lower.ts";
import type { MainInput } from "./main_input.ts";
import { orderedKeys, sort } from "./order.ts";
import type { Runtime } from "./runtime.ts";
import { fatal, type Value } from "./values.ts";

const JUMPS = {
  break: Signal.Break,
  continue: Signal.Continue,
  next: Signal.Next,
  nextfile: Signal.NextFile,
};
const STEPS_PER_TURN = 3;

function perform(thunk: Thunk<unknown>): Action {
  return () => {
    thunk();
    return Signal.Done;
  };
}

export class Compiler {
  readonly #runtime: Runtime;
  readonly #input: MainInput;
  readonly #expressions: Expressions;

  constructor(runtime: Runtime, script: Script, input: MainInput) {
    this.#runtime = runtime;
    this.#input = input;
    this.#expressions = new Expressions(runtime);
    // A call may be compiled before its function is, so each has its routine from the start.
    for (const [name, { parameters }] of script.functions) {
      runtime.functions.set(name, this.routine([], parameters.length));
    }
    for (const [name, { body, parameters }] of script.functions) {
      Object.assign(runtime.functions.get(name)!, this.routine([body], parameters.length));
    }
  }

  routine(statements: Stmt[], parameters = 0): Routine {
    const { body, slots } = lower({ kind: "block", body: statements }, parameters);
    const since = this.#expressions.size;
    return { body: this.#statement(body), parameters, slots, cost: this.#cost(since) + slots };
  }

  #cost(since: number): number {
    return STEPS_PER_TURN + this.#expressions.size - since;
  }

  #statement(stmt: Stmt): Action {
    const runtime = this.#runtime;
    const expressions = this.#expressions;
    switch (stmt.kind) {
      case "block": {
        const actions = stmt.body.map((inner) => this.#statement(inner));
        return () => runFrom(actions, 0);
      }
      case "expression":
        return perform(expressions.value(stmt.expr));
      case "print":
      case "printf":
        return this.#print(stmt);
      case "if": {
        const [test, then] = [expressions.test(stmt.test), this.#statement(stmt.then)];
        if (!stmt.otherwise) return () => test() ? then() : Signal.Done;
        const otherwise = this.#statement(stmt.otherwise);
        return () => test() ? then() : otherwise();
      }
      case "loop": {
        const since = expressions.size;
        const test = stmt.test ? expressions.test(stmt.test) : () => true;
        const [body, step] = [this.#statement(stmt.body), stmt.step && this.#statement(stmt.step)];
        const loop = { test, body, step, cost: this.#cost(since) };
        return () => runLoop(loop, runtime.budget);
      }
      case "forIn":
        return this.#forIn(stmt);
      case "switch":
        return this.#switch(stmt.subject, stmt.cases);
      case "delete":
        return this.#delete(stmt.target);
      case "exit": {
        const code = stmt.value && expressions.number(stmt.value);
        return () => {
          throw new Exit(code && code() & 0xff);
        };
      }
      case "return": {
        const value = stmt.value && expressions.value(stmt.value);
        return () => {
          runtime.returned = value?.();
          return Signal.Return;
        };
      }
      case "hold": {
        const content = expressions.argument(stmt.expr);
        return perform(() => runtime.frame[stmt.slot].value = content());
      }
      case "wait":
        return this.#wait(stmt.expr, stmt.slot);
      default: {
        const signal = JUMPS[stmt.kind];
        return () => signal;
      }
    }
  }

  #printed(arg: Expr): Thunk<string> {
    const runtime = this.#runtime;
    const thunk = this.#expressions.printable(arg);
    return () => {
      const value = thunk();
      if (typeof value !== "number") return runtime.text(value);
      return runtime.numberText(value, runtime.settings.outputFormat);
    };
  }

  #print({ kind, args, redirection }: Stmt & { kind: "print" | "printf" }): Action {
    const expressions = this.#expressions;
    const { settings, io, budget } = this.#runtime;
    const items = args.length > 0 ? args : [wholeRecord()];
    const content = kind === "printf"
      ? sprintf(expressions, items)
      : expressions.joined(items.map((arg) => this.#printed(arg)), () => settings.outputSeparator);
    const name = redirection && expressions.text(redirection.target);
    return () => {
      const text = kind === "printf" ? content() : content() + settings.outputTerminator;
      budget.spend(10 + (text.length >> 1));
      (name ? io.output(redirection.mode, name()) : io.stdout).write(text);
      return Signal.Done;
    };
  }

  #forIn(stmt: Stmt & { kind: "forIn" }): Action {
    const runtime = this.#runtime;
    const since = this.#expressions.size;
    const array = this.#expressions.array(stmt.array);
    const variable = this.#expressions.cell(stmt.variable);
    const body = this.#statement(stmt.body);
    const cost = this.#cost(since);
    const visit = (keys: Key[]): Outcome => {
      let at = 0;
      const test = (): boolean => {
        if (at === keys.length) return false;
        variable().value = `${keys[at++]}`;
        return true;
      };
      return runLoop({ test, body, step: undefined, cost }, runtime.budget);
    };
    return () =>
      andThen(orderedKeys(runtime, array(), runtime.lookUp("PROCINFO", "sorted_in")), visit);
  }

  #switch(subject: Expr, cases: SwitchCase[]): Action {
    const runtime = this.#runtime;
    const expressions = this.#expressions;
    const value = expressions.value(subject);
    const bodies = cases.map(({ body }) => this.#statement(body));
    const fallback = cases.findIndex(({ test }) => !test);
    const tests = cases.map(({ test }): (value: Value) => boolean => {
      if (!test) return () => false;
      if (test.kind === "regex") {
        const regex = expressions.regex(test);
        return (value) => regex().test(runtime.text(value));
      }
      const label = expressions.value(test);
      return (value) => runtime.compare(value, label()) === 0;
    });
    return () => {
      const chosen = value();
      const found = tests.findIndex((test) => test(chosen));
      if (found < 0 && fallback < 0) return Signal.Done;
      return andThen(runFrom(bodies, found < 0 ? fallback : found), leaving);
    };
  }

  #delete(target: Expr): Action {
    const isElement = target.kind === "element";
    const array = this.#expressions.array(isElement ? target.args[0] : target);
    const key = isElement && this.#expressions.key(target.args[1]);
    return perform(key ? () => array().delete(key()) : () => array().clear());
  }

  #wait(expr: Expr, slot: number): Action {
    const runtime = this.#runtime;
    if (expr.kind === "call") return this.#call(expr.name, expr.args, slot);
    const start = expr.kind === "getline"
      ? getline(this.#expressions, this.#input, expr)
      : this.#builtin(nameOf(expr), expr.args);
    const store = (result: number): Signal => {
      runtime.frame[slot].value = result;
      return Signal.Done;
    };
    return () => andThen(start(), store);
  }

  #builtin(name: string, args: Expr[]): Thunk<number | Promise<number>> {
    if (name === "asort" || name === "asorti") {
      return sort(this.#expressions, args, name === "asorti");
    }
    const { io } = this.#runtime;
    const text = this.#expressions.text(args[0]);
    return name === "system" ? () => io.system(text()) : () => io.close(text());
  }

  #call(name: string, args: Expr[], slot: number): Action {
    const routine = this.#runtime.functions.get(name);
    if (!routine) throw fatal(`function \`${name}' not defined`);
    const values = args.slice(0, routine.parameters).map((arg) => this.#expressions.argument(arg));
    return call(this.#runtime, routine, values, slot);
  }
}
