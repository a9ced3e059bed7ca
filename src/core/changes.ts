// Tells whether a sandbox's files may have changed, whoever changed them.
import { overlay } from "./overlay.ts";
import type { ExecOptions, Sandbox } from "./sandbox.ts";

const WRITERS = ["exec", "execStreaming", "writeFile", "writeBytes"] as const;
type Writer = typeof WRITERS[number];
type Method = (this: unknown, first: string, ...rest: unknown[]) => Promise<unknown>;

/** In the options of `exec`, it marks a command of ours that changes nothing. */
const ONLY_READS = Symbol("onlyReads");
/** A lone `&`. One in quotes matches too, which only costs cache hits. */
const BACKGROUND_JOB = /(?<![&|<>])&(?![&>])/;

/** A member as it is stored. Reading it from a proxy may give a wrapper that calls it. */
function storedMember(owner: object | null, name: string): PropertyDescriptor | undefined {
  if (!owner) return undefined;
  return Object.getOwnPropertyDescriptor(owner, name) ??
    storedMember(Object.getPrototypeOf(owner), name);
}

class Changes {
  #finished = 0;
  #running = 0;
  #isWatching?: boolean;

  constructor(private readonly sandbox: Sandbox) {}

  get version(): number | undefined {
    this.#isWatching ??= WRITERS.every((name) => !this.sandbox[name] || this.#watch(name));
    if (!this.#isWatching || this.#running > 0) return undefined;
    return this.#finished + (this.sandbox.revision?.() ?? 0);
  }

  async count(name: Writer, args: unknown[], call: () => Promise<unknown>): Promise<unknown> {
    if (name === "exec" || name === "execStreaming") {
      if (ONLY_READS in Object(args[1])) return await call();
      // On a real machine, a job in the background may write at any later time.
      if (BACKGROUND_JOB.test(String(args[0])) && !this.sandbox.commands) this.#running++;
    }
    this.#running++;
    try {
      return await call();
    } finally {
      this.#running--;
      this.#finished++;
    }
  }

  /** Wraps a method in place, since the application's own tools can write through it too. */
  #watch(name: Writer): boolean {
    const stored = storedMember(this.sandbox, name);
    const method: Method | undefined = stored?.value;
    if (!method) return false;
    const [count, sandbox] = [this.count.bind(this), this.sandbox];
    const value: Method = function (...args) {
      return count(name, args, () => method.apply(this ?? sandbox, args));
    };
    return Reflect.defineProperty(sandbox, name, { ...stored, value });
  }
}

const known = new WeakMap<Sandbox, Changes>();

function changesOf(sandbox: Sandbox): Changes {
  if (!known.has(sandbox)) known.set(sandbox, new Changes(sandbox));
  return known.get(sandbox)!;
}

/**
 * A number that grows with every write and command. Undefined while one is under way, and for a
 * sandbox that cannot be watched, such as a frozen one.
 */
export function versionOf(sandbox: Sandbox): number | undefined {
  return changesOf(sandbox).version;
}

/** A view for our own writes, which count even where a proxy goes round the stored methods. */
export function forWriting(sandbox: Sandbox): Sandbox {
  const changes = changesOf(sandbox);
  const counted = WRITERS.filter((name) => sandbox[name]).map((name): [Writer, Method] => [
    name,
    (...args) => changes.count(name, args, () => (sandbox[name] as Method)(...args)),
  ]);
  return overlay(sandbox, Object.fromEntries(counted));
}

/** A view for our own commands that only read, so that they leave the version as it is. */
export function forReading(sandbox: Sandbox): Sandbox {
  const exec = (command: string, options?: ExecOptions) =>
    sandbox.exec(command, Object.defineProperty({ ...options }, ONLY_READS, { enumerable: true }));
  return overlay(sandbox, { exec });
}
