import { Reader, Writer } from "../format/binary.ts";
import { call, constant, Op, unsigned, VOID } from "../format/instructions.ts";
import { RESTART } from "./abi.ts";

/** Where the meter's own functions and globals lie in the new module. */
export interface Layout {
  /** The functions that the original imports. Those after them move up by `shift`. */
  imported: number;
  shift: number;
  refuel: number;
  /** The original's import by which its memory grows, or -1. */
  resizeHeap: number;
  /** The original's imports that may ask for a restart. */
  restartable: ReadonlySet<number>;
  pause: number;
  overflow: number;
  expect: number;
  restart: number;
  grow: number;
  fuel: number;
  scratch: number;
  stackLimit: number;
  hiddenPages: number;
}

/** The global in which LLVM keeps the top of the C stack. */
export const STACK_POINTER = 0;

const MEMORY_COPY = 10;
const MEMORY_FILL = 11;
/** Copying 2 ** 5 bytes counts as one step. */
const BYTES_PER_STEP_LOG = 5;

/** Code without a branch is counted too when it is this long, as an unrolled hash function is. */
const LONG_RUN_BYTES = 256;
const CODE_BYTES_PER_STEP = 32;

function isControl(op: number): boolean {
  return op >= Op.block && op <= Op.return;
}

/** How many LEB128 numbers follow each opcode. Those that stay -1 are refused. */
const OPERANDS = new Int8Array(256).fill(-1)
  .fill(0, 0x00, 0x02).fill(1, 0x02, 0x05).fill(0, 0x05, 0x06).fill(0, 0x0b, 0x0c)
  .fill(1, 0x0c, 0x0e).fill(0, 0x0f, 0x10).fill(2, 0x11, 0x12).fill(0, 0x1a, 0x1c)
  .fill(1, 0x20, 0x27).fill(2, 0x28, 0x3f).fill(1, 0x3f, 0x43).fill(0, 0x45, 0xc5)
  .fill(1, 0xd0, 0xd1).fill(0, 0xd1, 0xd2);
const PREFIXED_OPERANDS = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1];

/** A function's index in the new module. */
export function moved(index: number, layout: Layout): number {
  return index < layout.imported ? index : index + layout.shift;
}

/**
 * Moves past an instruction's operands. Exception handling is among what it refuses, so no guest
 * can catch the error that stops it.
 */
function skipOperands(reader: Reader, op: number): void {
  let count = OPERANDS[op];
  if (count < 0) {
    if (op === Op.brTable) count = reader.number() + 1;
    else if (op === Op.call || op === Op.refFunc) count = 1;
    else if (op === Op.prefix) count = PREFIXED_OPERANDS[reader.number()];
    else if (op === 0x43 || op === 0x44) reader.at += op === 0x43 ? 4 : 8;
    else throw new Error(`Cannot meter the opcode 0x${op.toString(16)}`);
  }
  while (count-- > 0) reader.number();
}

/** Code that ends with a rare call, and the offset of its `if`. */
interface Check {
  code: Uint8Array;
  branch: number;
}

function callIfLess(operands: number[][], callee: number): Check {
  const test = [...operands.flat(), Op.ltS];
  const code = Uint8Array.of(...test, Op.if, VOID, Op.call, ...unsigned(callee), Op.end);
  return { code, branch: test.length };
}

/** Rewrites function bodies so that they count their work and check their stack. */
export class CodeRewriter {
  readonly #layout: Layout;
  readonly #spend: (steps: number[]) => Check;
  readonly #count: Check;
  readonly #countBytes: Check;
  readonly #checkStack: Check;
  /** `if (expect(operand, isPages)) pause();`, which leaves the operand on the stack. */
  readonly #awaitRoom: (isPages: boolean) => number[];
  /** `if (result == RESTART) { pause(); result = restart(); }` */
  readonly #restart: number[];
  readonly #hidePages: number[];
  readonly #out = new Writer();

