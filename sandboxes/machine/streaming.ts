// Runs a command whose bytes are wanted as they come. The cloud SDKs carry only text, so each piece
// travels as a line of base64.
import { fromBase64 } from "../../src/core/bytes.ts";
import { quote } from "../../src/core/quote.ts";
import type { StreamingOptions } from "../../src/core/sandbox.ts";
import { type Listener, runJob, type StartJob } from "./job.ts";

/** Starts a piece's line, which tells it from a login shell's noise. */
const PIECE = "piece:";

/** One `dd` makes one read, so it passes on whatever has come without waiting for more. */
const ENCODE = `while __piece=$(dd bs=65536 count=1 2> /dev/null | base64 | tr -d '\\n')
  [[ -n $__piece ]]; do printf '\\n${PIECE}%s\\n' "$__piece"; done`;

function bodyOf(command: string, home: string, cwd: string): string {
  const run = `{ . ${quote(`${home}/state`)}; } 2> /dev/null
cd -- ${quote(cwd)} && eval -- ${quote(command)}`;
  // The command's stdout goes by way of descriptor 4, and its stderr into the inner pipe.
  return `( { (${run}) 2>&1 >&4 4>&- | { ${ENCODE}; } >&2 4>&-; exit "\${PIPESTATUS[0]}"; } 4>&1 |
{ ${ENCODE}; }; exit "\${PIPESTATUS[0]}" )`;
}

/** Resolves with the exit code once the command's output has ended. `home` has the shell's state. */
export async function runStreaming(
  start: StartJob,
  command: string,
  { home, cwd, signal, onOutput }: StreamingOptions & { home: string; cwd: string },
): Promise<number> {
  const partial = { stdout: "", stderr: "" };
  const decode: Listener = (stream, text) => {
    const lines = (partial[stream] + text).split("\n");
    partial[stream] = lines.pop()!;
    for (const line of lines) {
      if (line.startsWith(PIECE)) onOutput(stream, fromBase64(line.slice(PIECE.length)).slice());
    }
  };
  const startDecoding: StartJob = (script, listen) =>
    start(script, (stream, text) => {
      decode(stream, text);
      listen(stream, text);
    });
  const body = bodyOf(command, home, cwd);
  return (await runJob(startDecoding, body, { signal, maxBuffer: 2 })).exitCode;
}
