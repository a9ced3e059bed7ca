import { LimitError, type Limits } from "../limits.ts";

/** What one sandbox holds in all, which `maxTotalBytes` bounds. */
export class Ledger {
  /** The bytes of the workspace. */
  files = 0;
  /** The bytes of the shell's variables, as they were when a command last started. */
  variables = 0;
  /** The bytes of running commands, and of output that waits for its reader. */
  running = 0;

  constructor(readonly limits: Limits) {}

  /** The bytes that are left. */
  get room(): number {
    return this.limits.maxTotalBytes - this.files - this.variables - this.running;
  }

  /** @throws {LimitError} Unless so many more bytes fit. */
  admit(bytes: number): void {
    if (bytes > this.room) throw new LimitError("maxTotalBytes", this.limits);
  }
}
