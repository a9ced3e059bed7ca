import { checkOptionNames } from "../../src/core/values.ts";
import type { Limits } from "./limits.ts";
import type { Engines } from "./process/engines.ts";
import { checkBashOptions } from "./shell/just_bash/options.ts";
import type { BashOptions, JavaScriptConfig } from "./shell/just_bash/types.ts";

/** Options of {@linkcode createVirtualSandbox}. */
export interface VirtualSandboxOptions {
  /** The files to start with. Relative paths resolve against `cwd`. A function is called on first use. */
  files?: Record<
    string,
    string | Uint8Array | (() => string | Uint8Array | Promise<string | Uint8Array>)
  >;
  /** The directory that the shell starts in. Default: `/workspace`. */
  cwd?: string;
  /** Variables to export. The host's own are never visible. */
  env?: Record<string, string>;
  /** The engines that `./prepare` wrote. Needed on Workers and in bundles. */
  engines?: Engines;
  /** Limits to change from this runtime's defaults. */
  limits?: Partial<Limits>;
  /** Whether `python3` exists, or the pure-Python wheels that it can import. Default: true. */
  python?: boolean | { wheels?: readonly (string | URL | Uint8Array | ArrayBuffer)[] };
  /** Whether `js-exec` exists, or its settings. Default: true. */
  javascript?: boolean | JavaScriptConfig;
  /** What `curl` and `fetch` may reach. Default: nothing. */
  network?: BashOptions["network"];
  /** Further just-bash options, merged last. */
  bashOptions?: BashOptions;
}

const TYPES: Record<keyof VirtualSandboxOptions, string[]> = {
  files: ["object"],
  cwd: ["string"],
  env: ["object"],
  engines: ["object"],
  limits: ["object"],
  python: ["boolean", "object"],
  javascript: ["boolean", "object"],
  network: ["object"],
  bashOptions: ["object"],
};

function typeOf(value: unknown): string {
  if (value instanceof Map) return "Map";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** @throws {TypeError} When `value` is not of one of the types. */
export function checkType(name: string, value: unknown, ...types: string[]): void {
  if (types.includes(typeOf(value))) return;
  throw new TypeError(`${name} must be of type ${types.join(" or ")}, not ${typeOf(value)}`);
}

/** @throws {TypeError} When an option is unknown or of the wrong type. */
export function checkOptions(options: VirtualSandboxOptions): void {
  checkType("The options", options, "object");
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(TYPES, name)) {
      throw new TypeError(`Unknown option "${name}". Use one of: ${Object.keys(TYPES).join(", ")}`);
    }
    if (value !== undefined) checkType(name, value, ...TYPES[name as keyof typeof TYPES]);
  }
  if (typeof options.python === "object") checkOptionNames("python", options.python, ["wheels"]);
  for (const [path, content] of Object.entries(options.files ?? {})) {
    if (!["string", "function"].includes(typeof content) && !(content instanceof Uint8Array)) {
      throw new TypeError(
        `files["${path}"] must be a string or a Uint8Array, or a function that gives one, not ${
          typeOf(content)
        }`,
      );
    }
  }
  for (const [name, value] of Object.entries({ ...options.env, ...options.bashOptions?.env })) {
    checkType(`env.${name}`, value, "string");
  }
  checkBashOptions({ network: options.network, ...options.bashOptions });
}