  constructor(layout: Layout) {
    const { fuel, scratch } = layout;
    const get = (index: number): number[] => [Op.globalGet, ...unsigned(index)];
    const set = (index: number): number[] => [Op.globalSet, ...unsigned(index)];
    const spend = (steps: number[], first: number[] = []): Check =>
      callIfLess(
        [first, get(fuel), steps, [Op.sub], set(fuel), get(fuel), constant(0)],
        layout.refuel,
      );
    this.#layout = layout;
    this.#spend = spend;
    this.#count = spend(constant(1));
    this.#countBytes = spend(
      [...get(scratch), ...constant(BYTES_PER_STEP_LOG), Op.shrU],
      [...set(scratch), ...get(scratch)],
    );
    this.#checkStack = callIfLess([get(STACK_POINTER), get(layout.stackLimit)], layout.overflow);
    this.#awaitRoom = (isPages) =>
      [
        [...set(scratch), ...get(scratch), ...get(scratch), ...constant(Number(isPages))],
        [...call(layout.expect), Op.if, VOID, ...call(layout.pause), Op.end],
      ].flat();
    this.#restart = [
      [...set(scratch), ...get(scratch), ...constant(RESTART), Op.eq, Op.if, VOID],
      [...call(layout.pause), ...call(layout.restart), ...set(scratch), Op.end, ...get(scratch)],
    ].flat();
    this.#hidePages = [...get(layout.hiddenPages), Op.sub];
  }

  /**
   * Gives the new body, valid until the next call, and the offsets of the branches that it added.
   * `index` is the function's own, in the original.
   */
  rewrite(body: Uint8Array, index: number): { bytes: Uint8Array; branches: number[] } {
    const reader = new Reader(body);
    const out = this.#out;
    const branches: number[] = [];
    let copied = out.length = 0;
    const copyTo = (end: number): Writer => out.raw(body.subarray(copied, copied = end));
    const insert = (at: number, { code, branch }: Check): void => {
      branches.push(copyTo(at).length + branch);
      out.raw(code);
    };

    reader.list(() => [reader.number(), reader.byte()]);
    if (this.#mayRecurse(reader.rest(), index)) insert(reader.at, this.#count);
    let runStart = reader.at;
    for (let op = 0, previous = 0; !reader.done; previous = op) {
      const start = reader.at;
      op = reader.byte();
      if (op === Op.call || op === Op.refFunc) {
        const callee = reader.number();
        copyTo(start);
        if (op === Op.call && callee === this.#layout.resizeHeap) out.raw(this.#awaitRoom(false));
        copyTo(start + 1).number(moved(callee, this.#layout));
        if (op === Op.call && this.#layout.restartable.has(callee)) out.raw(this.#restart);
        copied = reader.at;
        continue;
      }
      const operand = body[reader.at];
      skipOperands(reader, op);
      if (isControl(op)) {
        const steps = Math.floor((start - runStart) / CODE_BYTES_PER_STEP);
        if (start - runStart >= LONG_RUN_BYTES) insert(start, this.#spend(constant(steps)));
        runStart = reader.at;
      }
      if (op === Op.loop) {
        insert(reader.at, this.#count);
      } else if (op === Op.prefix && (operand === MEMORY_COPY || operand === MEMORY_FILL)) {
        insert(start, this.#countBytes);
      } else if (op === Op.globalSet && operand === STACK_POINTER && previous !== Op.add) {
        // After an addition, a function is giving its frame back.
        insert(reader.at, this.#checkStack);
      } else if (op === Op.memorySize) {
        copyTo(reader.at).raw(this.#hidePages);
      } else if (op === Op.memoryGrow) {
        copyTo(start).raw(this.#awaitRoom(true)).raw(call(this.#layout.grow));
        copied = reader.at;
      }
    }
    return { bytes: copyTo(body.length).bytes, branches };
  }

  /** Every cycle of calls has one that is indirect or leads backwards. Only its maker counts. */
  #mayRecurse(code: Uint8Array, index: number): boolean {
    const reader = new Reader(code);
    while (!reader.done) {
      const op = reader.byte();
      if (op === Op.callIndirect) return true;
      if (op !== Op.call) skipOperands(reader, op);
      else if (reader.number() <= index) return true;
    }
    return false;
  }
}
