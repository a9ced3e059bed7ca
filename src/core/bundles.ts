// In an ES bundle for Node, esbuild's stand-in for `require` throws unless there is a global one.
// The AI SDK has CommonJS dependencies that call it. Anywhere else, this does nothing.
import { createRequire } from "node:module";

try {
  if (typeof require === "function") require("node:util");
} catch {
  if (import.meta.url) globalThis.require ??= createRequire(import.meta.url);
}
