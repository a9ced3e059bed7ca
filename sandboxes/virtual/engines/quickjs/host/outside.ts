// What takes time: commands, the network and the application's tools.
import { toText } from "../../../../../src/core/bytes.ts";
import { messageOf } from "../../../../../src/core/errors.ts";
import { quote } from "../../../../../src/core/quote.ts";
import type { Process } from "../../../process/process.ts";
import type { FileServices } from "./files.ts";
import type { Services } from "./services.ts";

type Pairs = [string, string][];

const NOTHING = new Uint8Array();
const NOT_FOUND = 127;
const TIMED_OUT = 124;

/** `signal` fires when the script has ended, or must. */
export function outsideServices(
  process: Process,
  files: FileServices,
  signal: AbortSignal,
): Services {
  return {
    /**
     * `command` is a line or its words. Without `stdin`, it shares the script's.
     * Gives the code, Node's name for a failure, and the output.
     */
    async shell(
      command: string | string[],
      stdin: Uint8Array | false,
      cwd: string,
      env: Pairs,
      ms: number,
    ) {
      if (!files.has(cwd)) return [NOT_FOUND, "ENOENT", NOTHING, NOTHING];
      const isLine = typeof command === "string";
      const line = isLine ? command : command.map(quote).join(" ");
      const { exitCode, stdout, stderr } = await process.shell(
        ms > 0 ? `timeout ${ms / 1000} bash -c ${quote(line)}` : line,
        { stdin: stdin || undefined, cwd: files.directory(cwd), env: Object.fromEntries(env) },
      );
      const isMissing = !isLine && exitCode === NOT_FOUND &&
        toText(stderr).startsWith(`bash: ${command[0]}: `);
      const failure = ms > 0 && exitCode === TIMED_OUT ? "ETIMEDOUT" : isMissing && "ENOENT";
      return [exitCode, failure, stdout, stderr];
    },
    async fetch(
      url: string,
      method: string,
      headers: Pairs,
      body: Uint8Array<ArrayBuffer> | undefined,
      followRedirects: boolean,
    ) {
      if (!process.fetch) {
        throw new TypeError("fetch failed: this sandbox has no network (see the option network)");
      }
      const options = {
        method,
        headers: Object.fromEntries(headers),
        body,
        followRedirects,
        signal,
      };
      const reply = await process.fetch(url, options).catch((error) => {
        throw new TypeError(`fetch failed: ${messageOf(error)}`);
      });
      return [reply.status, reply.statusText, Object.entries(reply.headers), reply.body, reply.url];
    },
    async tool(path: string, json: string) {
      const invoked = process.javascript?.invokeTool?.(path, json, signal);
      return String(await invoked ?? "");
    },
  };
}
