// just-bash documents these itself. `@ignore` keeps its whole API out of our own reference.
import type * as justBash from "just-bash";

/** @ignore */
export type Bash = justBash.Bash;

/** @ignore */
export type BashOptions = justBash.BashOptions;

/** @ignore */
export type JavaScriptConfig = justBash.JavaScriptConfig;
