import { CommandError } from "../../process/process.ts";
import { COMPARISONS, testBinary, testUnary } from "../run/conditions.ts";
import { complain } from "../run/failures.ts";
import { unanswered } from "../run/handling.ts";
import type { Shell } from "../state/shell.ts";
import { BINARY_TEST, UNARY_TEST } from "../syntax/conditions.ts";

function integer(text: string): bigint {
  const value = /^\s*[-+]?\d{1,40}[ \t]*$/.test(text) ? BigInt(text) : undefined;
  if (value !== undefined && value === BigInt.asIntN(64, value)) return value;
  throw new CommandError(`${text}: integer expression expected`, 2);
}

function compare(shell: Shell, left: string, operator: string, right: string): boolean {
  return COMPARISONS[operator]?.(integer(left), integer(right)) ??
    testBinary(shell, operator, left, right);
}

/** Five arguments or more, with `!`, `-a`, `-o` and parentheses. */
async function testExpression(shell: Shell, args: string[]): Promise<boolean> {
  let at = 0;
  const take = (word: string): boolean => args[at] === word && ++at > 0;
  async function term(): Promise<boolean> {
    if (at >= args.length) throw new CommandError("argument expected", 2);
    if (take("!")) return !await term();
    if (take("(")) {
      const inner = await either();
      if (!take(")")) throw new CommandError("`)' expected", 2);
      return inner;
    }
    if (at + 2 < args.length && BINARY_TEST.test(args[at + 1])) {
      return compare(shell, args[at++], args[at++], args[at++]);
    }
    const isUnary = at + 1 < args.length && UNARY_TEST.test(args[at]);
    return await testUnary(shell, isUnary ? args[at++] : "-n", args[at++]);
  }
  async function both(): Promise<boolean> {
    let result = await term();
    while (take("-a")) result = await term() && result;
    return result;
  }
  async function either(): Promise<boolean> {
    let result = await both();
    while (take("-o")) result = await both() || result;
    return result;
  }
  const result = await either();
  if (at < args.length) throw new CommandError("too many arguments", 2);
  return result;
}

/** POSIX decides what up to four arguments mean by their number. */
async function holds(shell: Shell, args: string[]): Promise<boolean> {
  const [first = "", second, third] = args;
  if (args.length <= 1) return first !== "";
  if (args.length === 3 && BINARY_TEST.test(second)) return compare(shell, first, second, third);
  if (args.length === 3 && second === "-a") return first !== "" && third !== "";
  if (args.length === 3 && second === "-o") return first !== "" || third !== "";
  if (args.length <= 4 && first === "!") return !await holds(shell, args.slice(1));
  if (args.length === 2) {
    if (!UNARY_TEST.test(first)) throw new CommandError(`${first}: unary operator expected`, 2);
    return await testUnary(shell, first, second);
  }
  if (args.length <= 4 && first === "(" && args.at(-1) === ")") {
    return await holds(shell, args.slice(1, -1));
  }
  if (args.length === 3) throw new CommandError(`${second}: binary operator expected`, 2);
  return await testExpression(shell, args);
}

/** `test` and `[`. */
export async function test(shell: Shell, args: string[], name: string): Promise<number> {
  try {
    if (name === "[" && args.pop() !== "]") throw new CommandError("missing `]'", 2);
    return await holds(shell, args) ? 0 : 1;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    return unanswered(shell, complain(shell, `bash: ${name}`, error));
  }
}
