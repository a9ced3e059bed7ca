import { loadZones, UTC, type ZoneDatabase } from "../../lib/time/zones.ts";
import type { LimitError } from "../../limits.ts";
import { loadAllFiles } from "../../process/lazy_files.ts";
import { CommandError, type Process, type Program } from "../../process/process.ts";
import { runToExit, systemCalls } from "../../wasm/host/host.ts";
import { awaitInput } from "../../wasm/host/pipes.ts";
import { Clock } from "../../wasm/host/time_calls.ts";
import type { Instance } from "../../wasm/instance.ts";
import { canSuspend } from "../../wasm/suspension.ts";
import { stdlibMount } from "./boot.ts";
import { Bridge, entryOf } from "./bridge.ts";
import { type Interpreter, loadInterpreter } from "./interpreter.ts";
import { type Invocation, parseInvocation, USAGE } from "./options.ts";
import { describePackages } from "./pip.ts";
import { ask, type Service, services } from "./services.ts";
import { MODULES, PATCHES } from "./sources.ts";
import { SqliteServer } from "./sqlite/server.ts";
import { serveBytecode, SITE_PACKAGES, siteMounts } from "./site.ts";

const VERSION = "Python 3.13.2\n";
const STEPS_PER_REQUEST = 2500;

/** `python3`: CPython on the workspace, started from a snapshot. */
export const python: Program = async (process) => {
  const invocation = parseInvocation(process.args);
  if (invocation.kind === "help" || invocation.kind === "version") {
    process.stdout.write(invocation.kind === "help" ? USAGE : VERSION);
    return 0;
  }
  const interpreter = await process.budget.raceInTurn(loadInterpreter(process.engines));
  const zones = await loadZones();
  if (!canSuspend()) await loadAllFiles(process);
  await awaitInput(process);
  return await interpreter.pool.use(
    process,
    (instance) => run(process, invocation, { ...interpreter, instance, zones }),
  );
};

async function run(
  process: Process,
  invocation: Invocation,
  { instance, pool, stdlib, zones }: Interpreter & { instance: Instance; zones: ZoneDatabase },
): Promise<number> {
  const clock = new Clock(UTC, process.fs.clock);
  const guest = { ...process };
  const { wheels } = process.engines;
  let sqlite: SqliteServer | undefined;
  let refusal: LimitError | undefined;
  const known: Record<string, Service> = {
    ...services({ process, guest, instance, clock, zones }),
    job: () => ({
      ...invocation,
      args: process.args,
      env: process.env,
      site: wheels.length > 0 && SITE_PACKAGES,
      supplied: Object.keys(MODULES),
      patched: Object.keys(PATCHES),
    }),
    source: (name: string) => MODULES[name] ?? PATCHES[name],
    packages: () => describePackages(process),
    out_of_memory: () => void (refusal ??= process.memory.refusal()),
  };
  const bridge: Bridge = new Bridge(instance, (name, request) => {
    process.budget.spend(STEPS_PER_REQUEST + request.length);
    if (Object.hasOwn(known, name)) return ask(known[name], request);
    if (name === "bytecode") return serveBytecode(wheels, request, pool, process);
    if (name !== "sqlite") throw new CommandError(`the host has no service "${name}"`);
    sqlite ??= new SqliteServer(process, (bytes) => bridge.callGuest(name, bytes), clock);
    return sqlite.call(request, instance.canWait);
  });
  instance.attach(process, {
    ...systemCalls(guest, instance.heap, {
      clock,
      mounts: { ...stdlibMount(stdlib), ...siteMounts(wheels) },
      waiting: { instance, interrupts: true, restarts: true },
    }),
    ...bridge.imports,
    // A refusal becomes a MemoryError, whose traceback shows the model where to stream.
    emscripten_resize_heap(bytes: number) {
      const hasGrown = instance.heap.grow(bytes >>> 0, process.memory);
      if (!hasGrown) refusal ??= process.memory.refusal();
      return Number(hasGrown);
    },
  });
  let exitCode = 1;
  try {
    const [call, main] = entryOf(instance, "main");
    exitCode = await runToExit(instance, call, main, 0, 0, 0);
  } catch (error) {
    // Short of memory, CPython may abort or overflow its stack. The limit is the cause to name.
    if (!(refusal && error instanceof CommandError)) throw error;
  } finally {
    sqlite?.close();
  }
  // Even after exit 0: a broad `except` may have swallowed the MemoryError, and some rows with it.
  if (refusal) throw refusal;
  return exitCode;
}
