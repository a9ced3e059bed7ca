// Three changes to the pinned build of QuickJS, whose function numbers these are.
import { constant, Op } from "./meter/binary.ts";
import { type Patch, replacing } from "./patch.ts";

const ASYNC_FUNC_MARK = 504;
const BUILD_ARG_LIST = 573;
const BIGINT_FLOAT64_CMP = 740;
const [LOCAL_GET, XOR] = [0x20, 0x73];
const IS_EXPONENT_LESS = [LOCAL_GET, 0, LOCAL_GET, 2, Op.ltS];
const IS_NEGATIVE = [LOCAL_GET, 3];

/** Mends two faults, and lets a call take as many arguments as an array holds. */
export function quickjsPatch(): Patch {
  return {
    imported: 20,
    functions: {
      // The collector does not see that a closure reaches the variables of a suspended function,
      // and frees them while they are in use. Unmarked, they count as held from outside.
      [ASYNC_FUNC_MARK]: () => [0, Op.end],
      // The list is on the heap. Its size in bytes must fit in 32 bits.
      [BUILD_ARG_LIST]: replacing(constant(2 ** 16), constant(2 ** 28)),
      // Of a negative BigInt and a negative number, the one with the smaller exponent is greater.
      [BIGINT_FLOAT64_CMP]: replacing(IS_EXPONENT_LESS, [...IS_EXPONENT_LESS, ...IS_NEGATIVE, XOR]),
    },
  };
}
