/**
 * A sandbox that runs real bash on this computer, with this user's rights. It isolates nothing.
 *
 * @module
 */
import { existsSync, mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import process from "node:process";
import { isAbsolute, resolve } from "../src/core/paths.ts";
import { checkNumber, checkOptionNames } from "../src/core/values.ts";
import { localFiles } from "./local/files.ts";
import { LocalJobs } from "./local/jobs.ts";
import {
  createMachineSandbox,
  type MachineSandbox,
  type MachineSandboxOptions,
} from "./machine/sandbox.ts";

export * from "./machine/mod.ts";

/** Options of {@linkcode createLocalSandbox}. */
export interface LocalSandboxConfig extends MachineSandboxOptions {
  /**
   * Variables of the host to pass on: a list of names, or `true` for all, secrets included.
   * Commands always get PATH, HOME, USER, LOGNAME, TMPDIR, TZ, LANG, LC_ALL and LC_CTYPE.
   */
  inheritEnv?: boolean | readonly string[];
}

const HARMLESS_VARIABLES = "PATH HOME USER LOGNAME TMPDIR TZ LANG LC_ALL LC_CTYPE".split(" ");

function environmentFor({ env, inheritEnv }: LocalSandboxConfig): Record<string, string> {
  const names = inheritEnv === true
    ? Object.keys(process.env)
    : [...HARMLESS_VARIABLES, ...inheritEnv || []];
  const inherited = names.flatMap((name) => {
    const value = process.env[name];
    return value === undefined ? [] : [[name, value]];
  });
  return { ...Object.fromEntries(inherited), ...env };
}

/**
 * Creates a shell in a folder of this computer, by default the current one.
 *
 * @example
 * ```ts ignore
 * import { createLocalSandbox } from "@sluice/sluice/local";
 *
 * const sandbox = createLocalSandbox({ cwd: "/tmp/workspace" });
 * await sandbox.exec("mkdir -p src && cd src");
 * console.log(sandbox.cwd); // "/tmp/workspace/src"
 * await sandbox.destroy();
 * ```
 */
export function createLocalSandbox(config: LocalSandboxConfig = {}): MachineSandbox {
  checkOptionNames("createLocalSandbox", config, ["cwd", "env", "inheritEnv", "maxBuffer"]);
  checkNumber("maxBuffer", config.maxBuffer, 2);
  if (process.platform === "win32") {
    throw new Error("createLocalSandbox needs Linux or macOS. Use WSL, or createVirtualSandbox.");
  }
  const env = environmentFor(config);
  const workingDirectory = resolve(process.cwd(), config.cwd ?? ".");
  mkdirSync(workingDirectory, { recursive: true });
  const home = resolve(env.TMPDIR || "/tmp", `.sluice.${crypto.randomUUID()}`);
  const jobs = new LocalJobs(home, env);

  const sandbox = createMachineSandbox({
    ...localFiles,
    home,
    workingDirectory,
    start: jobs.start,
    async destroy() {
      await jobs.killAll();
      await rm(home, { recursive: true, force: true });
    },
  }, config);
  sandbox.rgPath = env.PATH?.split(":").filter(isAbsolute).map((folder) => resolve(folder, "rg"))
    .find((path) => existsSync(path));
  return sandbox;
}
