// Three changes to the pinned build of jq, whose function numbers these are.
import { mergeSort } from "./merge_sort.ts";
import { Op, Reader, unsigned, Writer } from "./meter/binary.ts";

const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
const CODE_SECTION = 10;
const IMPORTED_FUNCTIONS = 31;
const SORT = { qsort: 370, realloc: 75, free: 34, comparator: 0 };
const STRFTIME = 362;
/** `__syscall_newfstatat`, which jq never reaches and which has the signature of `strftime`. */
const SPARE_IMPORT = 27;
const LOCAL_GET = 0x20;

/** One memory, from the pages that data and stack need up to 2 GB. The build allows 256 MB. */
function memory(): Uint8Array {
  return Uint8Array.from([1, 1, ...unsigned(24), ...unsigned(32768)]);
}

/** musl's `strftime` fails on `%Z`, `%k`, `%l` and `%P`, so the host's takes its place. */
function strftime(): number[] {
  const passOn = [0, 1, 2, 3].flatMap((parameter) => [LOCAL_GET, parameter]);
  return [0, ...passOn, Op.call, SPARE_IMPORT, Op.end];
}

function code(section: Uint8Array): Uint8Array {
  const bodies = new Map([[STRFTIME, strftime()], [SORT.qsort, mergeSort(SORT)]]);
  const reader = new Reader(section);
  const out = new Writer().number(reader.number());
  for (let index = IMPORTED_FUNCTIONS; !reader.done; index++) {
    const body = reader.sized();
    out.sized(bodies.get(index) ?? body);
  }
  return out.bytes;
}

/** Leaves the limit on memory to the host, makes `strftime` an import, and sorts faster. */
export function patchJq(module: Uint8Array): Uint8Array {
  const out = new Writer().raw(module.subarray(0, HEADER_BYTES));
  for (const reader = new Reader(module.subarray(HEADER_BYTES)); !reader.done;) {
    const [id, section] = [reader.byte(), reader.sized()];
    out.number(id);
    out.sized(id === MEMORY_SECTION ? memory() : id === CODE_SECTION ? code(section) : section);
  }
  return out.bytes;
}
