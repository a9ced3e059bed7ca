// Writes what wrangler needs beside the Worker: the engines, and the page.
//   deno run -A examples/worker/build.ts
import { copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { prepare } from "@sluice/sluice/prepare";
import * as esbuild from "esbuild";

export const pathTo = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export async function build(): Promise<void> {
  await prepare({ directory: pathTo("engines") });
  await esbuild.build({
    entryPoints: [pathTo("../chat/page.tsx"), pathTo("../chat/page.css")],
    outdir: pathTo("public"),
    bundle: true,
    minify: true,
    format: "esm",
    jsx: "automatic",
  });
  await esbuild.stop();
  copyFileSync(pathTo("../chat/index.html"), pathTo("public/index.html"));
}

if (import.meta.main) await build();
