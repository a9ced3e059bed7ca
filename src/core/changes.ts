// Tells whether a sandbox's files may have changed, whoever changed them.
import type { ExecOptions, Sandbox } from "./sandbox.ts";

interface Changes {
  /** The sandbox's own `exec`, which counts as no change. */
  exec: Sandbox["exec"];
  finished: number;
  running: number;
}

const watched = new WeakMap<Sandbox, Changes>();

/** A lone `&`. One in quotes matches too, which only costs cache hits. */
const BACKGROUND_JOB = /(?<![&|<>])&(?![&>])/;

/** Wraps the methods in place, since any tool that holds the sandbox can write through them. */
function watch(sandbox: Sandbox): Changes {
  const changes: Changes = { exec: sandbox.exec.bind(sandbox), finished: 0, running: 0 };
  for (const name of ["exec", "writeFile", "writeBytes"] as const) {
    const method = sandbox[name] as ((...args: unknown[]) => Promise<unknown>) | undefined;
    if (!method) continue;
    const counted = async (first: string, ...rest: unknown[]) => {
      // On a real machine, a job in the background may write at any later time.
      if (name === "exec" && !sandbox.commands && BACKGROUND_JOB.test(first)) changes.running++;
      changes.running++;
      try {
        return await method.call(sandbox, first, ...rest);
      } finally {
        changes.running--;
        changes.finished++;
      }
    };
    Object.assign(sandbox, { [name]: counted });
  }
  watched.set(sandbox, changes);
  return changes;
}

/** A number that grows with every write and command. Undefined while one is under way. */
export function versionOf(sandbox: Sandbox): number | undefined {
  if (Object.isFrozen(sandbox)) return undefined;
  const { finished, running } = watched.get(sandbox) ?? watch(sandbox);
  return running > 0 ? undefined : finished;
}

/** A view of a sandbox with some members replaced. The others stay live. */
export function overlay(sandbox: Sandbox, members: Partial<Sandbox>): Sandbox {
  return new Proxy({} as Sandbox, {
    get(_, name: keyof Sandbox) {
      const value = name in members ? members[name] : sandbox[name];
      return typeof value === "function" ? value.bind(sandbox) : value;
    },
  });
}

/** A view for our own commands that only read, so that they leave the version as it is. */
export function forReading(sandbox: Sandbox): Sandbox {
  const exec = (command: string, options?: ExecOptions) =>
    (watched.get(sandbox) ?? sandbox).exec(command, options);
  return overlay(sandbox, { exec });
}
