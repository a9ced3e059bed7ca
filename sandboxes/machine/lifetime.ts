import { eitherSignal } from "../../src/core/abort.ts";

/** The time until a sandbox is destroyed, which stops its commands and refuses new work. */
export class Lifetime {
  readonly #controller = new AbortController();
  readonly #running = new Set<Promise<unknown>>();

  /** @throws {Error} When the sandbox has been destroyed. */
  check(): void {
    if (this.#controller.signal.aborted) throw new Error("The sandbox has been destroyed");
  }

  /** A signal that fires with the caller's, or when the sandbox is destroyed. */
  signalWith(signal?: AbortSignal): AbortSignal {
    return eitherSignal(this.#controller.signal, signal);
  }

  /** Makes {@linkcode end} wait for a command. */
  track<Result>(command: Promise<Result>): Promise<Result> {
    this.#running.add(command);
    return command.finally(() => this.#running.delete(command));
  }

  /** Stops the commands at once, and waits for those that are tracked. */
  async end(): Promise<void> {
    this.#controller.abort();
    await Promise.allSettled(this.#running);
  }
}
