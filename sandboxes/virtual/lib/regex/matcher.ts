// Our own engine. It backtracks, but remembers where it has been, so that it takes linear time.
// Backreferences and lookaround can take longer, and there a search gives up, as PCRE's does.
import { CommandError, type Process } from "../../process/process.ts";
import type { CharSet } from "./char_set.ts";
import { type Instruction, Op, type Program } from "./program.ts";
import type { Edge } from "./syntax.ts";

/** What a search spends from. */
export type Resources = Pick<Process, "budget" | "memory">;

const MOVES_PER_CHARGE = 4096;
/** Most callers cannot pause a search, so beyond its linear share it gets about a second. */
const SPARE_MOVES = 5e7;
const STEPS_PER_MOVE = 3;
const NEWLINE = 10;
/** In place of the end of a match. */
const PAUSED = -2;

/** The index of the character before the one at `at`. */
function previous(text: string, at: number): number {
  return at > 1 && text.codePointAt(at - 2)! > 0xffff ? at - 2 : at - 1;
}

/** The index of the character after the one at `at`. */
export function following(text: string, at: number): number {
  return at + (text.codePointAt(at)! > 0xffff ? 2 : 1);
}

/** Runs one {@linkcode Program}. */
export class Matcher {
  readonly #code: Instruction[];
  readonly #columns: number;
  readonly #slots: Int32Array;
  /** Pairs: an instruction and a position to try, or the complement of a slot and its old value. */
  #stack = new Int32Array(256);
  /** One bit for each split at each position from `#origin` on. */
  #visits = new Int32Array(64);
  #lastVisit = -1;
  #origin = 0;
  #text = "";
  #moves = 0;
  #movesLeft = 0;
  #best: number[] = [];
  /** Where a paused search goes on. */
  #paused?: { pc: number; at: number; top: number };

  constructor(program: Program, readonly word: CharSet, readonly resources: Resources) {
    this.#code = program.code;
    this.#columns = program.columns;
    this.#slots = new Int32Array(program.slots);
  }

  /** Whether {@linkcode Matcher.test} has stopped half-way. */
  get isPaused(): boolean {
    return this.#paused !== undefined;
  }

  /** The slots of the first match that starts between `from` and `lastStart`. */
  search(text: string, from: number, lastStart: number, longest: boolean): number[] | null {
    this.#begin(text, from);
    const end = this.#scan(from, lastStart, longest, false);
    if (end < 0) return null;
    this.#best[1] = end;
    return this.#best;
  }

  /** Whether there is a match, or undefined when it is time to pause. The next call then goes on. */
  test(text: string, lastStart: number): boolean | undefined {
    if (!this.#paused) this.#begin(text, 0);
    const end = this.#scan(this.#paused ? this.#slots[0] : 0, lastStart, false, true);
    return end === PAUSED ? undefined : end >= 0;
  }

  #begin(text: string, from: number): void {
    this.#paused = undefined;
    this.#text = text;
    this.#origin = from;
    this.#movesLeft = SPARE_MOVES + 2 * this.#code.length * (text.length - from);
    this.#visits.fill(0, 0, this.#lastVisit + 1);
    this.#lastVisit = -1;
    this.#slots.fill(-1);
  }

