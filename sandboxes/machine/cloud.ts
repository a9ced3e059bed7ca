// The options and the start of a cloud sandbox, whatever its provider.
import { ensureSandboxTools } from "../../src/core/ensure_tools.ts";
import { messageOf } from "../../src/core/errors.ts";
import type { Sandbox } from "../../src/core/sandbox.ts";
import { checkNumber, checkOptionNames } from "../../src/core/values.ts";
import { type Cloud, openMachine } from "./cloud_machine.ts";
import { keptAlive } from "./keep_alive.ts";
import {
  createMachineSandbox,
  type MachineSandbox,
  type MachineSandboxOptions,
} from "./sandbox.ts";

/** Options of both cloud sandboxes. */
export interface CloudSandboxOptions extends MachineSandboxOptions {
  /** The `id` of a sandbox to reconnect to. The options that shape a new machine then don't apply. */
  sandboxId?: string;
  /** Milliseconds that the machine lives after it was last used. Default: 300,000. */
  timeout?: number;
  /** Whether to find or install ripgrep, which makes Grep faster. Default: true. */
  ensureTools?: boolean;
  /** The provider's SDK, from `import * as sdk`. A bundle needs it. Default: the installed one. */
  sdk?: object;
}

/** A sandbox on a provider's machine. */
export interface CloudSandbox extends MachineSandbox {
  /** Pass it as `sandboxId` to reconnect. */
  readonly id: string;
}

/** Await it for the sandbox. Without `await`, its methods wait for the machine, and `id` follows. */
export type StartingSandbox = Promise<CloudSandbox> & Sandbox;

const OPTIONS = ["cwd", "env", "maxBuffer", "sandboxId", "timeout", "ensureTools", "sdk"];

/** Throws unless every option is a common one or among the provider's `own`, and well formed. */
export function checkCloudOptions(
  owner: string,
  options: CloudSandboxOptions,
  own: readonly string[],
): void {
  checkOptionNames(owner, options, [...OPTIONS, ...own]);
  checkNumber("timeout", options.timeout);
  checkNumber("maxBuffer", options.maxBuffer, 2);
}

async function open(cloud: Cloud, options: CloudSandboxOptions): Promise<CloudSandbox> {
  const machine = await openMachine(cloud, options.cwd).catch(async (error) => {
    // Nobody else knows the id of a machine that we have just created.
    if (options.sandboxId === undefined) await cloud.destroy().catch(() => {});
    throw error;
  });
  const sandbox = Object.assign(createMachineSandbox(machine, options), { id: cloud.id });
  if (options.ensureTools ?? true) {
    await ensureSandboxTools(sandbox).catch((error) => {
      console.warn(`${messageOf(error)}\nGrep works without it, but more slowly.`);
    });
  }
  return sandbox;
}

export function createCloudSandbox(
  connecting: Promise<Cloud>,
  options: CloudSandboxOptions,
): StartingSandbox {
  const started = connecting.then(async (cloud): Promise<CloudSandbox> => {
    const sandbox = await open(
      keptAlive(cloud, options.sandboxId === undefined, options.timeout),
      options,
    );
    const { id, rgPath, workingDirectory } = sandbox;
    Object.assign(started, { id, rgPath, workingDirectory });
    return sandbox;
  });
  const methods: Sandbox = {
    exec: async (command, call) => (await started).exec(command, call),
    execStreaming: async (command, call) => (await started).execStreaming(command, call),
    readFile: async (path) => (await started).readFile(path),
    readBytes: async (path) => (await started).readBytes(path),
    writeFile: async (path, content) => (await started).writeFile(path, content),
    writeBytes: async (path, content) => (await started).writeBytes(path, content),
    readDir: async (path) => (await started).readDir(path),
    fileExists: async (path) => (await started).fileExists(path),
    isDirectory: async (path) => (await started).isDirectory(path),
    destroy: () => started.then((sandbox) => sandbox.destroy(), () => {}),
  };
  return Object.assign(started, methods);
}
