import { type Package, resolvePackage } from "../../lib/packages.ts";
import type { WheelSource } from "../../process/engines.ts";
import type { ProgramTable } from "../../process/process.ts";
import type { MeterOptions } from "../../wasm/meter/meter.ts";
import type { Patch } from "../../wasm/patch.ts";

/** A file of an installed npm package. */
export interface PackageFile {
  /** The package's name. */
  package: string;
  /** The file's URL. Bundlers do not follow it. */
  locate(): string | URL;
}

/**
 * The file that a package exports as `subpath`, or else the one at `relative` from there.
 * Import `from`, its package.json, where you can: only an import makes JSR install a package.
 */
export function packageFile(from: Package, subpath: string, relative = ""): PackageFile {
  return { package: from.name, locate: () => new URL(relative, resolvePackage(from, subpath)) };
}

/** A WebAssembly module, and what it takes to meter it. */
export interface ModuleFile extends PackageFile, MeterOptions {
  /** The SHA-256 of the build that the patch, the stack's size and the engine's code are for. */
  sha256: string;
  /** What to change before it is metered. */
  patch?(): Patch;
}

/** The options of `prepare` that concern an engine. */
export interface EngineChoices {
  omitPythonModules?: readonly string[];
  wheels?: readonly WheelSource[];
}

/** The bytes of an engine's parts, by name. */
export type PartBytes = Record<string, Uint8Array>;

/** Parts to add or replace, and as `undefined` those to leave out. */
export type PartChanges = Partial<PartBytes>;

/**
 * All that Sluice knows of an engine. Its files reach a bundle only through `prepare`, so an
 * application that leaves the engine out does not carry them.
 */
export interface EngineDescriptor {
  /** Its name in the option `engines`, in `prepare --engines`, and for `process.engines`. */
  name: string;
  /** The engines that it runs on. `prepare` writes them with it. */
  needs?: readonly string[];
  /** The commands that need it. */
  programs: ProgramTable;
  module?: ModuleFile;
  /** Files such as a standard library or fonts, by the name of the part. */
  data?: Readonly<Record<string, PackageFile>>;
  /** JavaScript libraries that run on the host, each as one CommonJS or UMD file. */
  scripts?: Readonly<Record<string, PackageFile>>;
  /** Gives what `prepare` changes ahead of time, such as a snapshot. */
  prepare?(parts: PartBytes, choices: EngineChoices): Promise<PartChanges>;
}
