import type { Program } from "./process.ts";

/** The engines that the `./prepare` entry point wrote, by name. An absent one is left out. */
export type Engines = Readonly<Record<string, Engine | undefined>>;

/**
 * The parts of one of the {@linkcode Engines}, by name. `module` is a `WebAssembly.Module` or its
 * bytes, and any other part is {@linkcode EngineData} or a function that runs a script.
 * @internal
 */
export type Engine = Readonly<Record<string, object | undefined>>;

/** Bytes, or a function that gives them on first use. */
export type EngineData = ArrayBuffer | Uint8Array | (() => Uint8Array);

/** The path of a `.whl` file or of a folder of them, or the bytes of one. */
export type WheelSource = string | URL | Uint8Array | ArrayBuffer;

/** A Python package, as it lies in `site-packages`. It holds no user's data. */
export interface Wheel {
  name: string;
  /** The packages that it needs here. */
  requires: string[];
  files: Map<string, Uint8Array>;
  /** The modules that have been compiled, by the path of their source. */
  bytecode: Map<string, Uint8Array>;
}

/**
 * How a command gets the parts of an engine. Each is loaded once for the whole process, and without
 * waiting, so that one engine can load another from inside a system call. A part that is not there
 * throws a `CommandError` that tells the application what to do.
 */
export interface EngineParts {
  /** The packages that the application gave `python3`, in its options or through `prepare`. */
  readonly wheels: readonly Wheel[];
  /** Whether the engine is there, or this part of it. */
  has(engine: string, part?: string): boolean;
  /** The metered module. */
  module(engine: string): WebAssembly.Module;
  data(engine: string, part: string): Uint8Array;
  /** What a script exports. `modules` is what it may `require`. */
  script(engine: string, part: string, modules?: Readonly<Record<string, unknown>>): unknown;
}

/** What an engine is taken to need at its start, where that is not known. */
export const ENGINE_START_BYTES = 8 << 20;

/** For a program that takes its engine without waiting: it waits for the memory before it starts. */
export function withRoomForEngine(program: Program): Program {
  return (process) =>
    process.fs.ledger.holding(ENGINE_START_BYTES, () => program(process), process.budget.signal);
}
