import { messageOf } from "../../../../src/core/errors.ts";
import { isWorkers } from "../../../../src/core/runtime.ts";
import type {
  Engine,
  EngineData,
  EngineParts,
  Engines,
  Wheel,
  WheelSource,
} from "../../process/engines.ts";
import { CommandError } from "../../process/process.ts";
import { Exported } from "../../wasm/meter/abi.ts";
import { preparedWheels } from "../wheels/bundle.ts";
import { readWheels } from "../wheels/wheel.ts";
import type { EngineDescriptor } from "./descriptor.ts";
import { byteReaders, SCRIPT_PARAMETERS, scriptReaders, UNAVAILABLE } from "./installed.ts";

type Script = (module: object, exports: object, require: (name: string) => unknown) => void;

const PASS = '`import { engines } from "./engines/engines.ts"` and pass `{ engines }` to ' +
  "createBashTools or createVirtualSandbox";

/** What has been made of a descriptor or a part. None of it holds a user's data. */
const made = new WeakMap<object, unknown>();

function once<T>(source: object, make: () => T): T {
  if (!made.has(source)) made.set(source, make());
  return made.get(source) as T;
}

/** The words that tell how to run the `./prepare` entry point. */
function prepare(...flags: string[]): string {
  const args = ["src/engines", ...flags];
  const script = `import('@sluice/sluice/prepare').then((m) => m.main(['${args.join("', '")}']))`;
  return `\`deno run -A jsr:@sluice/sluice/prepare ${args.join(" ")}\` ` +
    `(without Deno: \`node -e "${script}"\`)`;
}

function unavailable(problem: string, fix: string): CommandError {
  return new CommandError(`${problem}. The application must ${fix}.`, UNAVAILABLE);
}

function outdated(engine: string): CommandError {
  return unavailable(
    `engines.${engine} was not prepared by this version`,
    `run ${prepare()} again`,
  );
}

function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof CommandError) throw error;
    const fix = `allow reading it, or in a bundle run ${prepare("--inline")}, then ${PASS}`;
    throw unavailable(messageOf(error), fix);
  }
}

function contentOf(data: EngineData): Uint8Array {
  const bytes = typeof data === "function" ? reading(data) : data;
  return bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes);
}

/** An engine as `prepare --inline` would write it, but read from its packages on first use. */
function installed(descriptor: EngineDescriptor): Engine {
  const scripts = scriptReaders(descriptor).map(([part, read]): [string, Script] => [
    part,
    (...args) => new Function(SCRIPT_PARAMETERS, `"use strict";${reading(read)}`)(...args),
  ]);
  return Object.fromEntries<object>([...byteReaders(descriptor), ...scripts]);
}

/** Loads the engines that the application passed in, or else those in the installed packages. */
export class EngineLoader implements EngineParts {
  readonly #descriptors: readonly EngineDescriptor[];
  readonly #prepared?: Engines;
  readonly wheels: readonly Wheel[];

  constructor(
    descriptors: readonly EngineDescriptor[],
    prepared?: Engines,
    wheels: readonly WheelSource[] = [],
  ) {
    this.#descriptors = descriptors;
    this.#prepared = prepared;
    this.wheels = readWheels(wheels, preparedWheels(this));
  }

  has(engine: string, part?: string): boolean {
    const parts = this.#find(engine);
    return (part === undefined ? parts : parts?.[part]) !== undefined;
  }

  module(engine: string): WebAssembly.Module {
    const given = this.#part(engine, "module");
    return once(given, () => {
      const module = typeof given === "function"
        ? new WebAssembly.Module(contentOf(given as EngineData) as BufferSource)
        : given;
      const isCurrent = module instanceof WebAssembly.Module &&
        WebAssembly.Module.exports(module).some((entry) => entry.name === Exported.version);
      if (!isCurrent) throw outdated(engine);
      return module;
    });
  }

  data(engine: string, part: string): Uint8Array {
    const given = this.#part(engine, part);
    return once(given, () => contentOf(given as EngineData));
  }

  script(engine: string, part: string, modules: Readonly<Record<string, unknown>> = {}): unknown {
    const given = this.#part(engine, part) as Script;
    return once(given, () => {
      const module = { exports: {} };
      given(module, module.exports, (name) => {
        if (Object.hasOwn(modules, name)) return modules[name];
        throw new Error(`The script ${part} of the ${engine} engine was not given "${name}"`);
      });
      return module.exports;
    });
  }

  #find(engine: string): Engine | undefined {
    if (this.#prepared || isWorkers()) return this.#prepared?.[engine];
    const descriptor = this.#descriptors.find(({ name }) => name === engine);
    return descriptor && once(descriptor, () => installed(descriptor));
  }

  #part(engine: string, part: string): object {
    const parts = this.#find(engine);
    if (parts?.[part]) return parts[part];
    if (parts) throw outdated(engine);
    throw this.#prepared
      ? unavailable(`the ${engine} engine was left out`, `run ${prepare()} with ${engine} included`)
      : unavailable("Workers needs prepared engines", `run ${prepare()}, then ${PASS}`);
  }
}
