import { decodeText } from "../../../process/text.ts";
import { SqliteError, type Value } from "../../sqlite/binding/api.ts";
import type { Aggregate, Arguments, Scalar } from "../../sqlite/binding/functions.ts";
import { type Data, marshal, unmarshal, Utf8 } from "./marshal.ts";

/** The codes of the errors that Python raises as `OverflowError` and `UnicodeEncodeError`. */
const OVERFLOW = -1;
const UNENCODABLE = -2;

/** The bytes of a `str`. `marshal` lets lone surrogates through, which are not UTF-8. */
export function toUtf8({ bytes }: Utf8): Uint8Array {
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === 0xed && bytes[at + 1] >= 0xa0) {
      throw new SqliteError("surrogates not allowed", UNENCODABLE);
    }
  }
  return bytes;
}

/** A value of Python's as one of SQL's. */
export function toValue(data: Data): Value {
  if (typeof data === "bigint" && BigInt.asIntN(64, data) !== data) {
    throw new SqliteError("Python int too large to convert to SQLite INTEGER", OVERFLOW);
  }
  if (typeof data === "boolean") return BigInt(data);
  return data instanceof Utf8 ? decodeText(toUtf8(data)) : data as Value;
}

function valuesOf(args: Arguments): Value[] {
  return Array.from({ length: args.count }, (_, i) => args.value(i));
}

/** The guest's functions, aggregates and collations, each known by a number. */
export class GuestCode {
  readonly #callPython: (request: Uint8Array) => Uint8Array;

  constructor(callPython: (request: Uint8Array) => Uint8Array) {
    this.#callPython = callPython;
  }

  /** Calls a function, or with `method` the instance of an aggregate that serves `group`. */
  call(id: bigint, args: Value[], method: string | null = null, group = 0): Value {
    const reply = this.#callPython(marshal([id, method, BigInt(group), args]));
    const [failure, result] = unmarshal(reply) as Data[];
    if (failure) throw new SqliteError(String(failure));
    return toValue(result);
  }

  scalar(id: bigint): Scalar {
    return (args) => this.call(id, valuesOf(args));
  }

  aggregate(id: bigint, isWindow: boolean): Aggregate {
    const window: Aggregate["window"] = {
      inverse: (group, args) => void this.call(id, valuesOf(args), "inverse", group),
      value: (group) => this.call(id, [], "value", group),
    };
    return {
      step: (group, args) => void this.call(id, valuesOf(args), "step", group),
      final: (group) => this.call(id, [], "finalize", group),
      window: isWindow ? window : undefined,
    };
  }
}
