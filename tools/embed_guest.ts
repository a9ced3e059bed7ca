// usage: deno run -A tools/embed_guest.ts
//
// Copies the JavaScript that runs inside js-exec into a module of strings. Bundlers and JSR would
// rewrite it as code, or leave it behind as files; they do neither to strings.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import * as esbuild from "esbuild";

const FOLDER = new URL("../sandboxes/virtual/commands/js/", import.meta.url);

/** The file that holds the strings. */
export const EMBEDDED = new URL("guest_sources.ts", FOLDER);

/** What that file should hold. Only comments and white space are dropped, so names stay. */
export async function embedGuest(): Promise<string> {
  const entries = [];
  for (const file of readdirSync(new URL("guest", FOLDER)).sort()) {
    const source = readFileSync(new URL(`guest/${file}`, FOLDER), "utf8");
    const { code } = await esbuild.transform(source, { minifyWhitespace: true });
    entries.push(`  ${file.replace(/\.js$/, "")}: ${JSON.stringify(code.trim())},\n`);
  }
  await esbuild.stop();
  return `// Generated from guest/ by tools/embed_guest.ts. Do not edit.
// deno-fmt-ignore-file

/** The source of each file in \`guest/\`. */
export const GUEST_SOURCES: Readonly<Record<string, string>> = {
${entries.join("")}};
`;
}

if (import.meta.main) writeFileSync(EMBEDDED, await embedGuest());
