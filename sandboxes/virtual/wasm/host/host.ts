import type { FsNode } from "../../fs/nodes.ts";
import { fillRandom } from "../../process/devices.ts";
import { CommandError } from "../../process/process.ts";
import { encodeText } from "../../process/text.ts";
import type { Heap } from "../heap.ts";
import type { GuestFunction, HostFunctions, Instance } from "../instance.ts";
import { Descriptors, type Device, type GuestProcess } from "./descriptors.ts";
import { pathCalls } from "./path_calls.ts";
import { type Waiting, waitingPathCalls } from "./pipes.ts";
import { streamCalls } from "./stream_calls.ts";
import { Clock, timeCalls } from "./time_calls.ts";

/** What a program gets besides its process. */
export interface HostOptions {
  /** Default: UTC. */
  clock?: Clock;
  /** Without it, a read cannot wait for a pipe. */
  waiting?: Waiting;
  /** Reads a file on standard input by lines, so that what is not used stays for the next command. */
  sharesInput?: boolean;
  /** Read-only files and devices that lie outside the workspace, by path. */
  mounts?: Readonly<Record<string, FsNode | Device>>;
}

/** Unwinds a program that called `exit`. */
export class Exit {
  constructor(readonly code: number) {}
}

const ABORTED = 134;

/**
 * The imports of a C program that Emscripten built, under their real names. The program reaches
 * its process's streams, variables and workspace, and nothing else.
 */
export function systemCalls(
  guest: GuestProcess,
  heap: Heap,
  options: HostOptions = {},
): HostFunctions {
  const files = new Descriptors(guest, options.mounts ?? {});
  const variables = (): string[] => Object.entries(guest.env).map((entry) => entry.join("="));
  const exit = (code: number): never => {
    throw new Exit(code);
  };
  return {
    ...streamCalls(guest, heap, files, options),
    ...waitingPathCalls(guest, options.waiting, pathCalls(guest, heap, files)),
    ...timeCalls(heap, options.clock ?? new Clock()),
    environ_sizes_get(count: number, size: number) {
      heap.setInt(count, variables().length);
      heap.setInt(size, encodeText(variables().join("\0")).length + 1);
      return 0;
    },
    environ_get(list: number, text: number) {
      variables().forEach((variable, i) => {
        heap.setInt(list + 4 * i, text);
        text += heap.setText(text, variable);
      });
      return 0;
    },
    random_get(out: number, length: number) {
      guest.budget.spend(length);
      fillRandom(heap.span(out, length));
      return 0;
    },
    exit,
    proc_exit: exit,
    _abort_js() {
      throw new CommandError("aborted", ABORTED);
    },
    __assert_fail(condition: number) {
      throw new CommandError(`assertion failed: ${heap.text(condition)}`, ABORTED);
    },
  };
}

/** Puts a command line on the C stack, and gives `argc` and `argv`. */
export function pushArguments(instance: Instance, args: readonly string[]): [number, number] {
  const { heap, stackPointer, stackLimit } = instance;
  const listBytes = 4 * (args.length + 1);
  const size = listBytes + encodeText(args.join("\0")).length + 1;
  if (size > (stackPointer.value - stackLimit.value) * 0.75) {
    throw new CommandError("argument list too long; pass the data in a file", 126);
  }
  const list = stackPointer.value = (stackPointer.value - size) & ~15;
  let text = list + listBytes;
  args.forEach((arg, i) => {
    heap.setInt(list + 4 * i, text);
    text += heap.setText(text, arg);
  });
  heap.setInt(list + 4 * args.length, 0);
  return [args.length, list];
}

/** Runs an export until it returns or calls `exit`, and gives the exit code. */
export async function runToExit(
  instance: Instance,
  entry: GuestFunction,
  ...args: number[]
): Promise<number> {
  try {
    return await instance.run(entry, ...args) & 0xff;
  } catch (error) {
    if (error instanceof Exit) return error.code & 0xff;
    throw error;
  }
}
