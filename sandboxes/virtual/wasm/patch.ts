import { Reader, Writer } from "./meter/binary.ts";

/** Changes to one pinned build of an engine. */
export interface Patch {
  /** How many functions the build imports. Its own are numbered after those. */
  imported: number;
  /** By a function's number, what makes its new body of the old one. */
  functions: Readonly<Record<number, (body: Uint8Array) => ArrayLike<number>>>;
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

/** Replaces a run of instructions that a function has exactly once. */
export function replacing(old: number[], fresh: number[]): (body: Uint8Array) => number[] {
  return (body) => {
    const places = [...body.keys()].filter((at) => old.every((byte, i) => body[at + i] === byte));
    if (places.length !== 1) throw new Error("The engine is not the build that Sluice pins");
    return [...body.subarray(0, places[0]), ...fresh, ...body.subarray(places[0] + old.length)];
  };
}
