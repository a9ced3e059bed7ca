/** Metered engines, as the `./prepare` entry point writes them. An absent one is left out. */
export interface Engines {
  /** CPython. */
  python?: Engine & {
    /** The standard library, as a zip file. */
    stdlib: EngineData;
    /** The memory of a started interpreter. Without it, the first call starts one. */
    snapshot?: EngineData;
  };
  /** QuickJS. */
  javascript?: Engine;
  /** jq. */
  jq?: Engine;
  /** SQLite. */
  sqlite?: Engine;
}

/** One of the {@linkcode Engines}. */
export interface Engine {
  /** The compiled `WebAssembly.Module`, or a function that gives its bytes on first use. */
  module: object | (() => Uint8Array);
}

/** Bytes, or a function that gives them on first use. */
export type EngineData = ArrayBuffer | Uint8Array | (() => Uint8Array);
