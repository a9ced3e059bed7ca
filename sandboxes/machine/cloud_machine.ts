// Builds a machine from the few things that every cloud SDK can do.
import { toBase64, toBytes } from "../../src/core/bytes.ts";
import { dirname } from "../../src/core/paths.ts";
import { quote } from "../../src/core/quote.ts";
import { type Listener, runJob, type StartJob } from "./job.ts";
import type { Machine } from "./sandbox.ts";

/** One machine, through its provider's SDK. */
export interface Cloud {
  id: string;
  /** Runs `bash -c script`, whatever its exit code. `signal` only ends the listening. */
  run(script: string, listen: Listener, signal?: AbortSignal): Promise<void>;
  download(path: string): Promise<Uint8Array>;
  upload(path: string, content: Uint8Array): Promise<void>;
  /** Makes the machine live for at least `ms` from now. It never shortens its life. */
  keepFor(ms: number, signal: AbortSignal): Promise<void>;
  destroy(): Promise<void>;
}

/** Linux takes 128 KiB in one argument, and base64 adds a third. */
const MAX_INLINE_BYTES = 64 * 1024;
const HELPER_TIMEOUT_MS = 60_000;

/** Runs a script of our own, which is safe to repeat, outside the user's shell. */
async function ask(cloud: Cloud, body: string): Promise<string> {
  const start: StartJob = (script, listen) => {
    const listening = new AbortController();
    const ended = cloud.run(script, listen, listening.signal);
    const release = () => listening.abort();
    return { ended, release, kill: () => Promise.resolve(release()) };
  };
  const limits = { timeout: HELPER_TIMEOUT_MS, maxBuffer: Infinity };
  const { stdout, stderr, exitCode } = await runJob(start, `(${body})`, limits);
  if (exitCode !== 0) throw new Error(stderr.replace(/^.*line \d+: /, "").trim());
  return stdout;
}

/**
 * The SDKs kill one process at most, so a job notes its process group in a file. Whoever creates
 * that file first wins: a job that was cancelled, or that a retry has sent twice, does not run.
 */
function jobStarter(cloud: Cloud, home: string): StartJob {
  return (script, listen) => {
    const file = `${home}/${crypto.randomUUID()}`;
    const listening = new AbortController();
    const claim = (text: string) =>
      `mkdir -p -m 700 ${quote(home)} && (set -C; echo ${text} > ${quote(file)}) 2> /dev/null`;
    async function run(): Promise<void> {
      const bytes = toBytes(script);
      // Encoded, so that `ps | grep NAME` and `pkill -f NAME` do not find our own shell.
      let load = `eval "$(base64 -d <<< ${toBase64(bytes)})"`;
      if (bytes.length > MAX_INLINE_BYTES) {
        await cloud.upload(`${file}.sh`, bytes);
        load = `. ${quote(`${file}.sh`)}`;
      }
      const job = `__group=$BASHPID; ${claim("$__group")} && ${load}`;
      await cloud.run(`set -m; (${job}) & set +m; wait 2> /dev/null`, listen, listening.signal);
    }
    const kill = `${claim("none")} || kill -KILL -- "-$(< ${quote(file)})" 2> /dev/null; true`;
    return {
      ended: run(),
      kill: async () => void await ask(cloud, kill),
      release: () => listening.abort(),
    };
  };
}

export async function openMachine(cloud: Cloud, cwd = "."): Promise<Machine> {
  const enter = `mkdir -p -- ${quote(cwd)} && cd -- ${quote(cwd)}`;
  const makeHome = `mktemp -d "\${TMPDIR:-/tmp}/.sluice.XXXXXXXX"`;
  const found = await ask(cloud, `${enter} && ${makeHome} && printf %s "$PWD"`);
  const [home] = found.split("\n");

  async function kind(path: string): Promise<"directory" | "file" | undefined> {
    const test = `[[ -d ${quote(path)} ]] && printf d; [[ -e ${quote(path)} ]] && printf e; true`;
    return ({ de: "directory", e: "file" } as const)[await ask(cloud, test)];
  }

  return {
    home,
    kind,
    workingDirectory: found.slice(home.length + 1),
    start: jobStarter(cloud, home),
    destroy: cloud.destroy,
    async read(path) {
      try {
        return await cloud.download(path);
      } catch (cause) {
        const found = await kind(path).catch(() => "file" as const);
        if (found === "file") throw cause;
        const [code, reason] = found ? ["EISDIR", "is a directory"] : ["ENOENT", "no such file"];
        throw Object.assign(new Error(`${code}: ${reason}: ${path}`, { cause }), { code });
      }
    },
    // An upload would replace a link and reset the mode. A copy into the file keeps both.
    async write(path, content) {
      const staged = `${home}/${crypto.randomUUID()}`;
      await cloud.upload(staged, content);
      const [from, to] = [quote(staged), quote(path)];
      const copy = `[[ -f ${from} ]] && mkdir -p ${quote(dirname(path))} && cat ${from} > ${to}`;
      // The marker makes a repeated request report the first one's success.
      await ask(cloud, `[[ -e ${from}.done ]] || { ${copy} && : > ${from}.done && rm ${from}; }`);
    },
    async list(path) {
      const list = `cd ${quote(path)} && find . -mindepth 1 -maxdepth 1 -print0`;
      return (await ask(cloud, list)).split("\0").slice(0, -1).map((entry) => entry.slice(2));
    },
    realPath: async (path) => (await ask(cloud, `realpath -m ${quote(path)}`)).slice(0, -1),
  };
}
