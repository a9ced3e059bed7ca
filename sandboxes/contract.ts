/**
 * The checks that a sandbox must pass to work with every tool, for any test runner.
 *
 * @module
 */
import type { Sandbox } from "../src/core/sandbox.ts";
import { checkOptionNames } from "../src/core/values.ts";
import { COMMAND_CHECKS, STATE_CHECKS } from "./contract/commands.ts";
import { FILE_CHECKS } from "./contract/files.ts";

export type { ExecOptions, ExecResult, Sandbox } from "../src/core/sandbox.ts";

/** One check. `run` rejects when the sandbox fails it. */
export interface ContractTest {
  /** The behaviour that is checked. */
  name: string;
  /** Creates a sandbox, checks it and destroys it. */
  run(): Promise<void>;
}

/** Options of {@linkcode sandboxContract}. */
export interface ContractOptions {
  /**
   * Whether the shell keeps its directory, variables and functions between commands.
   * Default: whether the sandbox has a `cwd`, which is how the tools tell.
   */
  persistentShell?: boolean;
}

/**
 * Lists the checks. Each one calls `create`, and writes only below the directory that the shell
 * starts in, which should be empty. An optional member is checked when the sandbox has it.
 *
 * @example
 * ```ts
 * import { createVirtualSandbox } from "@sluice/sluice";
 * import { sandboxContract } from "@sluice/sluice/contract";
 *
 * // In a test file: Deno.test(name, run), or the `test` of your own runner.
 * for (const { run } of sandboxContract(() => createVirtualSandbox())) await run();
 * ```
 */
export function sandboxContract(
  create: () => Sandbox | Promise<Sandbox>,
  options: ContractOptions = {},
): ContractTest[] {
  checkOptionNames("sandboxContract", options, ["persistentShell"]);
  const checks = { ...FILE_CHECKS, ...COMMAND_CHECKS, ...STATE_CHECKS };
  return Object.entries(checks).map(([name, check]) => ({
    name,
    async run() {
      const sandbox = await create();
      try {
        const keepsState = options.persistentShell ?? sandbox.cwd !== undefined;
        if (keepsState || !(name in STATE_CHECKS)) await check(sandbox);
      } finally {
        await sandbox.destroy();
      }
    },
  }));
}
