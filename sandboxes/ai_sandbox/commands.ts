// `run` and `spawn` on any sandbox.
import { eitherSignal } from "../../src/core/abort.ts";
import { toBytes } from "../../src/core/bytes.ts";
import { headOf } from "../../src/core/excerpt.ts";
import { fromRoot } from "../../src/core/overlay.ts";
import { quote } from "../../src/core/quote.ts";
import type { Sandbox, StreamingOptions } from "../../src/core/sandbox.ts";
import { readBytes } from "../../src/core/sandbox_files.ts";
import type { AiCommand, AiCommandResult, AiProcess } from "./types.ts";

const STREAMS = ["stdout", "stderr"] as const;

/** In a subshell, so that neither `cd` nor a variable outlasts the command. */
function scriptOf({ command, env = {} }: AiCommand): string {
  const exports = Object.entries(env).map(([name, value]) => {
    if (/^[A-Za-z_]\w*$/.test(name)) return `export ${name}=${quote(value)} && `;
    throw new TypeError(`${JSON.stringify(name)} cannot be the name of a variable`);
  });
  return `(${exports.join("")}eval -- ${quote(command)})`;
}

export async function run(
  sandbox: Sandbox,
  cwd: string,
  options: AiCommand & { maxOutputLength?: number },
): Promise<AiCommandResult> {
  const { abortSignal: signal, maxOutputLength: max } = options;
  if (max !== undefined && !(Number.isSafeInteger(max) && max > 0)) {
    throw new RangeError(`maxOutputLength must be a positive integer, not ${max}`);
  }
  const { exitCode, stdout, stderr } = await sandbox.exec(scriptOf(options), { cwd, signal });
  signal?.throwIfAborted();
  if (max === undefined) return { exitCode, stdout, stderr };
  const lengths = { stdoutLength: stdout.length, stderrLength: stderr.length };
  return { exitCode, stdout: headOf(stdout, max), stderr: headOf(stderr, max), ...lengths };
}

/** Stands in for `execStreaming`. `exec` gives only text, so the bytes wait in files. */
async function execThroughFiles(
  sandbox: Sandbox,
  script: string,
  { onOutput, ...options }: StreamingOptions,
): Promise<number> {
  const stem = `/tmp/.sluice.${crypto.randomUUID()}`;
  const files = `${stem}.stdout ${stem}.stderr`;
  try {
    const result = await sandbox.exec(
      `(umask 077; touch ${files}) && ${script} > ${stem}.stdout 2> ${stem}.stderr`,
      options,
    );
    for (const stream of STREAMS) {
      const path = `${stem}.${stream}`;
      if (await sandbox.fileExists(path)) onOutput(stream, await readBytes(sandbox, path));
    }
    // The sandbox's own word, such as that a limit was passed.
    if (!options.signal?.aborted) onOutput("stderr", toBytes(result.stderr));
    return result.exitCode;
  } finally {
    await fromRoot(sandbox).exec(`rm -f ${files}`);
  }
}

export function spawn(sandbox: Sandbox, cwd: string, options: AiCommand): AiProcess {
  const { abortSignal } = options;
  const script = scriptOf(options);
  const open = new Map<string, ReadableStreamDefaultController<Uint8Array>>();
  const [stdout, stderr] = STREAMS.map((name) =>
    new ReadableStream<Uint8Array>({
      start: (controller) => void open.set(name, controller),
      cancel: () => void open.delete(name),
    })
  );
  const killer = new AbortController();
  const streaming: StreamingOptions = {
    cwd,
    signal: eitherSignal(killer.signal, abortSignal),
    onOutput: (name, bytes) => void (bytes.length > 0 && open.get(name)?.enqueue(bytes)),
  };
  const running = sandbox.execStreaming?.(script, streaming) ??
    execThroughFiles(sandbox, script, streaming);
  const ended = running.then(
    () => open.forEach((controller) => controller.close()),
    (error) => open.forEach((controller) => controller.error(error)),
  ).then(() => open.clear());
  return {
    stdout,
    stderr,
    async wait() {
      const exitCode = await running;
      abortSignal?.throwIfAborted();
      return { exitCode };
    },
    kill() {
      killer.abort();
      return ended;
    },
  };
}
