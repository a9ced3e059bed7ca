// The commands of one sandbox, besides the shell's builtins.
import { PROGRAMS as COMMANDS } from "./commands/mod.ts";
import { ENGINES } from "./engines/mod.ts";
import type { EngineParts } from "./process/engines.ts";
import type { Program, ProgramTable } from "./process/process.ts";
import { BUILTIN_PROGRAMS } from "./shell/run/lookup.ts";

const PROGRAMS: ProgramTable = Object.assign({}, COMMANDS, ...ENGINES.map((e) => e.programs));

/** The name of the engine that a command needs. */
const ENGINE_OF = new Map(
  ENGINES.flatMap(({ name, programs }) => Object.keys(programs).map((command) => [command, name])),
);

/** They only explain that there are no packages. */
const UNLISTED = ["pip", "pip3"];

/** The commands of just-bash that we keep. */
const KEPT = ["strings"];

/** What decides which commands exist. */
export interface CommandOptions {
  python: boolean;
  javascript: boolean;
  network: boolean;
  engines: EngineParts;
  /** The only ones wanted, besides the interpreters and `curl`. */
  only?: readonly string[];
  /** Runs the command that just-bash has under the process's name. */
  foreign: Program;
}

/** Finds a sandbox's programs by name: the application's, then ours, then just-bash's. */
export class CommandTable {
  readonly #options: CommandOptions;
  readonly #custom = new Map<string, Program>();
  readonly #loaded = new Map<string, Program>();

  constructor(options: CommandOptions) {
    this.#options = options;
  }

  define(name: string, program: Program): void {
    this.#custom.set(name, program);
  }

  isCustom(name: string): boolean {
    return this.#custom.has(name);
  }

  has(name: string): boolean {
    return this.#custom.has(name) || this.isStandard(name);
  }

  isStandard(name: string): boolean {
    const { network, only } = this.#options;
    const engine = ENGINE_OF.get(name);
    const isOurs = Object.hasOwn(PROGRAMS, name);
    if (engine === "python" || engine === "javascript") return isOurs && this.#options[engine];
    if (name === "curl") return network;
    return (isOurs || KEPT.includes(name)) && (only?.includes(name) ?? true);
  }

  load(name: string): Program | Promise<Program> {
    return this.#custom.get(name) ?? this.#loaded.get(name) ??
      this.loadOwn(name).then((program) => program ?? this.#options.foreign);
  }

  /** Our own program of this name. */
  async loadOwn(name: string): Promise<Program | undefined> {
    if (!Object.hasOwn(PROGRAMS, name)) return undefined;
    const program = await PROGRAMS[name]();
    this.#loaded.set(name, program);
    return program;
  }

  /** The commands that work. One whose engine is missing still runs, to say how to get it. */
  names(): string[] {
    const { engines } = this.#options;
    const works = (name: string): boolean => {
      const engine = ENGINE_OF.get(name);
      const hasEngine = !engine || engines.has(engine);
      return hasEngine && this.isStandard(name) && !UNLISTED.includes(name);
    };
    const standard = [...Object.keys(PROGRAMS), ...KEPT, "curl"];
    const all = [...standard.filter(works), ...BUILTIN_PROGRAMS, ...this.#custom.keys()];
    return [...new Set(all)].sort();
  }
}
