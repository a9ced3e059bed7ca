// How an engine waits for a pipe. For a full one, the meter pauses it as it does for the event loop.
import { notInMemory } from "../../fs/backing.ts";
import { NotLoaded } from "../../fs/lazy.ts";
import { LimitError } from "../../limits.ts";
import { FileSource } from "../../process/file_streams.ts";
import { loadNodes } from "../../process/lazy_files.ts";
import { Pipe } from "../../process/pipe.ts";
import type { Process } from "../../process/process.ts";
import { loadWhatFits } from "../../process/stored_files.ts";
import type { HostFunction, HostFunctions, Instance } from "../instance.ts";
import { RESTART, RESTARTABLE } from "../meter/abi.ts";
import { canSuspend } from "../suspension.ts";
import type { GuestProcess } from "./descriptors.ts";
import { Errno } from "./errno.ts";
import { WouldBlock } from "./open_file.ts";

/** Less than any running engine holds. */
const ENGINE_BYTES = 1 << 20;

/** An engine that holds more than this share of the sandbox's memory had better end first. */
const HEAVY_SHARE = 1 / 5;

/**
 * Comes before an engine starts. Without JSPI it cannot wait later, so its input is gathered now.
 * And in `jq . big.json | jq ...`, holding what the first one prints takes less memory than holding
 * both engines.
 */
export async function awaitInput(process: Process): Promise<void> {
  const { budget, fs: { ledger, pager }, limits, stdin: { source } } = process;
  // A file that is not loaded yet would pass for a pipe.
  if (source instanceof FileSource && source.size === undefined) await source.wait(budget);
  if (!canSuspend()) {
    await process.readAhead();
    if (!pager.backing) return;
    return await loadWhatFits(process, { text: process.args.join(" "), others: () => true });
  }
  if (!(source instanceof Pipe)) return;
  await source.readAhead(budget, (gathered) => {
    const others = ledger.running - gathered;
    if (gathered === 0) return others >= ENGINE_BYTES;
    return others > Math.max(limits.maxTotalBytes * HEAVY_SHARE, gathered);
  });
}

/** How a program's `read` waits. */
export interface Waiting {
  instance: Instance;
  /**
   * Set it for a program that tries again after EINTR, which then pauses in its own loop. For any
   * other, `fd_read` must be among the instance's `waits`.
   */
  interrupts?: boolean;
  /** Set it for a module whose imports have their real names, so that the meter can restart them. */
  restarts?: boolean;
}

/** Makes the calls that open or stat a file wait for it to load, and then start again. */
export function waitingPathCalls(
  guest: GuestProcess,
  waiting: Waiting | undefined,
  calls: HostFunctions,
): HostFunctions {
  if (!waiting?.restarts) return calls;
  let interrupted: () => unknown;
  const restartable = (call: HostFunction): HostFunction => (...args) => {
    try {
      return call(...args);
    } catch (error) {
      if (!(error instanceof NotLoaded && waiting.instance.canWait)) throw error;
      guest.budget.blockOn({ wait: (budget) => loadNodes({ budget }, [error.file]) });
      interrupted = () => call(...args);
      return RESTART;
    }
  };
  return {
    ...calls,
    ...Object.fromEntries(RESTARTABLE.map((name) => [name, restartable(calls[name])])),
    restart: () => interrupted(),
  };
}

/** Makes a read wait for its pipe, or for the store. */
export function waitingRead(
  { budget, fs, limits }: GuestProcess,
  waiting: Waiting | undefined,
  read: HostFunction,
): HostFunction {
  const attempt = (args: never[], canWait?: boolean): unknown => {
    try {
      return read(...args);
    } catch (error) {
      if (!(error instanceof WouldBlock)) throw error;
      if (!canWait && error.storedBytes > 0) throw notInMemory();
      if (!canWait) throw new LimitError("maxOutputBytes", limits);
      fs.ledger.admit(error.storedBytes);
      if (!waiting?.interrupts) {
        return error.source.wait(budget).then(() => attempt(args, true) ?? 0);
      }
      budget.blockOn(error.source);
      throw new Errno("EINTR");
    }
  };
  return (...args) => attempt(args, waiting?.instance.canWait);
}
