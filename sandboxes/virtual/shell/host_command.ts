import { toBytes } from "../../../src/core/bytes.ts";
import { dirname } from "../../../src/core/paths.ts";
import type { HostCommand } from "../../../src/core/sandbox.ts";
import { openInput, pathOf } from "../process/files.ts";
import type { Program } from "../process/process.ts";

/** Makes a function of the application a program. */
export function hostProgram(run: HostCommand): Program {
  return async (process) => {
    const { args, cwd, fs, budget, script } = process;
    await process.readAhead();
    let hasEnded = false;
    const result = await budget.race(run({
      args,
      cwd,
      script,
      signal: budget.signal,
      hasFreshStdin: process.piped && process.stdin.source.position === 0,
      readStdin: () => process.stdin.takeAll().slice(),
      print(text, stream = "stdout") {
        if (!hasEnded) process[stream].write(text);
      },
      async readBytes(path) {
        budget.signal.throwIfAborted();
        return (await openInput(process, path).readAll()).slice();
      },
      // deno-lint-ignore require-await -- a failure must reject
      async writeBytes(path, content) {
        budget.signal.throwIfAborted();
        fs.mkdir(dirname(pathOf(process, path)), { recursive: true });
        fs.writeFile(pathOf(process, path), content);
      },
    })).finally(() => hasEnded = true);
    await process.stdout.send(toBytes(result.stdout ?? ""));
    process.stderr.write(result.stderr ?? "");
    process.notice(result.notice ?? "");
    return result.exitCode ?? 0;
  };
}
