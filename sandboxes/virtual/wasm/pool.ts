import { LimitError } from "../limits.ts";
import { Machine, type MachineOptions, type Owner } from "./machine.ts";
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

/** An idle machine with more memory than this is left to the garbage collector. */
const KEEP_BYTES = 32 << 20;
/** Wiping more than this would hold up the event loop. */
const WIPE_BYTES = 256 << 20;

/**
 * Lends out machines that all start from one snapshot. Each is used by one run at a time and wiped
 * when it comes back, so that memory stays flat over many runs and holds no data between them.
 */
export class Pool {
  readonly #module: WebAssembly.Module;
  readonly #options: PoolOptions;
  #snapshot?: Snapshot;
  #idle?: { deref(): Machine | undefined };

  constructor(module: WebAssembly.Module, options: PoolOptions = {}) {
    this.#module = module;
    this.#options = options;
    this.#snapshot = options.snapshot;
  }

  /** Lends a machine, attached to `owner` with no imports. Hand it to `release` whatever happens. */
  acquire(owner: Owner): Machine {
    const machine = this.#idle?.deref() ?? this.#create();
    this.#idle = undefined;
    if (machine.heap.size > owner.limits.maxMemoryBytes) {
      this.release(machine);
      throw new LimitError("maxMemoryBytes", owner.limits);
    }
    machine.attach(owner, {});
    return machine;
  }

  /** Takes a machine back, in any state. */
  release(machine: Machine): void {
    machine.detach();
    const { length } = machine.heap.bytes;
    const isLarge = length > KEEP_BYTES;
    if (this.#idle?.deref() || length > WIPE_BYTES || (isLarge && !globalThis.WeakRef)) return;
    restoreSnapshot(machine, this.#snapshot!);
    this.#idle = isLarge ? new WeakRef(machine) : { deref: () => machine };
  }

  /** Lends a machine for the length of `body`. */
  async use<T>(owner: Owner, body: (machine: Machine) => T | Promise<T>): Promise<T> {
    const machine = this.acquire(owner);
    try {
      return await body(machine);
    } finally {
      this.release(machine);
    }
  }

  #create(): Machine {
    const { memory, link, boot } = this.#options;
    const machine = new Machine(this.#module, { ...this.#options, memory: memory?.() });
    link?.(machine);
    // The C heap begins above the stack, and asks for more as it needs it.
    machine.heap.size = machine.stackPointer.value;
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
