// Applications outside the checkout, and the programs that run in them.
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { promisify } from "node:util";
import { ROOT } from "../support/binaries.ts";

export const scratch = fs.mkdtempSync(join(tmpdir(), "sluice-install-"));
export const deno = Deno.execPath();
/** A build takes half a minute, and many times that on a busy machine. */
export const LIMIT_MS = 480_000;
export const QUIET = { NEXT_TELEMETRY_DISABLED: "1" };

/** What a command prints. Rejects when it fails. */
export async function run(cwd: string, [program, ...args]: string[], env = {}): Promise<string> {
  const options = { cwd, env: { ...process.env, ...QUIET, ...env }, timeout: LIMIT_MS };
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    throw Object.assign(error, { message: `${error.message}${error.stdout}` });
  });
  return stdout;
}

export function npmInstall(app: string, ...packages: string[]): Promise<string> {
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
  return run(app, ["npm", "install", ...flags, ...packages]);
}

/** A copy of the application, with nothing installed. */
export function copyApp(name: string): string {
  const app = join(scratch, name);
  fs.cpSync(join(import.meta.dirname, "app"), app, { recursive: true });
  fs.copyFileSync(join(ROOT, "examples/scripted_model.ts"), join(app, "scripted_model.ts"));
  return app;
}

/** A copy of the application that has installed Sluice from `source`. */
export async function install(name: string, source: string): Promise<string> {
  const app = copyApp(name);
  fs.writeFileSync(join(app, "package.json"), '{ "private": true, "type": "module" }');
  await npmInstall(app, source, "ai@7", "zod@4");
  return app;
}

/** The names of all installed packages, and their size. */
export function weigh(app: string): { packages: string[]; megabytes: number } {
  const modules = join(app, "node_modules");
  const { packages } = JSON.parse(fs.readFileSync(join(modules, ".package-lock.json"), "utf8"));
  const bytes = fs.readdirSync(modules, { recursive: true })
    .map((path) => fs.lstatSync(join(modules, path)))
    .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
  return {
    packages: Object.keys(packages).map((path) => path.split("node_modules/").at(-1)),
    megabytes: Math.round(bytes / 1e6),
  };
}
