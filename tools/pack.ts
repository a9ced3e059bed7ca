// usage: deno task pack [FILE]
//
// Builds the npm tarball. `deno pack` widens every dependency to a `^` range, but Sluice reads the
// engines' binaries by their internals, so this puts the exact versions back. It also knows
// of no peers.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import manifest from "../package.json" with { type: "json" };

const tarball = resolve(process.argv[2] ?? `sluice-sluice-${manifest.version}.tgz`);
const folder = mkdtempSync(join(tmpdir(), "sluice-pack-"));
try {
  const options = ["--allow-dirty", "--no-source-maps", "--quiet", "--output", tarball];
  execFileSync(Deno.execPath(), ["pack", ...options], { cwd: join(import.meta.dirname!, "..") });
  execFileSync("tar", ["-xzf", tarball, "-C", folder]);
  const path = join(folder, "package", "package.json");
  const { dependencies, peerDependencies, peerDependenciesMeta, engines } = manifest;
  const packed = {
    ...JSON.parse(readFileSync(path, "utf8")),
    dependencies,
    peerDependencies,
    peerDependenciesMeta,
    engines,
  };
  writeFileSync(path, `${JSON.stringify(packed, null, 2)}\n`);
  execFileSync("tar", ["-czf", tarball, "-C", folder, "package"]);
  console.log(tarball);
} finally {
  rmSync(folder, { recursive: true });
}
