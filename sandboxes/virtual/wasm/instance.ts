import { CommandError, type Process } from "../process/process.ts";
import { Heap, PAGE } from "./heap.ts";
import { Exported, METER, TANK } from "./meter/abi.ts";
import { Stack } from "./suspension.ts";

/** A function that a module imports. */
export type HostFunction = (...args: never[]) => unknown;

/** The functions that a module imports, by name. */
export type HostFunctions = Readonly<Record<string, HostFunction>>;

/** A function that a module exports. */
export type GuestFunction = (...args: (number | bigint)[]) => number;

/** Who pays for an instance's work. */
export type Owner = Pick<Process, "budget" | "limits" | "memory">;

/** How a module is linked. */
export interface InstanceOptions {
  /** The real names of minified imports. */
  names?: Readonly<Record<string, string>>;
  /** The memory, for a module that imports it. */
  memory?: WebAssembly.Memory;
  /** Imports that may return a promise. The module may call them only below `run`. */
  waits?: readonly string[];
}

const ENOSYS = 52;
const STEPS_PER_IMPORT = 20;

/** The instances whose stacks are waiting, where a wait may never end. */
const waiting = new Set<Instance>();

/** Takes an instance of this module that a request left behind in the middle of a wait. */
export function takeAbandoned(module: WebAssembly.Module): Instance | undefined {
  const instance = [...waiting].find((one) => one.module === module && one.isAbandoned);
  if (instance) waiting.delete(instance);
  return instance;
}

function stackOverflow(): CommandError {
  return new CommandError("stack overflow: the recursion or the data is nested too deeply");
}

/** Turns a trap, or the end of the host's own stack, into an error that a model can act on. */
export function explain(error: unknown): unknown {
  if (error instanceof RangeError && /call stack/i.test(error.message)) return stackOverflow();
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  return new CommandError(`the engine crashed (${error.message})`, 134);
}

/**
 * An instance of a metered module. Whichever export is called, its work is spent from the owner's
 * budget, whose `Stopped` unwinds it. After any throw its memory is in no state to go on.
 */
export class Instance {
  readonly exports: Readonly<Record<string, GuestFunction>>;
  readonly heap: Heap;
  /** The functions that C's function pointers index. */
  readonly table: WebAssembly.Table;
  /** The top of the C stack, which grows down. */
  readonly stackPointer: WebAssembly.Global;
  /** The lowest address of the C stack. */
  readonly stackLimit: WebAssembly.Global;
  readonly #fuel: WebAssembly.Global;
  readonly #stack = new Stack<{ owner: Owner; functions: HostFunctions }>(
    (isWaiting) => isWaiting ? waiting.add(this) : waiting.delete(this),
  );
  // A module cannot be suspended across a JavaScript frame.
  #hostFrames = 0;

  constructor(readonly module: WebAssembly.Module, options: InstanceOptions = {}) {
    const imports: WebAssembly.Imports = {
      [METER]: {
        refuel: (left: number) =>
          this.#stack.user?.owner.budget.spend(TANK - left) && this.#mayPause,
        pause: this.#stack.suspending(() => this.#stack.user!.owner.budget.pause()),
        overflow() {
          throw stackOverflow();
        },
        expect: (amount: number, isPages: number) => {
          if (this.#hostFrames > 0 || !this.#stack.isSuspendable) return false;
          const { budget, memory } = this.#stack.user!.owner;
          const bytes = isPages ? (amount >>> 0) * PAGE : (amount >>> 0) - this.heap.size;
          return bytes <= memory.room && budget.expect(bytes);
        },
        grow: (pages: number) => {
          const { memory } = this.#stack.user!.owner;
          const before = this.heap.size / PAGE;
          if (this.heap.addPages(pages >>> 0, memory)) return before;
          throw memory.refusal();
        },
      },
    };
    for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
      (imports[from] ??= {})[name] ??= kind === "memory"
        ? options.memory!
        : this.#link(from, options.names?.[name] ?? name, options);
    }
    const { exports } = new WebAssembly.Instance(module, imports);
    const memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory);
    this.exports = exports as Record<string, GuestFunction>;
    this.#fuel = exports[Exported.fuel] as WebAssembly.Global;
    this.table = exports[Exported.table] as WebAssembly.Table;
    this.stackPointer = exports[Exported.stackPointer] as WebAssembly.Global;
    this.stackLimit = exports[Exported.stackLimit] as WebAssembly.Global;
    this.heap = new Heap(
      options.memory ?? memory!,
      exports[Exported.hiddenPages] as WebAssembly.Global,
    );
  }

  /**
   * Says who pays and what the imports do. Memory grows within the owner's claim unless `functions`
   * has its own `emscripten_resize_heap`, and any other absent import answers ENOSYS.
   */
  attach(owner: Owner, functions: HostFunctions): void {
    const { limits, memory } = owner;
    const defaults = {
      emscripten_get_heap_max: () => Math.min(limits.maxMemoryBytes, 2 ** 31),
      emscripten_resize_heap: (bytes: number) => {
        if (this.heap.grow(bytes >>> 0, memory)) return 1;
        throw memory.refusal();
      },
    };
    this.#stack.user = { owner, functions: { ...defaults, ...functions } };
  }

  /** Lets go of everything that {@linkcode Instance.attach} was given. */
  detach(): void {
    this.#stack.user = undefined;
  }

  /** Whether its run waits for something that can no longer happen. */
  get isAbandoned(): boolean {
    return this.#stack.isAbandoned;
  }

  /** Calls an export, and lets the event loop turn meanwhile where the runtime allows it. */
  async run<Args extends unknown[], T>(entry: (...args: Args) => T, ...args: Args): Promise<T> {
    try {
      return await this.#stack.run(entry, args);
    } catch (error) {
      throw explain(error);
    }
  }

  /** Calls an export without ever pausing, even while a `run` of this instance is suspended. */
  call(entry: GuestFunction, ...args: (number | bigint)[]): number {
    this.#hostFrames++;
    try {
      return entry(...args);
    } catch (error) {
      throw explain(error);
    } finally {
      this.#hostFrames--;
    }
  }

  /** Whether the import that is running may return a promise, or leave one for an import in `waits`. */
  get canWait(): boolean {
    return this.#stack.isSuspendable && this.#hostFrames === 1;
  }

  get #mayPause(): boolean {
    const stack = this.#stack;
    if (this.#hostFrames > 0 || !stack.isSuspendable) return false;
    return stack.mayPause || stack.user!.owner.budget.isBlocked;
  }

  #link(from: string, name: string, options: InstanceOptions): WebAssembly.ImportValue {
    const absent = from.startsWith("wasi") ? ENOSYS : -ENOSYS;
    const call = (...args: never[]): unknown => {
      const { user } = this.#stack;
      const budget = user?.owner.budget;
      const isDue = budget?.spend(STEPS_PER_IMPORT);
      this.#hostFrames++;
      try {
        return user?.functions[name] ? user.functions[name](...args) : absent;
      } finally {
        this.#hostFrames--;
        // Only refuelling pauses, and a loop of costly imports would take long to empty the tank.
        if ((isDue || budget?.isBlocked) && this.#mayPause) this.#fuel.value = 0;
      }
    };
    return options.waits?.includes(name) ? this.#stack.suspending(call) : call;
  }
}
