// Suspending WebAssembly with JavaScript Promise Integration (JSPI).
//
// V8 never collects a suspended stack, nor anything that it reaches, and on Workers only the request
// that suspended a stack can resume it. So that request is held for as long as the stack waits. In
// case the platform ends it all the same, a waiting stack reaches nothing of its user's.
import { isWorkers, keepRequestAlive, WAIT_UNTIL_MS } from "../../../src/core/runtime.ts";

type AnyFunction = (...args: never[]) => unknown;

interface PromiseIntegration {
  Suspending?: new (wait: AnyFunction) => WebAssembly.ImportValue;
  promising<Args extends unknown[], T>(entry: (...args: Args) => T): (...args: Args) => Promise<T>;
}

const jspi = WebAssembly as unknown as PromiseIntegration;

/** A pause that begins within this time of a run's first one ends before the platform's patience. */
const PAUSING_MS = WAIT_UNTIL_MS - 5000;

/** Whether this runtime can suspend a module. Without that, a run keeps the event loop. */
export function canSuspend(): boolean {
  return jspi.Suspending !== undefined;
}

/** All that a stack reaches of its user. */
interface Link<User> {
  user: User;
  caller?: PromiseWithResolvers<unknown>;
}

/** The stack of one instance, and the way from there to whoever uses the instance. */
export class Stack<User> {
  #link?: Link<User>;
  /** Takes the place of the link during a wait, when only that wait's own timer or I/O holds it. */
  #weakLink?: WeakRef<Link<User>>;
  #isRunning = false;
  #heldSince?: number;

  /** `onWait` is told when a wait begins and when it ends. */
  constructor(readonly onWait: (isWaiting: boolean) => void) {}

  get user(): User | undefined {
    return (this.#link ?? this.#weakLink?.deref())?.user;
  }

  set user(user: User | undefined) {
    this.#link = user && { user };
    this.#weakLink = this.#heldSince = undefined;
    this.#isRunning = false;
  }

  /** Whether a {@linkcode Stack.run} is under way that can be suspended. */
  get isSuspendable(): boolean {
    return this.#isRunning;
  }

  /** Whether to suspend for the sake of other work, which is not worth the loss of the instance. */
  get mayPause(): boolean {
    return this.#isRunning && !(Date.now() - this.#heldSince! > PAUSING_MS);
  }

  /** Whether it waits for something that can no longer happen. */
  get isAbandoned(): boolean {
    return this.#weakLink !== undefined && !this.#weakLink.deref();
  }

  /** Makes an import of a function that may return a promise. */
  suspending(wait: AnyFunction): WebAssembly.ImportValue {
    if (!jspi.Suspending) return wait;
    return new jspi.Suspending((...args) => {
      const result = wait(...args);
      return result instanceof Promise ? this.#waitFor(result) : result;
    });
  }

  /** Calls an export so that its {@linkcode Stack.suspending} imports can wait. */
  async run<Args extends unknown[], T>(entry: (...args: Args) => T, args: Args): Promise<T> {
    if (!canSuspend()) return entry(...args);
    const { promise } = this.#link!.caller = Promise.withResolvers();
    this.#isRunning = true;
    try {
      // The stack reaches what awaits its own promise, so the caller awaits another.
      jspi.promising(entry)(...args).then(this.#resolve, this.#reject);
      return await promise as T;
    } finally {
      const wasHeld = this.#heldSince !== undefined;
      this.#isRunning = false;
      this.#heldSince = undefined;
      // Nothing holds the request now. If its client has gone, it ends here.
      if (wasHeld) await new Promise((resume) => setTimeout(resume, 0));
    }
  }

  readonly #resolve = (result: unknown): void => this.#link?.caller?.resolve(result);
  readonly #reject = (error: unknown): void => this.#link?.caller?.reject(error);

  #waitFor(work: Promise<unknown>): Promise<unknown> {
    if (!isWorkers()) return work;
    this.#heldSince ??= Date.now();
    keepRequestAlive(work);
    // Compatibility dates before May 2025 have no weak references.
    if (!globalThis.WeakRef) return work;
    const link = this.#link!;
    [this.#link, this.#weakLink] = [undefined, new WeakRef(link)];
    this.onWait(true);
    return work.finally(() => {
      [this.#link, this.#weakLink] = [link, undefined];
      this.onWait(false);
    });
  }
}
