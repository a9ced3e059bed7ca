/**
 * A sandbox in a Vercel microVM, through `@vercel/sandbox`, which you install.
 *
 * @module
 */
import { createRequire } from "node:module";
import process from "node:process";
import { isWorkers } from "../src/core/runtime.ts";
import { messageOf } from "../src/core/errors.ts";
import { sdkLoader } from "../src/core/optional.ts";
import {
  checkCloudOptions,
  type CloudSandboxOptions,
  createCloudSandbox,
  type StartingSandbox,
} from "./machine/cloud.ts";
import type { Cloud } from "./machine/cloud_machine.ts";
import { VERCEL_SDK, type VercelSdk } from "./machine/sdks.ts";

export * from "./machine/mod.ts";
export type { CloudSandbox, CloudSandboxOptions, StartingSandbox } from "./machine/cloud.ts";

/** Options of {@linkcode createVercelSandbox}. */
export interface VercelSandboxConfig extends CloudSandboxOptions {
  /** Picks one of Vercel's images: `node22`, `node24`, `node26` or `python3.14`. */
  runtime?: string;
  /** The image by its full name, in place of `runtime`. Default: Vercel's universal image. */
  image?: string;
  /** The size of the machine. */
  resources?: { vcpus: number };
  /** What the machine may reach. Default: everything. */
  networkPolicy?: "allow-all" | "deny-all" | { allow: string[] };
  /** Whether the files outlive `timeout`, in a snapshot, until `destroy`. Default: Vercel's, true. */
  persistent?: boolean;
  /** An access token, with `teamId` and `projectId`. Default: the project's OIDC token. */
  token?: string;
  /** Default with `token`: the variable VERCEL_TEAM_ID. */
  teamId?: string;
  /** Default with `token`: the variable VERCEL_PROJECT_ID. */
  projectId?: string;
  /** Sends the requests. Default: the runtime's own on Bun and Workers, else the SDK's. */
  fetch?: typeof fetch;
}

const OPTIONS = [
  "runtime",
  "image",
  "resources",
  "networkPolicy",
  "persistent",
  "token",
  "teamId",
  "projectId",
  "fetch",
] satisfies (keyof VercelSandboxConfig)[];

const IMAGES = new Map([
  ["node22", "vercel/sandbox/node:22"],
  ["node24", "vercel/sandbox/node:24"],
  ["node26", "vercel/sandbox/node:26"],
  ["python3.14", "vercel/sandbox/python:3.14"],
]);

function imageFor({ runtime, image }: VercelSandboxConfig): string | undefined {
  if (runtime === undefined) return image;
  if (image !== undefined) throw new TypeError("Give either runtime or image, not both");
  if (IMAGES.has(runtime)) return IMAGES.get(runtime);
  const known = [...IMAGES.keys()].join(", ");
  throw new TypeError(`Vercel has no runtime "${runtime}". Use one of ${known}, or give an image.`);
}

function credentialsFor(config: VercelSandboxConfig): object {
  if ((config.token ?? config.teamId ?? config.projectId) === undefined) return {};
  const credentials = {
    token: config.token,
    teamId: config.teamId ?? process.env.VERCEL_TEAM_ID,
    projectId: config.projectId ?? process.env.VERCEL_PROJECT_ID,
  };
  const missing = Object.entries(credentials).filter(([, value]) => !value).map(([name]) => name);
  if (missing.length === 0) return credentials;
  throw new TypeError(`Vercel needs token, teamId and projectId together. Missing: ${missing}`);
}

function isInstalled(name: string): boolean {
  try {
    return Boolean(import.meta.resolve(name));
  } catch {
    return false;
  }
}

async function loadSdk({ sdk }: VercelSandboxConfig): Promise<VercelSdk> {
  if (sdk || !process.versions.bun || !isInstalled(VERCEL_SDK.name)) {
    return await sdkLoader<VercelSdk>("createVercelSandbox", VERCEL_SDK, sdk)();
  }
  // Bun's built-in undici lacks a class that the SDK imports for a transport that we replace.
  // Only the CommonJS build sees an addition to that module.
  const load = createRequire(import.meta.resolve(VERCEL_SDK.name));
  load("undici").Dispatcher1Wrapper ??= class {};
  return load(VERCEL_SDK.name);
}

/** The SDK's transport compiles WebAssembly, which Workers forbid, and Bun replaces it. */
function defaultFetch(): typeof fetch | undefined {
  return isWorkers() || process.versions.bun ? (input, init) => fetch(input, init) : undefined;
}

async function connect(config: VercelSandboxConfig): Promise<Cloud> {
  checkCloudOptions("createVercelSandbox", config, OPTIONS);
  const { sandboxId, timeout, resources, env, networkPolicy, persistent } = config;
  const shape = { image: imageFor(config), timeout, resources, env, networkPolicy, persistent };
  const access = { ...credentialsFor(config), fetch: config.fetch ?? defaultFetch() };
  const { APIError, Sandbox } = await loadSdk(config);
  // When a gateway answers with text, the SDK's own message is only that it is not JSON.
  const failedTo = (action: string) => (cause: unknown): never => {
    const status = cause instanceof APIError ? ` (HTTP ${cause.response.status})` : "";
    throw new Error(`Could not ${action}${status}: ${messageOf(cause)}`, { cause });
  };
  const machine = sandboxId === undefined
    ? await Sandbox.create({ ...access, ...shape }).catch(failedTo("create a Vercel sandbox"))
    : await Sandbox.get({ ...access, name: sandboxId })
      .catch(failedTo(`reconnect to the Vercel sandbox "${sandboxId}"`));

  return {
    id: machine.name,
    // A command that is waited for has all of its output buffered. A detached one streams it.
    async run(script, listen, signal) {
      const call = { cmd: "bash", args: ["-c", script], signal };
      const command = await machine.runCommand({ ...call, detached: true })
        .catch(failedTo("reach the machine"));
      for await (const { stream, data } of command.logs({ signal })) listen(stream, data);
    },
    async download(path) {
      const content = await machine.readFileToBuffer({ path }).catch(failedTo(`read ${path}`));
      if (!content) throw new Error(`Could not read ${path}`);
      return new Uint8Array(content);
    },
    upload: (path, content) => machine.writeFiles([{ path, content }]).catch(failedTo("upload")),
    async keepFor(ms, signal) {
      // An extension adds to the time that is left.
      const left = Math.max(0, (machine.expiresAt?.getTime() ?? 0) - Date.now());
      if (left < ms) await machine.extendTimeout(Math.ceil((ms - left) / 1000) * 1000, { signal });
    },
    destroy: () =>
      machine.delete({ deleteOrphanSnapshots: true }).catch((error) => {
        const isGone = error instanceof APIError && error.response.status === 404;
        if (!isGone) failedTo("delete the sandbox")(error);
      }),
  };
}

/**
 * Starts a Vercel sandbox, or reconnects to one. `destroy` deletes it with its snapshots.
 *
 * @example
 * ```ts ignore
 * import { createVercelSandbox } from "@sluice/sluice/vercel";
 *
 * const sandbox = await createVercelSandbox({ runtime: "node22", resources: { vcpus: 2 } });
 * const again = await createVercelSandbox({ sandboxId: sandbox.id });
 * await again.destroy();
 * ```
 */
export function createVercelSandbox(config: VercelSandboxConfig = {}): StartingSandbox {
  return createCloudSandbox(connect(config), config);
}
