import { concat, equalBytes, toBytes, toText } from "../../../src/core/bytes.ts";
import { PAGE } from "./heap.ts";
import type { Instance } from "./instance.ts";

/** An instance's state between two calls. */
export interface Snapshot {
  /** The memory. A page of zeros is absent. */
  pages: (Uint8Array | undefined)[];
  stackPointer: number;
  stackLimit: number;
}

/** Copies the state of an instance that is not running. */
export function takeSnapshot({ heap, stackPointer, stackLimit }: Instance): Snapshot {
  const zeros = new Uint8Array(PAGE);
  const pages = Array.from({ length: heap.size / PAGE }, (_, i) => {
    const page = heap.span(i * PAGE, PAGE);
    return equalBytes(page, zeros) ? undefined : page.slice();
  });
  return { pages, stackPointer: stackPointer.value, stackLimit: stackLimit.value };
}

/** Puts an instance back. Only the pages that changed are written, so unused ones cost no memory. */
export function restoreSnapshot(instance: Instance, snapshot: Snapshot): void {
  const { heap } = instance;
  const zeros = new Uint8Array(PAGE);
  const size = snapshot.pages.length * PAGE;
  if (heap.size > size) heap.bytes.fill(0, size, heap.size);
  heap.size = size;
  snapshot.pages.forEach((saved = zeros, i) => {
    const page = heap.span(i * PAGE, PAGE);
    if (!equalBytes(page, saved)) page.set(saved);
  });
  instance.stackPointer.value = snapshot.stackPointer;
  instance.stackLimit.value = snapshot.stackLimit;
}

/** Encodes a snapshot as a line of JSON and its pages. `label` says what made it. */
export function encodeSnapshot({ pages, ...registers }: Snapshot, label: string): Uint8Array {
  const header = JSON.stringify({ label, registers, isPresent: pages.map(Boolean) });
  return concat([toBytes(`${header}\n`), ...pages.filter((page) => page !== undefined)]);
}

/** Decodes a snapshot without copying it. One with another label gives undefined. */
export function decodeSnapshot(bytes: Uint8Array, label: string): Snapshot | undefined {
  let at = bytes.indexOf(0x0a) + 1;
  const header = JSON.parse(toText(bytes.subarray(0, at)));
  const pages = header.isPresent.map((isPresent: boolean) =>
    isPresent ? bytes.subarray(at, at += PAGE) : undefined
  );
  return header.label === label && at === bytes.length ? { pages, ...header.registers } : undefined;
}
