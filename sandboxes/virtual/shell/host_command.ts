import { toBytes } from "../../../src/core/bytes.ts";
import { dirname } from "../../../src/core/paths.ts";
import type { HostCommand } from "../../../src/core/sandbox.ts";
import { isAsyncIterable } from "../../../src/core/values.ts";
import { openInput, pathOf } from "../process/files.ts";
import type { Process, Program } from "../process/process.ts";

async function sendAll({ budget, stdout }: Process, chunks: AsyncIterable<Uint8Array>) {
  const iterator = chunks[Symbol.asyncIterator]();
  try {
    for (let next; !(next = await budget.race(iterator.next())).done;) {
      await stdout.send(next.value);
    }
  } finally {
    // A stopped command does not wait for a chunk that may never come.
    iterator.return?.().catch(() => {});
  }
}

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
      async writeBytes(path, content) {
        budget.signal.throwIfAborted();
        fs.mkdir(dirname(pathOf(process, path)), { recursive: true });
        fs.writeFile(pathOf(process, path), content);
        await fs.pager.relieve();
      },
    })).finally(() => hasEnded = true);
    const { stdout = "" } = result;
    if (isAsyncIterable(stdout)) await sendAll(process, stdout);
    else await process.stdout.send(toBytes(stdout ?? ""));
    process.stderr.write(result.stderr ?? "");
    process.notice(result.notice ?? "");
    return result.exitCode ?? 0;
  };
}
