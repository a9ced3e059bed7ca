import { concat } from "../../../../src/core/bytes.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import { StoreError } from "../../fs/backing.ts";
import { NotLoaded } from "../../fs/lazy.ts";
import { LimitError } from "../../limits.ts";
import { Stopped } from "../../process/budget.ts";
import { CommandError, type Process } from "../../process/process.ts";
import { canSuspend } from "../../wasm/suspension.ts";
import type { LocalClock } from "./host/clock.ts";
import { type Services, Thrown, type Value } from "./host/services.ts";
import { Journal, sizeOf } from "./journal.ts";

/** The steps that a call costs besides its data. */
const CALL_STEPS = 200;

/** Unwinds an engine that cannot wait. See {@linkcode Journal}. */
export class Blocked {}

/** The host's side of a run. It outlives an engine that was {@linkcode Blocked}. */
export class Bridge {
  readonly journal: Journal;
  /** The call that the guest is waiting for. It rejects only when the command must end. */
  blocker?: Promise<void>;
  readonly #process: Process;
  readonly #services: Map<string, Services[string]>;
  readonly #pending = new Set<Promise<void>>();
  #answers: Value[] = [];
  #awaited: Value;
  #staged: (string | Uint8Array)[] = [];
  #stagedBytes = 0;
  #lastId = 0;
  #wake?: () => void;
  #failure?: { error: unknown };

  constructor(process: Process, readonly clock: LocalClock, services: Services) {
    this.#process = process;
    this.journal = new Journal(canSuspend() ? 0 : process.limits.maxMemoryBytes);
    this.#services = new Map(Object.entries({ ...services, ...this.#ownServices() }));
  }

  /** Answers `[name, ...args]`. If that takes time, the guest is told to wait and ask again. */
  call(request: Value[]): Value {
    return this.journal.record(() => {
      const result = this.#dispatch(request);
      if (!(result instanceof Promise)) return result;
      this.#awaited = undefined;
      this.blocker = this.#track(result, (outcome) => this.#awaited = outcome);
      throw new Thrown("pending");
    });
  }

  /** Returns if the engine can wait for {@linkcode Bridge.blocker}, or has done so already. */
  checkCanWait(isLinking: boolean): void {
    if (canSuspend() && isLinking) {
      throw new TypeError("A CommonJS file cannot wait while it is imported; use require() for it");
    }
    if (canSuspend() || this.#awaited) return;
    if (!this.journal.isWhole) throw new LimitError("maxMemoryBytes", this.#process.limits);
    throw new Blocked();
  }

  /** Sleeps until an answer comes, or for `ms`. */
  async sleep(ms: number): Promise<void> {
    const end = this.clock.elapsed + ms;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const woken = new Promise<void>((wake) => {
      this.#wake = wake;
      if (this.#answers.length > 0 || this.#failure) return wake();
      if (ms === Infinity) return;
      timer = setTimeout(() => {
        this.clock.reach(end);
        wake();
      }, Math.ceil(ms));
    });
    await this.#process.budget.race(woken).finally(() => clearTimeout(timer));
    if (this.#failure) throw this.#failure.error;
  }

  /** Waits for the calls that are under way, so that none outlives the command. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.#pending);
  }

  #dispatch([name, ...args]: Value[]): Value | Promise<Value | void> {
    const service = this.#services.get(name as string);
    if (!service) throw new CommandError(`the engine asked for "${name}", which does not exist`);
    if (args.includes(null)) args = args.map((arg) => arg === null ? this.#unstage() : arg);
    const result = service(...args as never[]) as Value | Promise<Value>;
    const size = sizeOf(args) + (result instanceof Promise ? 0 : sizeOf(result));
    this.#process.budget.spend(CALL_STEPS + (size >> 1));
    return result;
  }

  #track(work: Promise<Value | void>, deliver: (outcome: Value) => void): Promise<void> {
    const tracked = this.#process.budget.race(work).then(
      (value) => deliver([undefined, value as Value]),
      (error) => {
        const fatal = [Stopped, LimitError, StoreError, NotLoaded];
        if (fatal.some((type) => error instanceof type)) throw error;
        deliver([[error instanceof TypeError ? "TypeError" : "Error", messageOf(error)]]);
      },
    );
    this.#pending.add(tracked);
    tracked.catch((error) => this.#failure = { error }).then(() => {
      this.#pending.delete(tracked);
      this.#wake?.();
    });
    return tracked;
  }

  /** Joins the pieces of a large argument, which `null` stands for. */
  #unstage(): Value {
    const pieces = this.#staged.splice(0);
    this.#stagedBytes = 0;
    if (pieces.length === 0) return undefined;
    return typeof pieces[0] === "string" ? pieces.join("") : concat(pieces as Uint8Array[]);
  }

  #ownServices(): Services {
    const { limits } = this.#process;
    return {
      stage: (piece: string | Uint8Array, isFirst: boolean) => {
        if (isFirst) this.#unstage();
        this.#staged.push(piece);
        this.#stagedBytes += sizeOf(piece);
        if (this.#stagedBytes > limits.maxMemoryBytes) {
          throw new LimitError("maxMemoryBytes", limits);
        }
      },
      begin: (...request: Value[]) => {
        const id = ++this.#lastId;
        const work = new Promise<Value | void>((resolve) => resolve(this.#dispatch(request)));
        this.#track(work, (outcome) => this.#answers.push([id, outcome]));
        return id;
      },
      answers: () => this.#answers.splice(0),
      awaited: () => this.#awaited,
    };
  }
}
