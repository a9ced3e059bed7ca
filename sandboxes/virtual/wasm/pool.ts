import { isWorkers } from "../../../src/core/runtime.ts";
import type { Budget } from "../process/budget.ts";
import { Instance, type InstanceOptions, type Owner, takeAbandoned } from "./instance.ts";
import { restoreSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";

/** How the instances of a {@linkcode Pool} start. */
export interface PoolOptions extends Omit<InstanceOptions, "memory"> {
  /** Makes the memory, for a module that imports it. */
  memory?: () => WebAssembly.Memory;
  /** Sets up what a snapshot does not hold, such as table entries, in every new instance. */
  link?: (instance: Instance) => void;
  /** Brings the first instance to the state that every run starts from. It sees no user's data. */
  boot?: (instance: Instance) => void;
  /** That state, when it is known already. */
  snapshot?: Snapshot;
}

const MIB = 1 << 20;

/**
 * How many runs have an instance before the next ones wait, the largest idle instance that the garbage
 * collector may not take, and the largest that is used again. On a server, wiping a larger one would
 * hold up the event loop. On Workers, it would carry memory that its next run does not account for.
 */
const SERVER = { crowd: 8, keepBytes: 32 * MIB, reuseBytes: 256 * MIB };
const WORKERS = { crowd: 2, keepBytes: 0, reuseBytes: 21 * MIB };

/** What linking an instance to its run costs, and how much of its memory one step wipes. */
const STEPS_PER_LOAN = 150_000;
const BYTES_PER_STEP = 16;

/** How many turns of the event loop a run waits for an instance, when none comes back. */
const PATIENCE = 25;

/** A run that has not moved for so long is asleep, or its request has ended. None waits for it. */
const STALLED_MS = 1000;

/** An instance that is lent out. The pool keeps this, so it must not refer to the instance or its user. */
interface Loan {
  heartbeat: Budget["heartbeat"];
}

/**
 * Lends out instances that all start from one snapshot. Each is used by one run at a time and wiped
 * when it comes back, so that memory stays flat over many runs and holds no data between them.
 */
export class Pool {
  readonly #module: WebAssembly.Module;
  readonly #options: PoolOptions;
  readonly #policy = isWorkers() ? WORKERS : SERVER;
  readonly #loans = new WeakMap<Instance, Loan>();
  readonly #moving = new Set<Loan>();
  #loansMade = 0;
  #snapshot?: Snapshot;
  /** One idle instance of modest size. */
  #kept?: Instance;
  /** Other idle instances, which the garbage collector may take. */
  readonly #spare: WeakRef<Instance>[] = [];
  /** The instances that an abandoned stack holds for good. They had better be of use. */
  readonly #pinned = new Set<Instance>();

  constructor(module: WebAssembly.Module, options: PoolOptions = {}) {
    this.#module = module;
    this.#options = options;
    this.#snapshot = options.snapshot;
  }

  /** Lends an instance, attached to `owner` with no imports. Hand it to `release` whatever happens. */
  acquire(owner: Owner): Instance {
    const instance = this.#takeIdle() ?? this.#create();
    const loan = { heartbeat: owner.budget.heartbeat };
    loan.heartbeat.at = performance.now();
    this.#loans.set(instance, loan);
    this.#moving.add(loan);
    this.#loansMade++;
    try {
      owner.budget.spend(STEPS_PER_LOAN + instance.heap.size / BYTES_PER_STEP);
      owner.memory.resize(owner.memory.bytes + instance.heap.size);
    } catch (error) {
      this.release(instance);
      throw error;
    }
    instance.attach(owner, {});
    return instance;
  }

  /** Takes an instance back, in any state. */
  release(instance: Instance): void {
    this.#moving.delete(this.#loans.get(instance)!);
    this.#loans.delete(instance);
    instance.detach();
    if (this.#pinned.has(instance)) return restoreSnapshot(instance, this.#snapshot!);
    const { length } = instance.heap.bytes;
    const keeps = !this.#kept && length <= this.#policy.keepBytes;
    if (!keeps && (length > this.#policy.reuseBytes || !globalThis.WeakRef)) return;
    restoreSnapshot(instance, this.#snapshot!);
    if (keeps) this.#kept = instance;
    else this.#spare.push(new WeakRef(instance));
  }

  /**
   * Lends an instance for the length of `body`. Runs take turns on the event loop, so a burst of them
   * would each hold an instance at once. Past a few, a run waits for one to come back; but only while
   * the queue moves, as the holders may be asleep, endless or waiting for this very run.
   */
  async use<T>(owner: Owner, body: (instance: Instance) => T | Promise<T>): Promise<T> {
    for (let turns = 0, seen = this.#loansMade; this.#moving.size >= this.#policy.crowd; turns++) {
      if (seen !== this.#loansMade) [turns, seen] = [0, this.#loansMade];
      if (turns === PATIENCE) break;
      // A run that is alive moves during this turn, however long that takes.
      const before = performance.now();
      await owner.budget.pause();
      this.#forgetStalled(before - STALLED_MS);
    }
    const { bytes } = owner.memory;
    const instance = this.acquire(owner);
    try {
      return await body(instance);
    } finally {
      this.release(instance);
      owner.memory.resize(bytes);
    }
  }

  #forgetStalled(since: number): void {
    for (const loan of this.#moving) if (loan.heartbeat.at < since) this.#moving.delete(loan);
  }

  #takeIdle(): Instance | undefined {
    const abandoned = takeAbandoned(this.#module);
    if (abandoned) {
      this.#pinned.add(abandoned);
      this.release(abandoned);
    }
    const pinned = [...this.#pinned].find((instance) => !this.#loans.has(instance));
    if (pinned) return pinned;
    while (this.#spare.length > 0) {
      const instance = this.#spare.pop()!.deref();
      if (instance) return instance;
    }
    const instance = this.#kept;
    this.#kept = undefined;
    return instance;
  }

  #create(): Instance {
    const { memory, link, boot } = this.#options;
    const instance = new Instance(this.#module, { ...this.#options, memory: memory?.() });
    link?.(instance);
    // Where the stack follows the data, the C heap begins above it, and asks for what it needs.
    if (instance.stackLimit.value > 0) instance.heap.size = instance.stackPointer.value;
    if (this.#snapshot) {
      restoreSnapshot(instance, this.#snapshot);
    } else {
      boot?.(instance);
      this.#snapshot = takeSnapshot(instance);
    }
    return instance;
  }
}

/** Gives a function that keeps one pool for each compiled module. */
export function poolPerModule(options: PoolOptions): (module: WebAssembly.Module) => Pool {
  const pools = new WeakMap<WebAssembly.Module, Pool>();
  return (module) => {
    if (!pools.has(module)) pools.set(module, new Pool(module, options));
    return pools.get(module)!;
  };
}
