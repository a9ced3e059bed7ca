import { toText } from "../../../../src/core/bytes.ts";
import type { FileNode } from "../../fs/nodes.ts";
import { Workspace } from "../../fs/workspace.ts";
import { SERVER_LIMITS } from "../../limits.ts";
import { Budget } from "../../process/budget.ts";
import { Input, Output } from "../../process/streams.ts";
import { Exit, pushArguments, systemCalls } from "../../wasm/host/host.ts";
import type { Machine } from "../../wasm/machine.ts";
import type { PoolOptions } from "../../wasm/pool.ts";
import { decodeSnapshot, type Snapshot } from "../../wasm/snapshot.ts";
import { linkBridge, openBridge, WAIT } from "./bridge.ts";
import { BOOT } from "./guest/boot.ts";

/** The build's own 64 KB stack is too small for the parser, let alone for nested data. */
const STACK_BYTES = 1 << 20;

class Parked {}

/** The standard library, as the read-only file where CPython looks for it. */
export function stdlibMount(zip: Uint8Array): Record<string, FileNode> {
  const inode = { ino: 0, mode: 0o444, mtime: 0, links: 1, version: 0 };
  return { "/usr/lib/python313.zip": { kind: "file", buffer: zip, size: zip.length, ...inode } };
}

/**
 * Starts CPython in an empty workspace and leaves it parked: with the GIL held and no Python frame
 * running, so that its `main` function can be called.
 */
function boot(machine: Machine, stdlib: Uint8Array): void {
  const limits = SERVER_LIMITS;
  const output = new Output(limits);
  const guest = {
    env: { PYTHONHOME: "/usr", PYTHONHASHSEED: "0", LC_CTYPE: "C.UTF-8" },
    cwd: "/",
    fs: new Workspace(limits),
    stdin: new Input(() => new Uint8Array()),
    stdout: output,
    stderr: output,
    budget: new Budget(limits),
    limits,
  };
  const bridge = {
    kind: "device",
    write: (bytes: Uint8Array) => openBridge(machine, bytes),
  } as const;
  machine.attach(guest, {
    ...systemCalls(guest, machine.heap, { mounts: { ...stdlibMount(stdlib), "/bridge": bridge } }),
    _Py_emscripten_runtime: () => 0,
    vectorcall() {
      throw new Parked();
    },
  });
  const { __wasm_call_ctors, __main_argc_argv, malloc } = machine.exports;
  try {
    __wasm_call_ctors();
    machine.stackLimit.value = malloc(STACK_BYTES);
    machine.stackPointer.value = (machine.stackLimit.value + STACK_BYTES) & ~15;
    __main_argc_argv(...pushArguments(machine, ["python3", "-BP", "-Xutf8", "-c", BOOT]));
  } catch (error) {
    if (error instanceof Parked) return;
    if (!(error instanceof Exit)) throw error;
  } finally {
    machine.detach();
  }
  throw new Error(`CPython did not start: ${toText(output.take())}`);
}

/** How machines of CPython start. */
export function startUp(stdlib: Uint8Array): PoolOptions {
  return { waits: [WAIT], link: linkBridge, boot: (machine) => boot(machine, stdlib) };
}

/** A prepared snapshot, unless another version of our runtime is in it. */
export function readSnapshot(bytes: Uint8Array): Snapshot | undefined {
  return decodeSnapshot(bytes, BOOT);
}
