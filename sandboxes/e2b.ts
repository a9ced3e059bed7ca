/**
 * A sandbox in E2B's cloud, through the `e2b` SDK, which you install.
 *
 * @module
 */
import { messageOf } from "../src/core/errors.ts";
import { sdkLoader } from "../src/core/optional.ts";
import {
  checkCloudOptions,
  type CloudSandboxOptions,
  createCloudSandbox,
  type StartingSandbox,
} from "./machine/cloud.ts";
import type { Cloud } from "./machine/cloud_machine.ts";
import { E2B_SDK, type E2BSdk } from "./machine/sdks.ts";

export * from "./machine/mod.ts";
export type { CloudSandbox, CloudSandboxOptions, StartingSandbox } from "./machine/cloud.ts";

/** Options of {@linkcode createE2BSandbox}. */
export interface E2BSandboxConfig extends CloudSandboxOptions {
  /** Default: the variable E2B_API_KEY. */
  apiKey?: string;
  /** The name or id of the template. Default: `base`. */
  template?: string;
  /** Labels for finding the sandbox later. */
  metadata?: Record<string, string>;
  /** Whether the machine reaches the internet. Default: true. */
  allowInternetAccess?: boolean;
  /** The domain of a self-hosted E2B. */
  domain?: string;
  /** The address of the API, in place of the one under `domain`. */
  apiUrl?: string;
  /** The address of the machine, in place of the one under `domain`. */
  sandboxUrl?: string;
}

const OPTIONS = [
  "apiKey",
  "template",
  "metadata",
  "allowInternetAccess",
  "domain",
  "apiUrl",
  "sandboxUrl",
] satisfies (keyof E2BSandboxConfig)[];

const RETRY_DELAYS_MS = [200, 800];
/** How the SDK words a 429 or a 5xx from the machine. */
const TRANSIENT = /\b(429|50[0-4])\b|rate limit|unavailable/i;

/** The SDK retries its calls to the API, but not those to the machine. */
async function retrying<T>(request: () => Promise<T>): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await request();
    } catch (error) {
      if (!TRANSIENT.test(messageOf(error))) throw error;
      await new Promise((resume) => setTimeout(resume, delay));
    }
  }
  return await request();
}

async function connect(config: E2BSandboxConfig): Promise<Cloud> {
  checkCloudOptions("createE2BSandbox", config, OPTIONS);
  const { sandboxId, apiKey, domain, apiUrl, sandboxUrl } = config;
  const { template, metadata, allowInternetAccess, env: envs } = config;
  const access = { apiKey, domain, apiUrl, sandboxUrl, timeoutMs: config.timeout };
  const loadSdk = sdkLoader<E2BSdk>("createE2BSandbox", E2B_SDK, config.sdk);
  const { CommandExitError, Sandbox } = await loadSdk();
  const machine = sandboxId === undefined
    ? await Sandbox.create({ ...access, template, metadata, allowInternetAccess, envs })
    : await Sandbox.connect(sandboxId, access).catch((cause) => {
      const problem = `Could not reconnect to the E2B sandbox "${sandboxId}"`;
      throw new Error(`${problem}: ${messageOf(cause)}`, { cause });
    });

  return {
    id: machine.sandboxId,
    async run(script, listen, signal) {
      const command = await retrying(() =>
        machine.commands.run(script, {
          signal,
          background: true,
          retainOutput: false,
          // The SDK's timeout would only hang up, and leave the command running.
          timeoutMs: 0,
          onStdout: (text) => listen("stdout", text),
          onStderr: (text) => listen("stderr", text),
        })
      );
      await command.wait().catch((error) => {
        if (!(error instanceof CommandExitError)) throw error;
      });
    },
    download: (path) => retrying(() => machine.files.read(path, { format: "bytes" })),
    async upload(path, content) {
      await retrying(() => machine.files.write(path, new Blob([content.slice()])));
    },
    async keepFor(ms, signal) {
      // Setting the timeout would also cut short a longer one, which another connection may have set.
      const info = await machine.getInfo({ signal }).catch(() => undefined);
      if (info && info.endAt.getTime() >= Date.now() + ms) return;
      await machine.setTimeout(ms, { signal });
    },
    destroy: async () => void await machine.kill(),
  };
}

/**
 * Starts an E2B sandbox, or reconnects to one. `destroy` kills it.
 *
 * @example
 * ```ts ignore
 * import { createE2BSandbox } from "@sluice/sluice/e2b";
 *
 * const sandbox = await createE2BSandbox({ timeout: 600_000 });
 * const again = await createE2BSandbox({ sandboxId: sandbox.id });
 * await again.destroy();
 * ```
 */
export function createE2BSandbox(config: E2BSandboxConfig = {}): StartingSandbox {
  return createCloudSandbox(connect(config), config);
}
