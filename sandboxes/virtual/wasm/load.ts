import { messageOf } from "../../../src/core/errors.ts";
import { isWorkers } from "../../../src/core/runtime.ts";
import { CommandError } from "../process/process.ts";
import type { Engine, EngineData, Engines } from "./engines.ts";
import { Exported } from "./meter/abi.ts";
import { meteredEngine, pythonStdlib } from "./packages.ts";

const PASS = '`import { engines } from "./engines/engines.ts"` and pass `{ engines }` to ' +
  "createBashTools or createVirtualSandbox";

const INSTALLED: Required<Engines> = {
  python: { module: () => meteredEngine("python"), stdlib: pythonStdlib },
  javascript: { module: () => meteredEngine("javascript") },
  jq: { module: () => meteredEngine("jq") },
  sqlite: { module: () => meteredEngine("sqlite") },
};

const compiled = new WeakMap<Engine["module"], WebAssembly.Module>();

/** The words that tell how to run the `./prepare` entry point. */
function prepare(...flags: string[]): string {
  const args = ["src/engines", ...flags];
  const script = `import('@sluice/sluice/prepare').then((m) => m.main(['${args.join("', '")}']))`;
  return `\`deno run -A jsr:@sluice/sluice/prepare ${args.join(" ")}\` ` +
    `(without Deno: \`node -e "${script}"\`)`;
}

function unavailable(problem: string, fix: string): CommandError {
  return new CommandError(`${problem}. The application must ${fix}.`, 127);
}

/** The engine that the application passed in, or else the one in the installed packages. */
export function findEngine<Name extends keyof Engines>(
  name: Name,
  engines: Engines | undefined,
): Required<Engines>[Name] {
  if (!engines && isWorkers()) {
    throw unavailable("Workers needs prepared engines", `run ${prepare()}, then ${PASS}`);
  }
  const engine = (engines ?? INSTALLED)[name];
  if (engine) return engine as Required<Engines>[Name];
  throw unavailable(`the ${name} engine was left out`, `run ${prepare()} with ${name} included`);
}

/** The bytes of an engine's data. */
export function bytesOf(data: EngineData): Uint8Array {
  try {
    const bytes = typeof data === "function" ? data() : data;
    return bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes);
  } catch (error) {
    throw unavailable(
      messageOf(error),
      `allow reading it, or in a bundle run ${prepare("--inline")}, then ${PASS}`,
    );
  }
}

/**
 * An engine's metered module, compiled on first use. It does not wait, so that one engine can load
 * another from inside a system call.
 */
export function loadEngine(name: keyof Engines, engines: Engines | undefined): WebAssembly.Module {
  const { module: given } = findEngine(name, engines);
  if (!compiled.has(given)) {
    const module = typeof given === "function"
      ? new WebAssembly.Module(bytesOf(given as EngineData) as BufferSource)
      : given;
    const isCurrent = module instanceof WebAssembly.Module &&
      WebAssembly.Module.exports(module).some((entry) => entry.name === Exported.version);
    if (!isCurrent) {
      throw unavailable(
        `engines.${name} was not prepared by this version`,
        `run ${prepare()} again`,
      );
    }
    compiled.set(given, module);
  }
  return compiled.get(given)!;
}
