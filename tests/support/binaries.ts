// Bun and workerd come from their npm packages, which Deno installs with everything else.
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

function requireFrom(name: string) {
  return createRequire(realpathSync(join(ROOT, "node_modules", name, "package.json")));
}

export function bunPath(): string {
  const system = process.platform === "win32" ? "windows" : process.platform;
  const machine = process.arch === "arm64" ? "aarch64" : process.arch;
  const manifest = requireFrom("bun").resolve(`@oven/bun-${system}-${machine}/package.json`);
  return join(dirname(manifest), "bin", system === "windows" ? "bun.exe" : "bun");
}

export function workerdPath(): string {
  return requireFrom("miniflare")("workerd").default;
}
