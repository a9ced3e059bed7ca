// What has gone wrong in a script, so that no file leaves after a failure that nobody has seen.
import { toText } from "../../../../src/core/bytes.ts";
import { headOf, tailOf } from "../../../../src/core/excerpt.ts";
import type { Failure } from "../../../../src/core/sandbox.ts";

/** A loop can fail a million times. Past this count, a failure can no longer be handled. */
const MAX_FAILURES = 200;
/** Characters kept of each end of a message: jq names the cause first, and Python last. */
const KEPT_LENGTH = 140;

const NONE: readonly Failure[] = [];

/** What all shells of one call share. */
interface Unhandled {
  readonly failures: Set<Failure>;
  /** The first that did not fit. */
  overflow?: Failure;
}

function shorten(text: string): string {
  if (text.length <= 2 * KEPT_LENGTH + 1) return text;
  return `${headOf(text, KEPT_LENGTH)}…${tailOf(text, KEPT_LENGTH)}`;
}

function textOf(content: string | Uint8Array): string {
  if (typeof content === "string") return content;
  if (content.length <= 8 * KEPT_LENGTH) return toText(content);
  return toText(content.subarray(0, 4 * KEPT_LENGTH)) + toText(content.subarray(-4 * KEPT_LENGTH));
}

/**
 * One shell's view of a call's failures. It knows which of them are behind its status, because a
 * script that tests the status handles only those: `{ a; b; } || c` does nothing about `a`.
 */
export class FailureLog {
  /** Behind the status of the running command, or of the one that has just ended. */
  current: readonly Failure[] = NONE;
  /** Behind `$?`. */
  previous: readonly Failure[] = NONE;
  /** The same, but only from within the command that the script is testing. */
  preceding: readonly Failure[] = NONE;
  /** Behind the `$?` that the running command has read. */
  examined: readonly Failure[] = NONE;
  /** The status of the last command that the running program started and that did not succeed. */
  childStatus = 0;
  /** The failure that takes the running command's messages. */
  #own?: Failure;
  readonly #unhandled: Unhandled;

  constructor(parent?: FailureLog) {
    this.#unhandled = parent ? parent.#unhandled : { failures: new Set() };
  }

  /** The failures of the whole call that the script has not handled, oldest first. */
  unhandled(): Failure[] {
    const { failures, overflow } = this.#unhandled;
    return overflow ? [...failures, overflow] : [...failures];
  }

  /** Starts a command. What has failed so far is not behind its status. */
  begin(): void {
    this.current = this.examined = NONE;
    this.#own = undefined;
    this.childStatus = 0;
  }

  /** Ends a command. */
  end(): void {
    this.previous = this.preceding = this.current;
  }

  /** Starts a command whose status is tested. No earlier failure can be passed on through it. */
  beginTest(): void {
    this.preceding = NONE;
  }

  /** Records a message of the running command. */
  report(command: string, message: string | Uint8Array): void {
    const failure = this.#open(command);
    failure.message = shorten(failure.message + textOf(message));
  }

  /** Records that the running command ended with a status that is no answer. */
  exit(command: string, exitCode: number): void {
    this.#open(command).exitCode = exitCode;
  }

  /** Puts failures from elsewhere, such as a subshell, behind the running command's status. */
  adopt(failures: readonly Failure[]): void {
    if (failures.length > 0 && this.current.length < MAX_FAILURES) {
      this.current = [...this.current, ...failures];
    }
  }

  /** Forgets failures that the script has dealt with. */
  dismiss(failures: readonly Failure[]): void {
    for (const failure of failures) this.#unhandled.failures.delete(failure);
  }

  /** Forgets the running command's own failure. */
  dismissOwn(): void {
    if (this.#own) this.dismiss([this.#own]);
  }

  /** Records failures, or brings back dismissed ones, as causes of the running command's status. */
  add(failures: readonly Failure[]): void {
    const unhandled = this.#unhandled;
    for (const failure of failures) {
      if (unhandled.failures.size < MAX_FAILURES) unhandled.failures.add(failure);
      else unhandled.overflow ??= failure;
    }
    this.adopt(failures);
  }

  #open(command: string): Failure {
    if (!this.#own) this.add([this.#own = { command, message: "" }]);
    return this.#own;
  }
}
