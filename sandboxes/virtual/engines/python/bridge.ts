// This build of CPython exports `main` and little else, so the host and the guest meet through
// object layouts, which are fixed for the pinned version. Calling a type goes through its
// `tp_vectorcall` slot, and we point that slot of a few types at host functions.
import { toBytes, toText } from "../../../../src/core/bytes.ts";
import { CommandError } from "../../process/process.ts";
import { type Heap, HostSlot } from "../../wasm/heap.ts";
import type { GuestFunction, HostFunctions, Instance } from "../../wasm/instance.ts";

/** The objects whose addresses the guest reports when it starts, in order. */
const HANDLES = [
  "send",
  "wait",
  "receive",
  "OSError",
  "None",
  "main",
  "callback",
  "new_os_error",
  "array",
  "new_array",
] as const;
type Handle = typeof HANDLES[number];

/** The built-in types whose calls a function of the guest answers. */
const CONSTRUCTORS = [["OSError", "new_os_error"], ["array", "new_array"]] as const;

const Offset = {
  type: 4,
  size: 8,
  bytesData: 16,
  bytearrayStart: 20,
  vectorcallOffset: 28,
  typeVectorcall: 200,
} as const;

/** Tells the guest, in place of a size, to wait for the reply. */
const PENDING = -1;

/** Answers a request of the guest. It may return a promise only if the instance can wait. */
export type Responder = (service: string, request: Uint8Array) => Uint8Array | Promise<Uint8Array>;

/** The import through which the guest waits. It keeps the GIL, so callbacks can run meanwhile. */
export const WAIT = "vectorcall_and_wait";

function addressOf(heap: Heap, handle: Handle): number {
  return heap.int(HostSlot.engine + 4 * HANDLES.indexOf(handle));
}

/** Makes the host's two functions the last in a new instance's table. */
export function linkBridge({ table, exports }: Instance): void {
  for (const name of [WAIT, "vectorcall"]) table.set(table.grow(1), exports[name]);
}

/** Notes the addresses that the guest reported, and sends calls of its types to the host. */
export function openBridge({ heap, table }: Instance, addresses: Uint8Array): void {
  heap.bytes.set(addresses, HostSlot.engine);
  for (const type of ["send", "wait", "receive", "OSError", "array"] as const) {
    const slot = table.length - (type === "wait" ? 2 : 1);
    heap.setInt(addressOf(heap, type) + Offset.typeVectorcall, slot);
  }
}

/** The C function that calls one of the guest's Python functions, and its first argument. */
export function entryOf(instance: Instance, handle: Handle): [GuestFunction, number] {
  const { heap } = instance;
  const callable = addressOf(heap, handle);
  const slot = heap.int(heap.int(callable + Offset.type) + Offset.vectorcallOffset);
  return [instance.table.get(heap.int(callable + slot)) as GuestFunction, callable];
}

/** One process's requests from the guest to the host, and back. */
export class Bridge {
  readonly #instance: Instance;
  readonly #respond: Responder;
  // A finaliser may make a request of its own before the guest has fetched the last reply.
  readonly #replies: ReturnType<Responder>[] = [];
  readonly #callbacks: { service: string; request: Uint8Array; reply?: Uint8Array }[] = [];

  constructor(instance: Instance, respond: Responder) {
    this.#instance = instance;
    this.#respond = respond;
  }

  /** The imports that carry the requests. */
  get imports(): HostFunctions {
    const instance = this.#instance;
    const { heap } = instance;
    return {
      vectorcall: (type: number, args: number, count: number, keywords: number) => {
        for (const [handle, constructor] of CONSTRUCTORS) {
          if (type !== addressOf(heap, handle)) continue;
          const [call, callable] = entryOf(instance, constructor);
          return call(callable, args, count, keywords);
        }
        const [first, second, third] = [0, 4, 8].map((at) => heap.int(args + at));
        if (type === addressOf(heap, "send")) this.#send(first, second, third);
        else {heap.bytes.set(
            this.#replies.pop() as Uint8Array,
            heap.int(first + Offset.bytearrayStart),
          );}
        return addressOf(heap, "None");
      },
      [WAIT]: async (_type: number, args: number) => {
        const size = heap.int(args);
        this.#offer(await this.#replies.pop()!, size);
        return addressOf(heap, "None");
      },
      __call_sighandler: (handler: number, signal: number) =>
        (instance.table.get(handler) as GuestFunction)(signal),
    };
  }

  /** Calls the function that the guest serves under a name, from inside one of its requests. */
  callGuest(service: string, request: Uint8Array): Uint8Array {
    const [call, callable] = entryOf(this.#instance, "callback");
    this.#callbacks.push({ service, request });
    this.#instance.call(call, callable, 0, 0, 0);
    const { reply } = this.#callbacks.pop()!;
    if (!reply) throw new CommandError(`a callback of ${service} raised an exception`);
    return reply;
  }

  #send(service: number, request: number, size: number): void {
    const { heap } = this.#instance;
    const [name, bytes] = [service, request].map((object) =>
      heap.span(object + Offset.bytesData, heap.int(object + Offset.size)).slice()
    );
    this.#offer(this.#answer(toText(name), bytes), size);
  }

  /** Keeps a reply for the guest to fetch, and writes its length into the bytearray `size`. */
  #offer(reply: ReturnType<Responder>, size: number): void {
    const { heap } = this.#instance;
    this.#replies.push(reply);
    const length = reply instanceof Promise ? PENDING : reply.length;
    heap.setInt(heap.int(size + Offset.bytearrayStart), length);
  }

  #answer(service: string, request: Uint8Array): Uint8Array | Promise<Uint8Array> {
    const callback = this.#callbacks.at(-1);
    if (callback && service === "callback.service") return toBytes(callback.service);
    if (callback && service === "callback.request") return callback.request;
    if (callback && service === "callback.reply") return callback.reply = request;
    return this.#respond(service, request);
  }
}
