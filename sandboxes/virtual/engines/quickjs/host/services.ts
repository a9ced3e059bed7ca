// What the host's services and the guest exchange.
import { messageOf } from "../../../../../src/core/errors.ts";
import { FsError } from "../../../fs/errors.ts";
import { Errno } from "../../../wasm/host/errno.ts";

/** What crosses. Bytes are an ArrayBuffer in the guest. */
export type Value = undefined | null | boolean | number | string | Uint8Array | readonly Value[];

/** Valid UTF-8 that becomes a string in the guest, which spares the host two copies of it. */
export class Utf8 extends Uint8Array {}

/** What the guest can call by name. Nothing vouches for the types of its arguments. */
export type Services = Record<string, (...args: never[]) => Value | void | Promise<Value | void>>;

/** An exception for the guest: the `[type, message, code]` that `guest/host.js` revives. */
export class Thrown {
  constructor(readonly value: Value) {}

  /** What the script may catch of an error. Any other is thrown on, and ends the command. */
  static from(error: unknown): Thrown {
    if (error instanceof Thrown) return error;
    if (error instanceof Errno) return new Thrown(["Error", error.code, error.code]);
    if (error instanceof FsError && !error.isLimit) {
      return new Thrown(["Error", error.reason.replace(/^./, (c) => c.toLowerCase()), error.code]);
    }
    const type = [TypeError, RangeError, SyntaxError].find((type) => error instanceof type);
    if (!type) throw error;
    const { code } = error as { code?: unknown };
    return new Thrown([type.name, messageOf(error), typeof code === "string" ? code : undefined]);
  }
}
