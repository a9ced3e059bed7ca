import { isWorkers } from "../../../src/core/runtime.ts";
import type { Budget } from "../process/budget.ts";
import { Machine, type MachineOptions, type Owner, takeAbandoned } from "./machine.ts";
import { restoreSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";

/** How the machines of a {@linkcode Pool} start. */
export interface PoolOptions extends Omit<MachineOptions, "memory"> {
  /** Makes the memory, for a module that imports it. */
  memory?: () => WebAssembly.Memory;
  /** Sets up what a snapshot does not hold, such as table entries, in every new machine. */
  link?: (machine: Machine) => void;
  /** Brings the first machine to the state that every run starts from. It sees no user's data. */
  boot?: (machine: Machine) => void;
  /** That state, when it is known already. */
  snapshot?: Snapshot;
}

const MIB = 1 << 20;

/**
 * How many runs have a machine before the next ones wait, the largest idle machine that the garbage
 * collector may not take, and the largest that is used again. On a server, wiping a larger one would
 * hold up the event loop. On Workers, it would carry memory that its next run does not account for.
 */
const SERVER = { crowd: 8, keepBytes: 32 * MIB, reuseBytes: 256 * MIB };
const WORKERS = { crowd: 2, keepBytes: 0, reuseBytes: 21 * MIB };

/** What linking a machine to its run costs, and how much of its memory one step wipes. */
const STEPS_PER_LOAN = 150_000;
const BYTES_PER_STEP = 16;

/** How many turns of the event loop a run waits for a machine, when none comes back. */
const PATIENCE = 25;

/** A run that has not moved for so long is asleep, or its request has ended. None waits for it. */
const STALLED_MS = 1000;

/** A machine that is lent out. The pool keeps this, so it must not refer to the machine or its user. */
interface Loan {
  heartbeat: Budget["heartbeat"];
}

/**
 * Lends out machines that all start from one snapshot. Each is used by one run at a time and wiped
 * when it comes back, so that memory stays flat over many runs and holds no data between them.
 */
export class Pool {
  readonly #module: WebAssembly.Module;
  readonly #options: PoolOptions;
  readonly #policy = isWorkers() ? WORKERS : SERVER;
  readonly #loans = new WeakMap<Machine, Loan>();
  readonly #moving = new Set<Loan>();
  #loansMade = 0;
  #snapshot?: Snapshot;
  /** One idle machine of modest size. */
  #kept?: Machine;
  /** Other idle machines, which the garbage collector may take. */
  readonly #spare: WeakRef<Machine>[] = [];
  /** The machines that an abandoned stack holds for good. They had better be of use. */
  readonly #pinned = new Set<Machine>();

  constructor(module: WebAssembly.Module, options: PoolOptions = {}) {
    this.#module = module;
    this.#options = options;
    this.#snapshot = options.snapshot;
  }

  /** Lends a machine, attached to `owner` with no imports. Hand it to `release` whatever happens. */
  acquire(owner: Owner): Machine {
    const machine = this.#takeIdle() ?? this.#create();
    const loan = { heartbeat: owner.budget.heartbeat };
    loan.heartbeat.at = performance.now();
    this.#loans.set(machine, loan);
    this.#moving.add(loan);
    this.#loansMade++;
    try {
      owner.budget.spend(STEPS_PER_LOAN + machine.heap.size / BYTES_PER_STEP);
      owner.memory.resize(owner.memory.bytes + machine.heap.size);
    } catch (error) {
      this.release(machine);
      throw error;
    }
    machine.attach(owner, {});
    return machine;
  }

  /** Takes a machine back, in any state. */
  release(machine: Machine): void {
    this.#moving.delete(this.#loans.get(machine)!);
    this.#loans.delete(machine);
    machine.detach();
    if (this.#pinned.has(machine)) return restoreSnapshot(machine, this.#snapshot!);
    const { length } = machine.heap.bytes;
    const keeps = !this.#kept && length <= this.#policy.keepBytes;
    if (!keeps && (length > this.#policy.reuseBytes || !globalThis.WeakRef)) return;
    restoreSnapshot(machine, this.#snapshot!);
    if (keeps) this.#kept = machine;
    else this.#spare.push(new WeakRef(machine));
  }

  /**
   * Lends a machine for the length of `body`. Runs take turns on the event loop, so a burst of them
   * would each hold a machine at once. Past a few, a run waits for one to come back; but only while
   * the queue moves, as the holders may be asleep, endless or waiting for this very run.
   */
  async use<T>(owner: Owner, body: (machine: Machine) => T | Promise<T>): Promise<T> {
    for (let turns = 0, seen = this.#loansMade; this.#moving.size >= this.#policy.crowd; turns++) {
      if (seen !== this.#loansMade) [turns, seen] = [0, this.#loansMade];
      if (turns === PATIENCE) break;
      // A run that is alive moves during this turn, however long that takes.
      const before = performance.now();
      await owner.budget.pause();
      this.#forgetStalled(before - STALLED_MS);
    }
    const { bytes } = owner.memory;
    const machine = this.acquire(owner);
    try {
      return await body(machine);
    } finally {
      this.release(machine);
      owner.memory.resize(bytes);
    }
  }

  #forgetStalled(since: number): void {
    for (const loan of this.#moving) if (loan.heartbeat.at < since) this.#moving.delete(loan);
  }

  #takeIdle(): Machine | undefined {
    const abandoned = takeAbandoned(this.#module);
    if (abandoned) {
      this.#pinned.add(abandoned);
      this.release(abandoned);
    }
    const pinned = [...this.#pinned].find((machine) => !this.#loans.has(machine));
    if (pinned) return pinned;
    while (this.#spare.length > 0) {
      const machine = this.#spare.pop()!.deref();
      if (machine) return machine;
    }
    const machine = this.#kept;
    this.#kept = undefined;
    return machine;
  }

  #create(): Machine {
    const { memory, link, boot } = this.#options;
    const machine = new Machine(this.#module, { ...this.#options, memory: memory?.() });
    link?.(machine);
    // Where the stack follows the data, the C heap begins above it, and asks for what it needs.
    if (machine.stackLimit.value > 0) machine.heap.size = machine.stackPointer.value;
    if (this.#snapshot) {
      restoreSnapshot(machine, this.#snapshot);
    } else {
      boot?.(machine);
      this.#snapshot = takeSnapshot(machine);
    }
    return machine;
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
