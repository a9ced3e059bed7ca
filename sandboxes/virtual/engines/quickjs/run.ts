import { toText } from "../../../../src/core/bytes.ts";
import { contentOf } from "../../fs/nodes.ts";
import { UTC } from "../../lib/time/zones.ts";
import { STEPS_PER_MS, WAITING_SHARE } from "../../process/budget.ts";
import type { Process } from "../../process/process.ts";
import { loadAllFiles } from "../../process/lazy_files.ts";
import { loadWhatFits, mayLackContent } from "../../process/stored_files.ts";
import { Exit } from "../../wasm/host/host.ts";
import { awaitInput } from "../../wasm/host/pipes.ts";
import { explain, type Instance } from "../../wasm/instance.ts";
import { canSuspend } from "../../wasm/suspension.ts";
import { Blocked, Bridge } from "./bridge.ts";
import { Guest } from "./guest.ts";
import { GUEST_SOURCES } from "./guest_sources.ts";
import { LocalClock } from "./host/clock.ts";
import { codecServices } from "./host/codecs.ts";
import { FileServices } from "./host/files.ts";
import { intlServices } from "./host/intl.ts";
import { outsideServices } from "./host/outside.ts";
import type { Services } from "./host/services.ts";
import { loadTranspilerFor, transpile } from "./host/transpile.ts";
import { poolFor } from "./quickjs.ts";
import { NODE_VERSION, type Script } from "./script.ts";

/** The host's share of one turn of the guest's event loop. */
const TURN_STEPS = 2_000;

const JSON_IMPORT = /(?<=(?:from|import|require)[ (]{0,3}["'`])[^"'`\n]{1,1000}\.json/g;

function settingsOf({ env, javascript }: Process, script: Script): string {
  return JSON.stringify({
    ...script,
    env,
    argv: ["node", ...script.args],
    bootstrap: javascript?.bootstrap,
    hasTools: javascript?.invokeTool !== undefined,
    isInline: !script.filename.startsWith("/"),
    version: NODE_VERSION,
  });
}

/** Turns the guest's event loop until it throws, if only an `Exit`. */
async function drive(instance: Instance, process: Process, bridge: Bridge): Promise<never> {
  const { budget } = process;
  const guest = new Guest(instance, process, bridge);
  await guest.boot();
  while (true) {
    const idle = await guest.turn();
    const before = bridge.clock.elapsed;
    if (idle > 0 && !bridge.journal.isReplaying) await bridge.sleep(idle);
    // Sleep is charged for, or an interval that is never cleared would outlast every budget.
    const slept = idle > 0 && idle < Infinity ? bridge.clock.elapsed - before : 0;
    if (budget.spend(TURN_STEPS + slept * STEPS_PER_MS * WAITING_SHARE)) await budget.pause();
  }
}

/** The engine cannot wait for the store while it links modules. Their code is in memory already. */
async function loadImportedJson(process: Process, { source }: Script): Promise<void> {
  const { fs } = process;
  if (!mayLackContent(fs) || !/\bimport\b|^\s*export\b/m.test(source)) return;
  const modules = [...fs.walk()].flatMap(([path, node]) =>
    node.kind === "file" && /\.[cm]?[jt]s$/.test(path) && !node.lazy && fs.pager.missing(node) === 0
      ? [toText(contentOf(node))]
      : []
  );
  const names = [source, ...modules].flatMap((code) => code.match(JSON_IMPORT) ?? []);
  await loadWhatFits(process, { text: names.join() });
}

/** Runs a script in an engine of its own, and gives its exit code. */
export async function runScript(process: Process, script: Script): Promise<number> {
  const pool = poolFor(process.engines.module("javascript"));
  const clock = new LocalClock(UTC, process.fs.clock);
  await Promise.all([clock.useZone(process.env.TZ), loadTranspilerFor(script)]);
  // Without JSPI, each wait would run the script again from its start.
  if (!canSuspend()) await loadAllFiles(process);
  await awaitInput(process);
  await loadImportedJson(process, script);
  const files = new FileServices(process);
  const ended = new AbortController();
  let running: Instance | undefined;
  const services: Services = {
    ...clock.services(),
    ...codecServices(process),
    ...files.services(),
    ...intlServices(process.budget, clock),
    ...outsideServices(process, files, AbortSignal.any([ended.signal, process.budget.signal])),
    transpile,
    guestSource: (name: string) => Object.hasOwn(GUEST_SOURCES, name) ? GUEST_SOURCES[name] : "",
    memorySize: () => running?.heap.size,
    settings: () => settingsOf(process, script),
    exit(code: number) {
      throw new Exit(code & 0xff);
    },
  };
  const bridge = new Bridge(process, clock, services);
  try {
    while (true) {
      try {
        await pool.use(process, (instance) => drive(running = instance, process, bridge));
      } catch (error) {
        if (error instanceof Exit) return error.code;
        if (!(error instanceof Blocked)) throw explain(error);
      }
      await bridge.blocker;
      bridge.journal.rewind();
    }
  } finally {
    ended.abort();
    await bridge.settle();
  }
}
