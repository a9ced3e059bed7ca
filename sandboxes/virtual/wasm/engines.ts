/** Metered engines, as the `./prepare` entry point writes them. An absent one is left out. */
export interface Engines {
  /** CPython. */
  python?: { module: WebAssembly.Module; stdlib: ArrayBuffer | Uint8Array };
  /** QuickJS. */
  javascript?: { module: WebAssembly.Module };
  /** jq. */
  jq?: { module: WebAssembly.Module };
  /** SQLite. */
  sqlite?: { module: WebAssembly.Module };
}
