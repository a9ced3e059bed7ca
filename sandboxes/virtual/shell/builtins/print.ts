import { decodeEscapes } from "../../lib/escapes.ts";
import { CommandError } from "../../process/process.ts";
import { Collector } from "../../process/sinks.ts";
import { decodeText } from "../../process/text.ts";
import { expandReference } from "../expand/words.ts";
import { runProgram } from "../run/program.ts";
import type { Shell } from "../state/shell.ts";
import { assign, targetOf } from "../state/values.ts";

export function echo(shell: Shell, args: string[]): number {
  let escapes = shell.options.has("xpg_echo");
  let end = "\n";
  let first = 0;
  for (; args[first]?.[0] === "-" && /^-[neE]+$/.test(args[first]); first++) {
    for (const letter of args[first].slice(1)) {
      if (letter === "n") end = "";
      else escapes = letter === "e";
    }
  }
  const text = (first === 0 ? args : args.slice(first)).join(" ") + end;
  shell.print(escapes ? decodeEscapes(text, "echo") : text);
  return 0;
}

/** The program `printf`, with `-v NAME` to keep its output in a variable. */
export async function printf(shell: Shell, args: string[]): Promise<number> {
  if (!args[0]?.startsWith("-v")) {
    return await runProgram(shell, "printf", args, { isBuiltin: true });
  }
  const name = args.shift()!.slice(2) || args.shift();
  if (name === undefined) throw new CommandError("-v: option requires an argument", 2);
  const stdout = shell.descriptors[1];
  const sink = new Collector(shell.system.fs.ledger);
  shell.descriptors[1] = { sink };
  const status = await runProgram(shell, "printf", args).finally(() =>
    shell.descriptors[1] = stdout
  );
  const [value] = decodeText(sink.take()).split("\0");
  assign(shell, { ...await expandReference(shell, targetOf(name)), value });
  return status;
}
