import { isWorkers } from "../../../src/core/runtime.ts";
import { account, type Claim } from "../fs/account.ts";
import { ENGINE_START_BYTES } from "../process/engines.ts";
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
 * How many runs have an instance before the next ones wait, the largest idle instance that the
 * garbage collector may not take, and the largest that is used again. On a server, wiping a larger
 * one would hold up the event loop. On Workers, memory counts even where a run has not touched it,
 * and that alone keeps the runs few.
 */
const SERVER = { crowd: 8, keepBytes: 32 * MIB, reuseBytes: 256 * MIB, countsUntouched: false };
const WORKERS = { crowd: Infinity, keepBytes: 0, reuseBytes: 21 * MIB, countsUntouched: true };

/** No run is expected to need more of the process's memory, so one giant holds up no small run. */
const EXPECTED_SHARE = 1 / 5;

/** The idle instance that each pool keeps, until the process is short of memory. */
const kept = new Map<Pool, Instance>();

account.addCache({
  get bytes() {
    let bytes = 0;
    for (const { heap } of kept.values()) bytes += heap.bytes.length;
    return bytes;
  },
  shrink: () => kept.clear(),
});

/** What linking an instance to its run costs, and how much of its memory one step wipes. */
const STEPS_PER_LOAN = 150_000;
const BYTES_PER_STEP = 16;

/** How many turns of the event loop a run waits for an instance, when none comes back. */
const PATIENCE = 25;

/** The memory of a lent instance that its run does not see, and who has booked it. */
interface Loan {
  claim: Claim;
  untouched: number;
}

/**
 * Lends out instances that all start from one snapshot. Each is used by one run at a time and wiped
 * when it comes back, so that memory stays flat over many runs and holds no data between them.
 */
export class Pool {
  readonly #module: WebAssembly.Module;
  readonly #options: PoolOptions;
  readonly #policy = isWorkers() ? WORKERS : SERVER;
  /** The instances that are lent out. */
  readonly #loans = new WeakMap<Instance, Loan>();
  #loansMade = 0;
  #loansOpen = 0;
  /** What the latest run held at its end. The next is expected to need as much. */
  #latestBytes = ENGINE_START_BYTES;
  #snapshot?: Snapshot;
  /** Idle instances which the garbage collector may take. */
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
    const { heap } = instance;
    const { claim } = owner.budget;
    const untouched = this.#policy.countsUntouched ? heap.bytes.length - heap.size : 0;
    this.#loans.set(instance, { claim, untouched });
    this.#loansMade++;
    this.#loansOpen++;
    if (this.#loansMade === 1) this.#latestBytes = heap.size + untouched;
    claim.addRunning(untouched);
    try {
      owner.budget.spend(STEPS_PER_LOAN + heap.size / BYTES_PER_STEP);
      owner.memory.resize(owner.memory.bytes + heap.size);
    } catch (error) {
      this.release(instance);
      throw error;
    }
    instance.attach(owner, {});
    return instance;
  }

  /** Takes an instance back, in any state. */
  release(instance: Instance): void {
    const loan = this.#loans.get(instance);
    const { size, bytes: { length } } = instance.heap;
    this.#latestBytes = this.#policy.countsUntouched ? length : size;
    loan?.claim.addRunning(-loan.untouched);
    if (this.#loans.delete(instance)) this.#loansOpen--;
    instance.detach();
    if (this.#pinned.has(instance)) return restoreSnapshot(instance, this.#snapshot!);
    const keeps = !kept.has(this) && length <= this.#policy.keepBytes;
    if (!keeps && (length > this.#policy.reuseBytes || !globalThis.WeakRef)) return;
    restoreSnapshot(instance, this.#snapshot!);
    if (keeps) kept.set(this, instance);
    else this.#spare.push(new WeakRef(instance));
  }

  /** Lends an instance for the length of `body`, once the process has room for it. */
  async use<T>(owner: Owner, body: (instance: Instance) => T | Promise<T>): Promise<T> {
    const { claim, signal } = owner.budget;
    // A run that starts with too little room only waits half-way, with its memory taken.
    const expected = Math.min(this.#latestBytes, owner.limits.maxProcessBytes * EXPECTED_SHARE);
    await claim.take(expected, signal);
    const { bytes } = owner.memory;
    let instance: Instance;
    try {
      // Making an instance costs more than waiting for one. But wait only while the queue moves, as
      // the holders may be asleep, endless or waiting for this very run.
      for (let turns = 0, seen = this.#loansMade; this.#loansOpen >= this.#policy.crowd; turns++) {
        if (seen !== this.#loansMade) [turns, seen] = [0, this.#loansMade];
        if (turns === PATIENCE) break;
        await owner.budget.pause();
      }
      instance = this.acquire(owner);
    } finally {
      claim.addRunning(-expected);
    }
    try {
      return await body(instance);
    } finally {
      this.release(instance);
      owner.memory.resize(bytes);
    }
  }

  #takeIdle(): Instance | undefined {
    const abandoned = takeAbandoned(this.#module);
    if (abandoned) {
      this.#pinned.add(abandoned);
      // Its claim has been closed, or will be.
      this.#loans.delete(abandoned);
      this.release(abandoned);
    }
    const pinned = [...this.#pinned].find((instance) => !this.#loans.has(instance));
    if (pinned) return pinned;
    while (this.#spare.length > 0) {
      const instance = this.#spare.pop()!.deref();
      if (instance) return instance;
    }
    const instance = kept.get(this);
    kept.delete(this);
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
