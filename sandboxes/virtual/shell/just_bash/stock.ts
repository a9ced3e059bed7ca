// just-bash hands out its own commands and its guarded `fetch` only to a running custom command.
import type { BashOptions, ExecOptions, ResolvedCommandContext, SecureFetch } from "just-bash";
import { loadJustBash } from "./library.ts";

/** Runs `task` as the command `name` of a new stock `Bash`. */
export async function asCommand<T>(
  name: string,
  options: BashOptions,
  call: ExecOptions,
  task: (context: ResolvedCommandContext) => Promise<T>,
): Promise<T> {
  const { Bash, defineCommand } = await loadJustBash();
  let outcome: Promise<T> | undefined;
  const command = defineCommand(name, async (_, context) => {
    await Promise.allSettled([outcome = task(context)]);
    return { stdout: "", stderr: "", exitCode: 0 };
  });
  const bash = new Bash({ ...options, customCommands: [command], defenseInDepth: false });
  const { stderr } = await bash.exec(name, call);
  if (!outcome) throw new Error(stderr.trim());
  return await outcome;
}

/** A `fetch` that keeps to the application's allow-list. */
export function guardedFetch(network: NonNullable<BashOptions["network"]>): SecureFetch {
  return (url, options) =>
    asCommand("fetch", { network, commands: [] }, {}, ({ fetch }) => fetch!(url, options));
}
