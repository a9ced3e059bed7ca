import { fromBase64, toBase64, toBytes, toText } from "../../../../src/core/bytes.ts";
import { isWorkers } from "../../../../src/core/runtime.ts";
import type { Workspace } from "../../fs/workspace.ts";
import type { ZoneDatabase } from "../../lib/time/zones.ts";
import { LimitError } from "../../limits.ts";
import { STEPS_PER_MS } from "../../process/budget.ts";
import {
  type Finished,
  type Process,
  type ShellOptions,
  unsupported,
} from "../../process/process.ts";
import type { Clock } from "../../wasm/host/time_calls.ts";
import type { Instance } from "../../wasm/instance.ts";
import { zoneRule } from "./zone_rule.ts";

/** What the services of one process work with. */
export interface Context {
  process: Process;
  /** What the system calls see of the process. */
  guest: { umask: number };
  instance: Instance;
  clock: Clock;
  zones: ZoneDatabase;
}

/** A function that the guest calls with `_host.ask`. Its arguments and its result are JSON. */
export type Service = (...args: never[]) => unknown;

const BLOCK_MS = 5;

/** For each sandbox, the memory of the interpreters that are waiting for a command of their own. */
const heldByParents = new WeakMap<Workspace, { bytes: number }>();

/** Sleeps where a module cannot be suspended. Workers cannot block either, so there it only pays. */
function block(ms: number, { budget }: Process): void {
  const cell = isWorkers() ? undefined : new Int32Array(new SharedArrayBuffer(4));
  for (let left = ms; left > 0; left -= BLOCK_MS) {
    if (cell) Atomics.wait(cell, 0, 0, Math.min(left, BLOCK_MS));
    budget.spend(Math.ceil(Math.min(left, BLOCK_MS) * STEPS_PER_MS));
  }
}

/** Runs a command. A script that starts itself again and again must not take the host's memory. */
async function startChild(
  process: Process,
  { heap }: Instance,
  command: string,
  options: ShellOptions,
): Promise<Finished> {
  const held = heldByParents.get(process.fs) ?? { bytes: 0 };
  const { length } = heap.bytes;
  if (held.bytes > 0 && held.bytes + 2 * length > process.limits.maxMemoryBytes) {
    throw new LimitError("maxMemoryBytes", process.limits);
  }
  heldByParents.set(process.fs, held);
  held.bytes += length;
  try {
    return await process.shell(command, options);
  } finally {
    held.bytes -= length;
  }
}

/** The services behind `os`, `time`, `zoneinfo` and `subprocess`. */
export function services(
  { process, guest, instance, clock, zones }: Context,
): Record<string, Service> {
  return {
    sleep(ms: number) {
      // A microsecond more, so that rounding never makes the sleep seem short on either clock.
      const [end, wallEnd] = [clock.elapsed, clock.read()].map((start) => start + ms + 0.001);
      const wake = (): void => {
        clock.skew += Math.max(0, end - clock.elapsed, wallEnd - clock.read());
      };
      if (instance.canWait && ms > 0) return process.budget.sleep(ms).then(wake);
      block(ms, process);
      return wake();
    },
    refuse(feature: string, wayRound: string) {
      throw unsupported(feature, wayRound);
    },
    umask(mask: number) {
      const old = guest.umask;
      guest.umask = mask & 0o777;
      return old;
    },
    tzset(tz: string) {
      clock.zone = zones.resolve(tz);
      return clock.seasons;
    },
    zone(name: string) {
      const zone = zones.find(name);
      return zone && { ...zone, rule: zoneRule(zone) };
    },
    zone_names: () => zones.names,
    shell(command: string, cwd: string, env: Record<string, string>, input: string | null) {
      if (!instance.canWait) {
        throw unsupported("starting a command from Python", "run it in the shell, through a file");
      }
      const stdin = input === null ? undefined : fromBase64(input);
      return startChild(process, instance, command, { cwd, env, stdin })
        .then(({ exitCode, stdout, stderr }) => [exitCode, toBase64(stdout), toBase64(stderr)]);
    },
  };
}

/** Calls a service with the guest's JSON. */
export function ask(service: Service, request: Uint8Array): Uint8Array | Promise<Uint8Array> {
  const encode = (value: unknown): Uint8Array => toBytes(JSON.stringify(value ?? null));
  const result = service(...JSON.parse(toText(request)) as never[]);
  return result instanceof Promise ? result.then(encode) : encode(result);
}
