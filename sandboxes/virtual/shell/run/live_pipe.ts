// Lets a loop read a pipe while its writer still runs, as in `generate | while read x; do ... done`.
// Only `read` can wait for more. Any other command that may read waits for the writer's end first.
import { Input, type Output } from "../../process/streams.ts";
import type { Shell } from "../state/shell.ts";
import { type Command, plainText } from "../syntax/tree.ts";
import { endsWithin } from "./early_reader.ts";
import { isOurs } from "./lookup.ts";

/** How long a writer has the pipe to itself. Most end by then. */
const HEAD_START_MS = 300;
const LOOK_EVERY_MS = 5;

const READING_BUILTINS = [".", "bash", "mapfile", "readarray", "sh", "source"];
const DEAF_PROGRAMS = ["basename", "date", "dirname", "expr", "mkdir", "seq", "sleep", "touch"];

function isShellCode(shell: Shell, stage: Command, alike: string): boolean {
  if (stage.kind !== "simple") return true;
  const name = plainText(stage.words[0]) ?? "";
  return name === alike || shell.functions.has(name);
}

/** Whether the writer may never end, and the reader may stop by itself. */
export function mayGoLive(shell: Shell, writer: Command, reader: Command): boolean {
  return isShellCode(shell, reader, "read") && isShellCode(shell, writer, "seq") &&
    !shell.options.has("lastpipe");
}

/** Waits for a writer. If that takes long, it gives an input that follows the pipe instead. */
export async function liveInput(
  shell: Shell,
  writer: Promise<number>,
  pipe: Output,
): Promise<Input | undefined> {
  const { call } = shell;
  const ended = writer.then(() => true, () => true);
  if (await endsWithin(ended, HEAD_START_MS)) return undefined;
  const input = new Input(() => new Uint8Array());
  input.refill = async (isPatient) => {
    const isOver = isPatient || await endsWithin(ended, LOOK_EVERY_MS);
    if (isOver) await writer;
    const bytes = pipe.take();
    if (bytes.length > 0) input.append(bytes);
    if (isOver) input.refill = undefined;
  };
  call.jobs.add(ended);
  ended.then(() => call.jobs.delete(ended));
  return input;
}

/** Waits for the writers of all that a command could read. Undefined when it need not wait. */
export function fillInputs(
  shell: Shell,
  name: string,
  args: string[],
  isBuiltin: boolean,
): Promise<unknown> | undefined {
  const isDeaf = isBuiltin
    ? !READING_BUILTINS.includes(name)
    : DEAF_PROGRAMS.includes(name) && !args.some((arg) => /^-\w*f|^--f/.test(arg)) &&
      isOurs(shell, name);
  const refill = !isDeaf && shell.descriptors.find((one) => one?.input?.refill)?.input?.refill;
  return refill ? shell.budget.race(refill(true)) : undefined;
}
