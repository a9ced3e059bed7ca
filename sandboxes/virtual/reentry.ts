// Tells the calls that a host command makes to its own sandbox from everybody else's.
import { AsyncLocalStorage } from "node:async_hooks";
import { isWorkers } from "../../src/core/runtime.ts";
import type { HostCommand } from "../../src/core/sandbox.ts";

interface RunningCommand {
  name: string;
  cwd: string;
  signal: AbortSignal;
}

/** A sandbox is busy until its command returns, so a call from inside would wait for itself. */
export class Reentry {
  readonly #current = new AsyncLocalStorage<RunningCommand>();
  readonly #running = new Set<RunningCommand>();

  /** Marks all that a command does until it returns. */
  watch(name: string, run: HostCommand): HostCommand {
    return async (call) => {
      const command = { name, cwd: call.cwd, signal: call.signal };
      this.#running.add(command);
      try {
        return await this.#current.run(command, run, call);
      } finally {
        this.#running.delete(command);
        // On Node 22, every promise is slower while a storage is enabled. Workers cannot disable it.
        if (this.#running.size === 0 && !isWorkers()) this.#current.disable();
      }
    };
  }

  /** The running command that the caller is a part of. */
  get command(): RunningCommand | undefined {
    const command = this.#current.getStore();
    const isRunning = command && this.#running.has(command) && !command.signal.aborted;
    return isRunning ? command : undefined;
  }

  /** Runs `task`, but rejects when the caller is a part of a running command. */
  outside<T>(method: string, task: () => Promise<T>): Promise<T> {
    const name = this.command?.name;
    if (name === undefined) return task();
    const problem = `The sandbox is busy with "${name}", which therefore cannot call ${method}`;
    return Promise.reject(new Error(`${problem}. Call it once the command has ended`));
  }
}
