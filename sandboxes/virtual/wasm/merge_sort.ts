// C's `qsort` as a merge sort, which is what glibc has. musl's smoothsort compares about three times
// as often, and comparing is where jq's `sort_by` and `group_by` spend their time.
import { constant, Op, unsigned, VOID } from "./meter/binary.ts";

/** What the sort needs to know of its module. */
export interface SortLinks {
  /** The indexes of functions. */
  qsort: number;
  realloc: number;
  free: number;
  /** The index of a comparator's type. */
  comparator: number;
}

type Code = number[];

const I32 = 0x7f;
const [BR, BR_IF, ELSE, LOCAL_GET, LOCAL_SET] = [0x0c, 0x0d, 0x05, 0x20, 0x21];
const [EQ, LT_U, GT_S, MUL] = [0x46, 0x49, 0x4a, 0x6c];
const MEMORY_COPY = [Op.prefix, 10, 0, 0];

const PARAMETERS = ["out", "count", "size", "compare"] as const;
const LOCALS = ["half", "buffer", "left", "leftEnd", "right", "rightEnd"] as const;
type Name = typeof PARAMETERS[number] | typeof LOCALS[number];

const slot = (name: Name): number => [...PARAMETERS, ...LOCALS].indexOf(name);
/** A variable's value, or what some code leaves on the stack. */
const value = (part: Name | Code): Code => Array.isArray(part) ? part : [LOCAL_GET, slot(part)];
const apply = (op: Code, ...parts: (Name | Code)[]): Code => [...parts.flatMap(value), ...op];
const set = (name: Name, to: Name | Code): Code => apply([LOCAL_SET, slot(name)], to);
const call = (index: number): Code => [Op.call, ...unsigned(index)];
const bytesOf = (items: Name): Code => apply([MUL], items, "size");
const advance = (name: Name): Code => set(name, apply([Op.add], name, "size"));
const take = (side: Name): Code => [...apply(MEMORY_COPY, "out", side, "size"), ...advance(side)];

/** The body of `qsort(base, count, size, compare)`. */
export function mergeSort({ qsort, realloc, free, comparator }: SortLinks): Code {
  const compare = apply([Op.callIndirect, comparator, 0], "left", "right", "compare");
  return [
    [1, LOCALS.length, I32],
    apply([LT_U, BR_IF, 0], "count", constant(2)),
    set("half", apply([Op.shrU], "count", constant(1))),
    set("right", apply([Op.add], "out", bytesOf("half"))),
    set("rightEnd", apply([Op.add], "out", bytesOf("count"))),
    apply(call(qsort), "out", "half", "size", "compare"),
    apply(call(qsort), "right", apply([Op.sub], "count", "half"), "size", "compare"),

    // The left half moves aside, and the two are merged into its place.
    set("buffer", apply(call(realloc), constant(0), bytesOf("half"))),
    apply(MEMORY_COPY, "buffer", "out", bytesOf("half")),
    set("left", "buffer"),
    set("leftEnd", apply([Op.add], "buffer", bytesOf("half"))),
    [Op.block, VOID, Op.loop, VOID],
    apply([EQ, BR_IF, 1], "left", "leftEnd"),
    apply([EQ, BR_IF, 1], "right", "rightEnd"),
    apply([GT_S], compare, constant(0)),
    [Op.if, VOID, ...take("right"), ELSE, ...take("left"), Op.end],
    advance("out"),
    [BR, 0, Op.end, Op.end],
    apply(MEMORY_COPY, "out", "left", apply([Op.sub], "leftEnd", "left")),
    apply(call(free), "buffer"),
    [Op.end],
  ].flat();
}
