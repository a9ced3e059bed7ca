// Compiles a pattern to the instructions that our own matcher runs.
import type { CharSet, CharSets } from "./char_set.ts";
import {
  combine,
  contains,
  type Edge,
  type Node,
  RegexError,
  type RepeatNode,
  widthOf,
} from "./syntax.ts";

const MAX_INSTRUCTIONS = 1_000_000;
const MANY_BRANCHES = 8;
const MAX_SHARED_PREFIX = 100;

/** What an {@linkcode Instruction} does. */
export const enum Op {
  /** Takes a character of `set`. */
  Char,
  /** Goes on at `a`, and at `b` if that fails. */
  Split,
  Jump,
  /** Stores the position in slot `a`. */
  Save,
  /** Leaves a loop for `b` when the position is still that in slot `a`. */
  Progress,
  Edge,
  /** Matches what group `a` matched, in any case if `b` is 1. */
  Backreference,
  /** Runs the instructions after it on their own, then goes on at `a`. */
  Inner,
  Accept,
}

/** All instructions have one shape, which keeps the matcher's loop fast. */
export class Instruction {
  set?: CharSet = undefined;
  edge?: Edge = undefined;
  inner?: { node: Node & { kind: "look" | "atomic" }; min: number; max: number } = undefined;
  /** For a split, its column in the table of visits, or -1 when it has none. */
  column = -1;

  constructor(readonly op: Op, public a: number = 0, public b: number = 0) {}
}

/**
 * Joins branches that begin with the same character, so that a list of thousands of words costs
 * about what a few do. Branches that begin differently exclude each other, so their order is free.
 */
function factored(branches: Node[]): Node[] {
  if (branches.length < MANY_BRANCHES) return branches;
  const byStart = new Map<string, { head: Node; tails: Node[] }>();
  const folds = new Set<boolean>();
  for (const branch of branches) {
    const [head, ...tail] = branch.kind === "sequence" ? branch.items : [branch];
    if (head?.kind !== "char" || !head.literal || (head.fold && head.literal > "\x7f")) {
      return branches;
    }
    if (folds.add(head.fold).size > 1) return branches;
    const key = head.fold ? head.literal.toLowerCase() : head.literal;
    if (!byStart.has(key)) byStart.set(key, { head, tails: [] });
    byStart.get(key)!.tails.push({ kind: "sequence", items: tail });
  }
  return Array.from(
    byStart.values(),
    ({ head, tails }) => combine("sequence", [head, combine("choice", tails)]),
  );
}

/** A compiled pattern. Slots 2n and 2n + 1 hold the ends of group n, and loops use the rest. */
export class Program {
  readonly code: Instruction[] = [];
  slots: number;
  columns = 0;
  readonly #sets: CharSets;
  /** Whether a second visit to a split at one position is sure to fail as the first did. */
  #remembers: boolean;
  /** How many choices enclose the node in hand. */
  #depth = 0;

  constructor(node: Node, groups: number, sets: CharSets) {
    this.slots = 2 * groups + 2;
    this.#sets = sets;
    this.#remembers = !contains(node, ({ kind }) => kind === "backreference");
    this.#compile(node);
    this.#emit(Op.Accept);
  }

  #emit(op: Op, a?: number, b?: number): Instruction {
    if (this.code.length >= MAX_INSTRUCTIONS) throw new RegexError("Regular expression too big");
    const instruction = new Instruction(op, a, b);
    this.code.push(instruction);
    return instruction;
  }

  /** Emits a split whose first way is the next instruction. */
  #split(): Instruction {
    const split = this.#emit(Op.Split, this.code.length + 1);
    if (this.#remembers) split.column = this.columns++;
    return split;
  }

  #compile(node: Node): void {
    switch (node.kind) {
      case "char":
        this.#emit(Op.Char).set = this.#sets.of(node);
        return;
      case "sequence":
        return node.items.forEach((item) => this.#compile(item));
      case "choice":
        return this.#choice(this.#depth > MAX_SHARED_PREFIX ? node.items : factored(node.items));
      case "repeat":
        return this.#repeat(node);
      case "group":
        this.#emit(Op.Save, 2 * node.index);
        this.#compile(node.body);
        return void this.#emit(Op.Save, 2 * node.index + 1);
      case "edge":
        this.#emit(Op.Edge).edge = node.edge;
        return;
      case "backreference":
        return void this.#emit(Op.Backreference, node.index, Number(node.fold));
      case "keep":
        return void this.#emit(Op.Save, 0);
      default:
        return this.#inner(node);
    }
  }

  #choice(items: Node[]): void {
    this.#depth++;
    const exits = items.slice(0, -1).map((item) => {
      const split = this.#split();
      this.#compile(item);
      const exit = this.#emit(Op.Jump);
      split.b = this.code.length;
      return exit;
    });
    this.#compile(items.at(-1)!);
    for (const exit of exits) exit.a = this.code.length;
    this.#depth--;
  }

  #repeat({ body, min, max, lazy }: RepeatNode): void {
    const [shortest, longest] = widthOf(body);
    // What matches no characters does no more the second time.
    if (longest === 0) [min, max] = [Math.min(min, 1), Math.min(max, 1)];
    for (let turn = 0; turn < min; turn++) this.#compile(body);
    const splits: Instruction[] = [];
    if (max === Infinity) {
      const top = this.code.length;
      splits.push(this.#split());
      const slot = shortest === 0 ? this.#emit(Op.Save, this.slots++).a : -1;
      this.#compile(body);
      if (slot >= 0) this.#emit(Op.Progress, slot, this.code.length + 2);
      this.#emit(Op.Jump, top);
    } else {
      for (let turn = min; turn < max; turn++) {
        splits.push(this.#split());
        this.#compile(body);
      }
    }
    const exit = this.code.length;
    for (const split of splits) [split.a, split.b] = lazy ? [exit, split.a] : [split.a, exit];
  }

  #inner(node: Node & { kind: "look" | "atomic" }): void {
    const instruction = this.#emit(Op.Inner);
    const [min, max] = widthOf(node.body);
    const remembers = this.#remembers;
    // A visit in here may have ended in success, so it proves nothing about the next one.
    this.#remembers = false;
    this.#compile(node.body);
    this.#remembers = remembers;
    this.#emit(Op.Accept);
    instruction.inner = { node, min, max };
    instruction.a = this.code.length;
  }
}
