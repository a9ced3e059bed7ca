// A stand-in for JSR. The real `deno publish` uploads to it, and Deno installs from it. Its build
// for npm is an imitation of JSR's own (jsr-io/jsr, api/src/npm).
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { ROOT } from "../support/binaries.ts";
import { filesBelow } from "../support/workerd.ts";
import { deno, run, scratch } from "./support.ts";

const { name, version, exports } = JSON.parse(fs.readFileSync(join(ROOT, "deno.json"), "utf8"));
const [UPLOAD, PUBLISHED] = ["upload.tgz", "published"].map((name) => join(scratch, name));
const NPM = /^npm:\/?((?:@[^/]+\/)?[^@/]+)@([^/]+)(.*)/;

function describe(file: string) {
  const bytes = fs.readFileSync(join(PUBLISHED, file));
  const checksum = `sha256-${createHash("sha256").update(bytes).digest("hex")}`;
  return [`/${file}`, { size: bytes.length, checksum }];
}

async function answer(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.replace(`/${name}/`, "");
  if (request.method === "POST") {
    fs.writeFileSync(UPLOAD, await request.bytes());
    return Response.json({ id: "1", status: "success", error: null });
  }
  if (path.startsWith("/api/")) {
    return Response.json({}, { status: path.includes("/versions/") ? 404 : 200 });
  }
  if (path === "meta.json") return Response.json({ versions: { [version]: {} } });
  if (path === `${version}_meta.json`) {
    const manifest = Object.fromEntries(filesBelow(PUBLISHED).map(describe));
    return Response.json({ manifest, exports });
  }
  const file = join(PUBLISHED, path.slice(version.length));
  return fs.existsSync(file)
    ? new Response(fs.readFileSync(file))
    : new Response(null, { status: 404 });
}

/** Publishes the checkout. Gives the variable that makes Deno use this registry. */
export async function publish(): Promise<{ JSR_URL: string }> {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, answer);
  server.unref();
  const env = { JSR_URL: `http://127.0.0.1:${server.addr.port}/` };
  const flags = ["--token=none", "--allow-dirty", "--no-check", "--no-provenance"];
  await run(ROOT, [deno, "publish", ...flags], env);
  fs.mkdirSync(PUBLISHED);
  await run(PUBLISHED, ["tar", "-xzf", UPLOAD]);
  return env;
}

/**
 * Builds what was published as JSR does for npm, but without types. Only the specifiers of imports
 * and exports are rewritten, and every package that one names, even for types, is a dependency.
 */
export async function buildForNpm(): Promise<string> {
  const folder = join(scratch, "jsr_build", "package");
  const sources = filesBelow(PUBLISHED).filter((file) => file.endsWith(".ts"));
  const rewrite = (path: string) => path.replace(NPM, "$1$3").replace(/^(\..*)\.ts$/, "$1.js");
  await esbuild.build({
    absWorkingDir: PUBLISHED,
    entryPoints: sources,
    outdir: folder,
    bundle: true,
    treeShaking: false,
    platform: "neutral",
    plugins: [{
      name: "rewrite",
      setup: (build) =>
        build.onResolve(
          { filter: /./ },
          ({ path, kind }) =>
            kind === "entry-point" ? undefined : { path: rewrite(path), external: true },
        ),
    }],
  });
  const dependencies = sources
    .flatMap((file) => [
      ...fs.readFileSync(join(PUBLISHED, file), "utf8")
        .matchAll(/(?:from|import\(?)\s*"(npm:[^"]+)"/g),
    ])
    .map(([, specifier]) => NPM.exec(specifier).slice(1, 3));
  const manifest = {
    name: `@jsr/${name.slice(1).replace("/", "__")}`,
    version,
    type: "module",
    exports: Object.fromEntries(Object.entries(exports).map(([key, path]) => [key, rewrite(path)])),
    dependencies: Object.fromEntries(dependencies),
  };
  fs.writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  await run(join(folder, ".."), ["tar", "-czf", "jsr.tgz", "package"]);
  return join(folder, "..", "jsr.tgz");
}
