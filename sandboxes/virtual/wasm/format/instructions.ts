// The instructions that the meter and the patches read or write.
import { Writer } from "./binary.ts";

/** Instructions, as their bytes. */
export type Code = number[];

/** Opcodes. Those of arithmetic and memory are the ones for `i32`. */
export const Op = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  drop: 0x1a,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  globalGet: 0x23,
  globalSet: 0x24,
  load: 0x28,
  loadU16: 0x2f,
  store: 0x36,
  storeI64: 0x37,
  memorySize: 0x3f,
  memoryGrow: 0x40,
  const: 0x41,
  constI64: 0x42,
  eqz: 0x45,
  eq: 0x46,
  ne: 0x47,
  ltS: 0x48,
  ltU: 0x49,
  gtS: 0x4a,
  leS: 0x4c,
  geU: 0x4f,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shrU: 0x76,
  shrUI64: 0x88,
  wrapI64: 0xa7,
  refFunc: 0xd2,
  prefix: 0xfc,
} as const;

/** The block type of no results. */
export const VOID = 0x40;

/** Encodes an unsigned LEB128 number. */
export function unsigned(value: number): number[] {
  return [...new Writer().number(value).bytes];
}

/** Encodes `i32.const`. */
export function constant(value: number): Code {
  const code: Code = [Op.const];
  for (; value < -0x40 || value >= 0x40; value >>= 7) code.push(value & 0x7f | 0x80);
  return [...code, value & 0x7f];
}

/** Calls a function, with what each of `args` leaves on the stack. */
export function call(index: number, ...args: Code[]): Code {
  return [...args.flat(), Op.call, ...unsigned(index)];
}

/** Reads a local. */
export function get(local: number): Code {
  return [Op.localGet, local];
}

/** Writes a local. */
export function set(local: number, value: Code = []): Code {
  return [...value, Op.localSet, local];
}

/** Reads the `i32` field at `offset` of the structure that `address` gives. */
export function load(address: Code, offset: number): Code {
  return [...address, Op.load, 2, ...unsigned(offset)];
}

/** Runs `body` if `test` gives other than zero. */
export function when(test: Code, ...body: Code[]): Code {
  return [...test, Op.if, VOID, ...body.flat(), Op.end];
}
