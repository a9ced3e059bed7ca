// Runs the filter in jq.
import { toBytes, toText } from "../../../../src/core/bytes.ts";
import { type Context, Input, unsupported } from "../../command/mod.ts";
import { Output } from "../../process/output.ts";
import { CommandError } from "../../process/process.ts";
import { Collector } from "../../process/sinks.ts";
import { MemorySource } from "../../process/sources.ts";
import { jq } from "../jq/jq.ts";
import { type Node, parseStream } from "./parse.ts";
import { toJson, type Value } from "./values.ts";

/** A filter, and the options that go to jq with it. */
export interface Filter {
  text: string;
  args: string[];
}

const COMPILE_ERROR = 3;
const STEPS_PER_CHARACTER = 8;
/** A string, in which nothing is translated, or a call of the Go yq's `env` or `strenv`. */
const VARIABLE = /"(?:[^"\\]|\\.)*"|\b(str)?env\((\w+)\)/g;

/** Puts jq's words in place of the few of the Go yq's that models use most. */
export function translate(ctx: Context, text: string): string {
  if (/\b(type|kind)\s*[!=]=\s*"(!!\w+|map|seq|scalar)"/.test(text)) {
    throw unsupported(
      'a type like "!!str"',
      `jq's are "string", "number", "boolean", "null", "array" and "object"`,
    );
  }
  return text.replace(VARIABLE, (all, isString?: string, name?: string) => {
    if (name === undefined) return all;
    if (!Object.hasOwn(ctx.process.env, name)) throw ctx.error(`${all}: ${name} is not exported`);
    return isString
      ? `$ENV["${name}"]`
      : `($ENV["${name}"] | . as $text | try (fromjson | select(tojson == $text) // $text) catch $text)`;
  });
}

function runJq(
  ctx: Context,
  args: string[],
  roots: readonly Node[],
  streams: { stdout: Output; stderr?: Output },
): Promise<number> {
  const { process } = ctx;
  const size = roots.reduce((sum, root) => sum + root.size, 0);
  ctx.reserve(3 * size);
  ctx.spend(size * STEPS_PER_CHARACTER);
  const json = toBytes(roots.map(({ value }) => toJson(value)).join("\n") || "null");
  const stdin = new Input("-", new MemorySource(json), process);
  return jq({ ...process, ...streams, args, stdin, readAhead: async () => {} });
}

function check(status: number): number {
  if (status !== COMPILE_ERROR) return status;
  throw new CommandError(
    `this yq takes jq's language, without the Go yq's own operators. Write a key with a hyphen as .["a-b"]`,
    status,
  );
}

/** Lets jq print its results, and gives its status. */
export async function printJson(
  ctx: Context,
  { text, args }: Filter,
  roots: readonly Node[],
  stdout: Output,
): Promise<number> {
  return check(await runJq(ctx, [...args, ` ${text}`], roots, { stdout }));
}

/** The results for each input, or else jq's status once it has said what is wrong. */
export async function evaluate(
  ctx: Context,
  filter: Filter,
  roots: readonly Node[],
): Promise<Value[][] | number> {
  const { budget, fs: { ledger }, stderr, onExit } = ctx.process;
  const [results, messages] = [new Collector(ledger), new Collector(ledger)];
  onExit(() => [results, messages].forEach((collector) => collector.discard()));
  const streams = { stdout: new Output(results, budget), stderr: new Output(messages, budget) };
  // jq goes on after an input that fails, and its status is that of the last one.
  const status = await runJq(ctx, [...filter.args, "-ac", `[${filter.text}\n]`], roots, streams);
  // Compiled alone, the filter is quoted in the message as it was typed.
  if (status === COMPILE_ERROR) {
    return await printJson(ctx, filter, [], streams.stdout) || check(status);
  }
  const said = toText(messages.take());
  stderr.write(said);
  if (status !== 0 || /^jq: error/m.test(said)) return status || 5;
  const json = toText(results.take()).replaceAll("\n", "\n---\n");
  return (await parseStream(ctx, "the result", json)).roots.map(({ value }) => value as Value[]);
}
