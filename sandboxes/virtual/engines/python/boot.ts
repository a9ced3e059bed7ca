import { toBytes, toText } from "../../../../src/core/bytes.ts";
import { isWorkers } from "../../../../src/core/runtime.ts";
import { Ledger } from "../../fs/ledger.ts";
import type { FileNode } from "../../fs/nodes.ts";
import { Workspace } from "../../fs/workspace.ts";
import { SERVER_LIMITS } from "../../limits.ts";
import { Budget } from "../../process/budget.ts";
import { Input } from "../../process/input.ts";
import { StartUpMemory } from "../../process/memory.ts";
import { Output } from "../../process/output.ts";
import { Collector } from "../../process/sinks.ts";
import { MemorySource } from "../../process/sources.ts";
import { Stage } from "../../process/stage.ts";
import type { Device, GuestProcess } from "../../wasm/host/descriptors.ts";
import { Exit, pushArguments, systemCalls } from "../../wasm/host/host.ts";
import { Instance } from "../../wasm/instance.ts";
import { type Snapshot, takeSnapshot } from "../../wasm/snapshot.ts";
import { linkBridge, openBridge } from "./bridge.ts";
import { BOOT, RUNTIME } from "./sources.ts";

/** The build's own 64 KB stack is too small for the parser, let alone for nested data. */
const STACK_BYTES = 1 << 20;

class Parked {}

export function readOnlyFile(buffer: Uint8Array): FileNode {
  const inode = { ino: 0, mode: 0o444, mtime: 0, links: 1, version: 0 };
  return { kind: "file", buffer, size: buffer.length, ...inode };
}

/** The standard library, as the read-only file where CPython looks for it. */
export function stdlibMount(zip: Uint8Array): Record<string, FileNode> {
  return { "/usr/lib/python313.zip": readOnlyFile(zip) };
}

/** A process that belongs to no user. */
export function emptyGuest(log = new Collector(new Ledger(SERVER_LIMITS))): GuestProcess {
  const limits = SERVER_LIMITS;
  const fs = new Workspace(limits);
  const [budget, memory] = [new Budget(limits), new StartUpMemory(fs.ledger)];
  const output = new Output(log, budget);
  return {
    env: { PYTHONHOME: "/usr", PYTHONHASHSEED: "0", LC_CTYPE: "C.UTF-8" },
    cwd: "/",
    umask: 0,
    fs,
    stdin: new Input("-", new MemorySource(), { budget, memory }),
    stdout: output,
    stderr: output,
    descriptor: () => undefined,
    stage: new Stage(fs.ledger),
    onExit() {},
    budget,
    memory,
    limits,
  };
}

/**
 * Starts CPython, and copies it when it is parked: with the GIL held and no Python frame running,
 * so that the guest's `main` function can be called.
 */
export async function boot(module: WebAssembly.Module, stdlib: Uint8Array): Promise<Snapshot> {
  const log = new Collector(new Ledger(SERVER_LIMITS));
  const guest = emptyGuest(log);
  const instance = new Instance(module);
  const { heap, stackLimit, stackPointer, exports } = instance;
  const bridge: Device = { kind: "device", write: (addresses) => openBridge(instance, addresses) };
  const runtime = Object.entries(RUNTIME)
    .map(([name, source]) => [`/runtime/${name}`, readOnlyFile(toBytes(source))]);
  const mounts = { ...stdlibMount(stdlib), ...Object.fromEntries(runtime), "/bridge": bridge };
  linkBridge(instance);
  instance.attach(guest, {
    ...systemCalls(guest, heap, { mounts }),
    _Py_emscripten_runtime: () => 0,
    vectorcall() {
      throw new Parked();
    },
  });
  heap.size = stackPointer.value;
  exports.__wasm_call_ctors();
  stackLimit.value = exports.malloc(STACK_BYTES);
  stackPointer.value = (stackLimit.value + STACK_BYTES) & ~15;
  const args = pushArguments(instance, ["python3", "-BP", "-Xutf8", "-c", BOOT]);
  try {
    // Other requests await this too, and on Workers a pause would die with the first of them.
    await instance[isWorkers() ? "call" : "run"](exports.__main_argc_argv, ...args);
  } catch (error) {
    if (error instanceof Parked) return takeSnapshot(instance);
    if (!(error instanceof Exit)) throw error;
  }
  throw new Error(`CPython did not start: ${toText(log.take())}`);
}
