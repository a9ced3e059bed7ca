import { isWorkers } from "../../core/runtime.ts";
import { FormatError } from "./errors.ts";
import type { Meter } from "./meter.ts";

/** About 10 ms. A Worker's clock stands still, so the steps must tell. */
const STEPS_PER_TURN = 2e6;
/** Enough for any text, and for a workbook of a few million cells. */
const STEPS = { least: 1e9, perByte: 60 };
const MAX_BYTES = (isWorkers() ? 48 : 192) << 20;

/** Bounds the work on one file that no sandbox's budget covers, as for a receipt. */
export class OwnMeter implements Meter {
  #stepsLeft: number;
  #sincePause = 0;
  #bytes = 0;

  constructor(fileSize: number, private readonly signal?: AbortSignal) {
    this.#stepsLeft = STEPS.least + STEPS.perByte * fileSize;
  }

  spend(steps: number): boolean {
    if ((this.#stepsLeft -= steps) < 0) throw new FormatError("it takes too long to read here");
    return (this.#sincePause += steps) > STEPS_PER_TURN;
  }

  async pause(): Promise<void> {
    await new Promise((resume) => setTimeout(resume, 0));
    this.#sincePause = 0;
    this.signal?.throwIfAborted();
  }

  reserve(bytes: number): void {
    if (this.#bytes + bytes > MAX_BYTES) throw new FormatError("it is too large to read here");
    this.#bytes += bytes;
  }
}
