// C's `qsort` as a merge sort, which is what glibc has. musl's smoothsort compares about three times
// as often, and comparing is where jq's `sort_by` and `group_by` spend their time.
import { call, type Code, constant, Op, VOID } from "../../wasm/format/instructions.ts";

/** What the sort needs to know of its module. */
export interface SortLinks {
  /** The indexes of functions. */
  qsort: number;
  realloc: number;
  free: number;
  /** The index of a comparator's type. */
  comparator: number;
}

const I32 = 0x7f;
const MEMORY_COPY = [Op.prefix, 10, 0, 0];

const PARAMETERS = ["out", "count", "size", "compare"] as const;
const LOCALS = [
  "half",
  "buffer",
  "left",
  "leftEnd",
  "right",
  "rightEnd",
  "streak",
  "skip",
] as const;
type Name = typeof PARAMETERS[number] | typeof LOCALS[number];

const slot = (name: Name): number => [...PARAMETERS, ...LOCALS].indexOf(name);
/** A variable's value, or what some code leaves on the stack. */
const value = (part: Name | Code): Code => Array.isArray(part) ? part : [Op.localGet, slot(part)];
const apply = (op: Code, ...parts: (Name | Code)[]): Code => [...parts.flatMap(value), ...op];
const set = (name: Name, to: Name | Code): Code => apply([Op.localSet, slot(name)], to);
const sizeOf = (items: Name): Code => apply([Op.mul], items, "size");
const sum = (...parts: (Name | Code)[]): Code => apply([Op.add], ...parts);

type Side = "left" | "right";

/** Moves `bytes` from one side to the output. */
function take(side: Side, bytes: Name): Code {
  return [
    apply(MEMORY_COPY, "out", side, bytes),
    set(side, sum(side, bytes)),
    set("out", sum("out", bytes)),
  ].flat();
}

/**
 * Takes items from one side while they come first, then one from the other. The longer the streak,
 * the further it looks ahead, so that long runs of one key cost few comparisons. It stands directly
 * in the merging loop, and leaves the block around that when a side is empty.
 */
function takeRun(side: Side, comparator: number): Code {
  const ahead = sum(side, "skip");
  const pair: (Name | Code)[] = side === "left" ? [ahead, "right"] : ["left", ahead];
  const order = apply([Op.callIndirect, comparator, 0], ...pair, "compare");
  const startOver = set("streak", constant(0));
  return [
    startOver,
    [Op.loop, VOID],
    apply([Op.eq, Op.brIf, 2], "left", "leftEnd"),
    apply([Op.eq, Op.brIf, 2], "right", "rightEnd"),
    set("skip", apply([Op.mul], apply([Op.shrU], "streak", constant(2)), "size")),
    apply([Op.geU], ahead, `${side}End`),
    [Op.if, VOID, ...startOver, Op.br, 1, Op.end],
    apply([side === "left" ? Op.leS : Op.gtS], order, constant(0)),
    [Op.if, VOID],
    set("skip", sum("skip", "size")),
    take(side, "skip"),
    set("streak", sum("streak", sum(apply([Op.shrU], "streak", constant(2)), constant(1)))),
    [Op.br, 1, Op.end],
    startOver,
    apply([Op.brIf, 0], "skip"),
    [Op.end],
    take(side === "left" ? "right" : "left", "size"),
  ].flat();
}

/** The body of `qsort(base, count, size, compare)`. */
export function mergeSort({ qsort, realloc, free, comparator }: SortLinks): Code {
  return [
    [1, LOCALS.length, I32],
    apply([Op.ltU, Op.brIf, 0], "count", constant(2)),
    set("half", apply([Op.shrU], "count", constant(1))),
    set("right", sum("out", sizeOf("half"))),
    set("rightEnd", sum("out", sizeOf("count"))),
    apply(call(qsort), "out", "half", "size", "compare"),
    apply(call(qsort), "right", apply([Op.sub], "count", "half"), "size", "compare"),

    // The left half moves aside, and the two are merged into its place.
    set("buffer", apply(call(realloc), constant(0), sizeOf("half"))),
    apply(MEMORY_COPY, "buffer", "out", sizeOf("half")),
    set("left", "buffer"),
    set("leftEnd", sum("buffer", sizeOf("half"))),
    [Op.block, VOID, Op.loop, VOID],
    takeRun("left", comparator),
    takeRun("right", comparator),
    [Op.br, 0, Op.end, Op.end],
    apply(MEMORY_COPY, "out", "left", apply([Op.sub], "leftEnd", "left")),
    apply(call(free), "buffer"),
    [Op.end],
  ].flat();
}
