// usage: deno task embed
//
// Copies the code that runs inside each engine, from its guest/ folder into its guest_sources.ts.
// JSR cannot import text, and bundlers would rewrite files or leave them behind. Strings are safe.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join, relative, sep } from "node:path";
import * as esbuild from "esbuild";

const ENGINES = join(import.meta.dirname!, "../sandboxes/virtual/engines");

/** How each language is embedded. JavaScript loses only comments and white space, so names stay. */
const LANGUAGES: Record<string, (source: string) => string | Promise<string>> = {
  ".js": async (source) =>
    (await esbuild.transform(source, { minifyWhitespace: true })).code.trim(),
  ".py": (source) => source,
};

async function embed(folder: string): Promise<string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(({ name }) => extname(name) in LANGUAGES)
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, "/"));
  const entries = [];
  for (const file of files.sort()) {
    const extension = extname(file);
    const source = await LANGUAGES[extension](readFileSync(join(folder, file), "utf8"));
    const entry = [file.slice(0, -extension.length), source].map((text) => JSON.stringify(text));
    entries.push(`  ${entry.join(": ")},\n`);
  }
  return `// Generated from guest/ by \`deno task embed\`. Do not edit.
// deno-fmt-ignore-file

/** The source of each file in \`guest/\`, by its path without the extension. */
export const GUEST_SOURCES: Readonly<Record<string, string>> = {
${entries.join("")}};
`;
}

/** What each guest_sources.ts should hold, by its path. */
export async function embeddedSources(): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const engine of readdirSync(ENGINES)) {
    const guest = join(ENGINES, engine, "guest");
    if (existsSync(guest)) files.set(join(ENGINES, engine, "guest_sources.ts"), await embed(guest));
  }
  await esbuild.stop();
  return files;
}

if (import.meta.main) {
  for (const [path, text] of await embeddedSources()) writeFileSync(path, text);
}
