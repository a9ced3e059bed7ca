// A custom sandbox with the seven required members and no more. Its shell remembers nothing.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import * as fs from "node:fs/promises";
import { dirname, resolve } from "node:path";
import process from "node:process";
import { temporaryFolder } from "./fake_cloud.ts";

export function createMinimalSandbox() {
  const top = temporaryFolder();
  const root = resolve(top, "work");
  mkdirSync(root);
  const stat = (path) => fs.stat(resolve(root, path)).catch(() => undefined);
  return {
    async exec(command, { cwd = ".", timeout, signal } = {}) {
      const result = { stdout: "", stderr: "", exitCode: 130, durationMs: 0, interrupted: true };
      if (signal?.aborted) return result;
      const started = Date.now();
      const child = spawn("bash", ["--norc", "-c", command], {
        cwd: resolve(root, cwd),
        env: { PATH: process.env.PATH, TMPDIR: top },
        stdio: ["ignore", "pipe", "pipe"],
        detached: true,
      });
      for (const stream of ["stdout", "stderr"]) {
        child[stream].setEncoding("utf8").on("data", (text) => result[stream] += text);
      }
      const kill = () => process.kill(-child.pid, "SIGKILL");
      const timer = timeout && setTimeout(kill, timeout);
      signal?.addEventListener("abort", kill);
      const [code] = await once(child, "close");
      clearTimeout(timer);
      signal?.removeEventListener("abort", kill);
      const durationMs = Date.now() - started;
      return { ...result, exitCode: code ?? 137, durationMs, interrupted: code === null };
    },
    readFile: (path) => fs.readFile(resolve(root, path), "utf8"),
    async writeFile(path, content) {
      await fs.mkdir(dirname(resolve(root, path)), { recursive: true });
      await fs.writeFile(resolve(root, path), content);
    },
    readDir: (path) => fs.readdir(resolve(root, path)),
    fileExists: async (path) => await stat(path) !== undefined,
    isDirectory: async (path) => (await stat(path))?.isDirectory() ?? false,
    destroy: () => fs.rm(top, { recursive: true, force: true }),
  };
}
