// The form in which `prepare` writes wheels: a line of JSON, and then each file that it lists.
import { concat, toBytes, toText } from "../../../../src/core/bytes.ts";
import type { EngineParts, Wheel } from "../../process/engines.ts";

type Sizes = [path: string, size: number][];
type Listing = Pick<Wheel, "name" | "requires"> & { files: Sizes; bytecode: Sizes };

const decoded = new WeakMap<Uint8Array, Wheel[]>();

export function encodeWheels(wheels: readonly Wheel[]): Uint8Array {
  const contents: Uint8Array[] = [];
  const list = (files: Wheel["files"]): Sizes =>
    [...files].map(([path, bytes]) => (contents.push(bytes), [path, bytes.length]));
  const listings = wheels.map((wheel): Listing => ({
    ...wheel,
    files: list(wheel.files),
    bytecode: list(wheel.bytecode),
  }));
  return concat([toBytes(`${JSON.stringify(listings)}\n`), ...contents]);
}

function decodeWheels(bytes: Uint8Array): Wheel[] {
  let at = bytes.indexOf(0x0a) + 1;
  const listings: Listing[] = JSON.parse(toText(bytes.subarray(0, at)));
  const take = (sizes: Sizes): Wheel["files"] =>
    new Map(sizes.map(([path, size]) => [path, bytes.subarray(at, at += size)]));
  return listings.map((listing) => ({
    ...listing,
    files: take(listing.files),
    bytecode: take(listing.bytecode),
  }));
}

/** The wheels that were prepared with the engines. */
export function preparedWheels(engines: EngineParts): Wheel[] {
  if (!engines.has("python", "wheels")) return [];
  const bytes = engines.data("python", "wheels");
  if (!decoded.has(bytes)) decoded.set(bytes, decodeWheels(bytes));
  return decoded.get(bytes)!;
}
