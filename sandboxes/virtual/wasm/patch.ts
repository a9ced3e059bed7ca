import { Reader, Writer } from "./format/binary.ts";
import type { Code } from "./format/instructions.ts";

/** Makes a function's new body of the old one. */
export type Rewrite = (body: Uint8Array) => ArrayLike<number>;

/** Changes to one pinned build of an engine. */
export interface Patch {
  /** How many functions the build imports. Its own are numbered after those. */
  imported: number;
  /** By a function's number. */
  functions: Readonly<Record<number, Rewrite>>;
  /** A new memory section. */
  memory?: ArrayLike<number>;
}

const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
const CODE_SECTION = 10;

function patchCode(section: Uint8Array, { imported, functions }: Patch): Uint8Array {
  const reader = new Reader(section);
  const out = new Writer().number(reader.number());
  for (let index = imported; !reader.done; index++) {
    const body = reader.sized();
    out.sized(functions[index]?.(body) ?? body);
  }
  return out.bytes;
}

/** A copy of the module with the changes made. */
export function applyPatch(module: Uint8Array, patch: Patch): Uint8Array {
  const out = new Writer().raw(module.subarray(0, HEADER_BYTES));
  for (const reader = new Reader(module.subarray(HEADER_BYTES)); !reader.done;) {
    const [id, section] = [reader.byte(), reader.sized()];
    out.number(id);
    if (id === CODE_SECTION) out.sized(patchCode(section, patch));
    else out.sized(id === MEMORY_SECTION && patch.memory || section);
  }
  return out.bytes;
}

/** A run of instructions that a function has exactly once, and what takes its place. */
export type Change = [old: Code, fresh: Code];

/** Makes changes in a function's body. */
export function replacing(...changes: Change[]): Rewrite {
  return (body) =>
    changes.reduce((code, [old, fresh]) => {
      const places = [...code.keys()].filter((at) => old.every((byte, i) => code[at + i] === byte));
      if (places.length !== 1) throw new Error(`A patch fits ${places.length} places, not one`);
      return code.toSpliced(places[0], old.length, ...fresh);
    }, [...body]);
}
