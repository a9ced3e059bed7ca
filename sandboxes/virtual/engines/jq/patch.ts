// Three changes to the pinned build of jq, whose function numbers these are.
import { call, type Code, get, Op, unsigned } from "../../wasm/format/instructions.ts";
import type { Patch } from "../../wasm/patch.ts";
import { mergeSort } from "./merge_sort.ts";

const SORT = { qsort: 370, realloc: 75, free: 34, comparator: 0 };
const STRFTIME = 362;
/** `__syscall_newfstatat`, which jq never reaches and which has the signature of `strftime`. */
const SPARE_IMPORT = 27;

/** musl's `strftime` fails on `%Z`, `%k`, `%l` and `%P`, so the host's takes its place. */
function strftime(): Code {
  return [0, ...call(SPARE_IMPORT, ...[0, 1, 2, 3].map(get)), Op.end];
}

/** Leaves the limit on memory to the host, makes `strftime` an import, and sorts faster. */
export function jqPatch(): Patch {
  return {
    imported: 31,
    functions: { [STRFTIME]: strftime, [SORT.qsort]: () => mergeSort(SORT) },
    // One memory, from the pages that data and stack need up to 2 GB. The build allows 256 MB.
    memory: [1, 1, ...unsigned(24), ...unsigned(32768)],
  };
}
