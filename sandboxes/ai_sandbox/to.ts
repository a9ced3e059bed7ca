import { abortable } from "../../src/core/abort.ts";
import { concat } from "../../src/core/bytes.ts";
import { isAbsolute, join } from "../../src/core/paths.ts";
import type { Sandbox } from "../../src/core/sandbox.ts";
import { readBytes, startDirectory, writeBytes } from "../../src/core/sandbox_files.ts";
import { run, spawn } from "./commands.ts";
import { deleteFile, listDirectory, stat } from "./entries.ts";
import { decodeAs, encodeAs, linesOf } from "./text.ts";
import type { AiCommand, AiPath, AiSandbox } from "./types.ts";

function describe({ workingDirectory, commands }: Sandbox): string {
  const place = workingDirectory ? `A bash shell in ${workingDirectory}.` : "A bash shell.";
  if (!commands) return place;
  return `${place} Its files are in memory, and nothing can be installed.`;
}

/**
 * Lets any sandbox serve as AI SDK 7's `experimental_sandbox`. Destroying it stays up to you.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createVirtualSandbox } from "@sluice/sluice";
 * import { toAiSandbox } from "@sluice/sluice/ai-sandbox";
 *
 * const session = toAiSandbox(createVirtualSandbox());
 * await session.run({ command: 'echo "$WHO" > who.txt', env: { WHO: "Ada" } });
 * assert.equal(await session.readTextFile({ path: "who.txt" }), "Ada\n");
 * ```
 */
export function toAiSandbox(sandbox: Sandbox): AiSandbox {
  if (typeof sandbox?.exec !== "function") {
    throw new TypeError("toAiSandbox takes a Sandbox, such as createVirtualSandbox()");
  }
  let base: string | undefined;

  async function locate(path = "", signal?: AbortSignal): Promise<string> {
    signal?.throwIfAborted();
    base ??= await startDirectory(sandbox);
    // Not normalised, because `link/..` is the parent of the link's target.
    return isAbsolute(path) ? path : path ? join(base, "/") + path : base;
  }

  async function at<Result>(
    { path, abortSignal }: AiPath,
    task: (sandbox: Sandbox, path: string) => Promise<Result>,
  ): Promise<Result> {
    return await abortable(task(sandbox, await locate(path, abortSignal)), abortSignal);
  }

  const directoryOf = (options: AiCommand) => locate(options.workingDirectory, options.abortSignal);
  const read = (options: AiPath) =>
    at(options, (sandbox, path) =>
      readBytes(sandbox, path).catch(async (error) => {
        if (await sandbox.fileExists(path)) throw error;
        return null;
      }));
  const write = (options: AiPath, bytes: Uint8Array) =>
    at(options, (sandbox, path) => writeBytes(sandbox, path, bytes));

  return {
    description: describe(sandbox),
    run: async (options) => await run(sandbox, await directoryOf(options), options),
    async spawn(options: AiCommand & { stdin?: boolean }) {
      if (options.stdin) {
        throw new Error("This sandbox cannot keep standard input open. Redirect it from a file.");
      }
      return spawn(sandbox, await directoryOf(options), options) as never;
    },
    readBinaryFile: read,
    async readFile(options) {
      const bytes = await read(options);
      return bytes && new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
    },
    async readTextFile({ encoding, startLine, endLine, ...options }) {
      const bytes = await read(options);
      return bytes && linesOf(decodeAs(bytes, options.path, encoding), startLine, endLine);
    },
    writeBinaryFile: (options) => write(options, options.content),
    async writeFile(options) {
      const chunks: Uint8Array[] = [];
      const collector = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
      await options.content.pipeTo(collector, { signal: options.abortSignal });
      await write(options, concat(chunks));
    },
    writeTextFile: async (options) =>
      await write(options, encodeAs(options.content, options.encoding)),
    stat: (options) => at(options, stat),
    listDirectory: (options) => at(options, listDirectory),
    deleteFile: (options) => at(options, deleteFile),
  };
}
