/** The release of Node whose behaviour the modules follow. */
export const NODE_VERSION = "v22.0.0";

/** What to run. The guest reads it as part of its `settings`. */
export interface Script {
  source: string;
  /** An absolute path, `[eval]` or `[stdin]`. */
  filename: string;
  /** `process.argv` after its first item. */
  args: string[];
  /** Without it, the syntax decides. */
  format?: "module" | "commonjs";
  /** Whether it is TypeScript. */
  hasTypes?: boolean;
  /** Whether `require` and `fs` are no globals, as in an ES module of Node's. */
  lacksRequire?: boolean;
  /** Modules to load before it. */
  preload?: string[];
  /** Run it, also print its value, or only check its syntax. */
  action: "run" | "print" | "check";
}