  #scan(from: number, lastStart: number, longest: boolean, mayPause: boolean): number {
    const [text, first] = [this.#text, this.#code[0].set];
    let start = from;
    let end = -1;
    for (; start <= lastStart; start = following(text, start)) {
      if (first?.ascii[text.charCodeAt(start)] === 0) continue;
      this.#slots[0] = start;
      end = this.#run(0, start, 0, longest, -1, mayPause);
      if (end !== -1) break;
    }
    this.resources.budget.spend(20 + start - from + this.#moves);
    this.#moves = 0;
    return end;
  }

  /** Gives the end of a match from `at`, or -1, and leaves its slots in `#best`. */
  #run(
    pc: number,
    at: number,
    base: number,
    longest: boolean,
    mustEnd: number,
    mayPause = false,
  ): number {
    const code = this.#code;
    const text = this.#text;
    const slots = this.#slots;
    let top = base;
    let end = -1;
    if (this.#paused) ({ pc, at, top } = this.#paused);
    this.#paused = undefined;
    for (;;) {
      if (++this.#moves > MOVES_PER_CHARGE && this.#charge() && mayPause) {
        this.#paused = { pc, at, top };
        return PAUSED;
      }
      const instruction = code[pc++];
      switch (instruction.op) {
        case Op.Char: {
          if (at >= text.length) break;
          const char = text.codePointAt(at)!;
          if (!instruction.set!.has(char)) break;
          at += char > 0xffff ? 2 : 1;
          continue;
        }
        case Op.Split:
          if (instruction.column >= 0 && !this.#visit(instruction.column, at)) break;
          if (this.#mayStart(code[instruction.b], at)) top = this.#push(top, instruction.b, at);
          pc = instruction.a;
          continue;
        case Op.Jump:
          pc = instruction.a;
          continue;
        case Op.Save:
          top = this.#push(top, ~instruction.a, slots[instruction.a]);
          slots[instruction.a] = at;
          continue;
        case Op.Progress:
          if (slots[instruction.a] === at) pc = instruction.b;
          continue;
        case Op.Edge:
          if (this.#isAt(instruction.edge!, at)) continue;
          break;
        case Op.Backreference:
          if ((at = this.#repeatGroup(instruction, at)) >= 0) continue;
          break;
        case Op.Inner: {
          const { node } = instruction.inner!;
          const innerEnd = this.#runInner(instruction, pc, at, top);
          if (innerEnd >= 0 === (node.kind === "look" && node.negated)) break;
          if (innerEnd >= 0) top = this.#adoptSlots(top);
          if (node.kind === "atomic") at = innerEnd;
          pc = instruction.a;
          continue;
        }
        case Op.Accept:
          if (at <= end || (mustEnd >= 0 && at !== mustEnd)) break;
          end = at;
          this.#best = [];
          for (let slot = 0; slot < slots.length; slot++) this.#best.push(slots[slot]);
          if (!longest || at === text.length) return this.#unwind(top, base, end);
      }
      const stack = this.#stack;
      do {
        if (top === base) return end;
        at = stack[--top];
        pc = stack[--top];
        if (pc < 0) slots[~pc] = at;
      } while (pc < 0);
    }
  }

  /** A quick look ahead, which keeps hopeless ways off the stack. */
  #mayStart({ set }: Instruction, at: number): boolean {
    return !set || (at < this.#text.length && set.has(this.#text.codePointAt(at)!));
  }

  #unwind(top: number, base: number, end: number): number {
    for (const stack = this.#stack; top > base; top -= 2) {
      if (stack[top - 2] < 0) this.#slots[~stack[top - 2]] = stack[top - 1];
    }
    return end;
  }

  #runInner({ inner }: Instruction, pc: number, at: number, top: number): number {
    const { node, min, max } = inner!;
    if (node.kind === "atomic" || !node.behind) return this.#run(pc, at, top, false, -1);
    for (let width = 0, start = at; width <= max && start >= 0; width++) {
      if (width >= min && this.#run(pc, start, top, false, at) >= 0) return at;
      start = previous(this.#text, start);
    }
    return -1;
  }

  /** Keeps the groups that an inner run has set, in a way that backtracking undoes. */
  #adoptSlots(top: number): number {
    this.#best.forEach((value, slot) => {
      if (value === this.#slots[slot]) return;
      top = this.#push(top, ~slot, this.#slots[slot]);
      this.#slots[slot] = value;
    });
    return top;
  }

  #push(top: number, first: number, second: number): number {
    if (top === this.#stack.length) this.#stack = this.#grow(this.#stack, top);
    this.#stack[top] = first;
    this.#stack[top + 1] = second;
    return top + 2;
  }

  /** Spends for the moves so far, and tells whether it is time to pause. */
  #charge(): boolean {
    const isDue = this.resources.budget.spend(STEPS_PER_MOVE * this.#moves);
    this.#movesLeft -= this.#moves;
    this.#moves = 0;
    if (this.#movesLeft >= 0) return isDue;
    throw new CommandError(
      "the regular expression backtracks too much; simplify its backreferences or lookaround",
      2,
    );
  }

  /** Notes a visit, and tells whether it is the first. */
  #visit(column: number, at: number): boolean {
    const bit = (at - this.#origin) * this.#columns + column;
    const index = bit < 2 ** 31 ? bit >> 5 : Math.floor(bit / 32);
    if (index > this.#lastVisit) {
      if (index >= this.#visits.length) this.#visits = this.#grow(this.#visits, index);
      this.#lastVisit = index;
    }
    const before = this.#visits[index];
    return (this.#visits[index] = before | 1 << (bit & 31)) !== before;
  }

  #grow(array: Int32Array, needed: number): Int32Array<ArrayBuffer> {
    this.resources.memory.admit(needed * 8 + this.#stack.byteLength + this.#visits.byteLength);
    const grown = new Int32Array(needed * 2);
    grown.set(array);
    return grown;
  }

  #repeatGroup({ a: group, b: fold }: Instruction, at: number): number {
    const [start, end] = [this.#slots[2 * group], this.#slots[2 * group + 1]];
    if (start < 0 || end < start) return -1;
    const wanted = this.#text.slice(start, end);
    const found = this.#text.slice(at, at + wanted.length);
    this.#moves += wanted.length >> 3;
    const isSame = wanted === found || (fold === 1 && wanted.toLowerCase() === found.toLowerCase());
    return isSame ? at + wanted.length : -1;
  }

  #isAt(edge: Edge, at: number): boolean {
    const text = this.#text;
    const isEnd = at === text.length;
    switch (edge) {
      case "start":
        return at === 0;
      case "end":
        return isEnd;
      case "lineStart":
        return at === 0 || text.charCodeAt(at - 1) === NEWLINE;
      case "lineEnd":
        return isEnd || text.charCodeAt(at) === NEWLINE;
      case "lastLineEnd":
        return isEnd || (at === text.length - 1 && text.charCodeAt(at) === NEWLINE);
    }
    const before = at > 0 && this.word.has(text.codePointAt(previous(text, at))!);
    const after = !isEnd && this.word.has(text.codePointAt(at)!);
    switch (edge) {
      case "boundary":
        return before !== after;
      case "inside":
        return before === after;
      case "wordStart":
        return !before && after;
      case "wordEnd":
        return before && !after;
      case "noneBefore":
        return !before;
      case "noneAfter":
        return !after;
    }
  }
}
