// Mends the pinned build of QuickJS. The numbers are those of its functions, their locals, and the
// fields of its structures.
import {
  call,
  type Code,
  constant,
  get,
  load,
  Op,
  set,
  VOID,
  when,
} from "../../wasm/format/instructions.ts";
import { type Patch, replacing, type Rewrite } from "../../wasm/patch.ts";
import { closeAsyncIterators, closeOnContinue, closeOnEntry } from "./parser_patch.ts";

const FREE_VALUE = 40;
const TO_OBJECT = 104;
const DELETE_PROPERTY = 119;
const LOOSE_EQUALS = 125;
const COPY_DATA_PROPERTIES = 133;
const BUILD_ARG_LIST = 189;
const SET_ARRAY_LENGTH = 260;
const BIGINT_FLOAT64_CMP = 378;
const EXECUTE_PENDING_JOB = 644;
const PUSH_SCOPE = 686;
const TYPED_ARRAY_SET = 829;
const TYPED_ARRAY_INDEX_OF = 854;
const PARSE_STATEMENT = 1009;
const SET_DATE_FIELD = 1116;
const NEW_TYPED_ARRAY = 1471;
const RUN_PENDING_JOB = 1625;

const CONTEXT = get(0);

/** A string has one of two tags: a long one that `+` made has the second. */
function isString(tag: Code): Code {
  return [...tag, ...constant(7), Op.add, ...constant(2), Op.ltU];
}

/** `{ ...text }` copies the characters, as it does from a `String` object. */
function spreadStrings(): Rewrite {
  const source = 2;
  const tag = [...get(source), Op.constI64, 32, Op.shrUI64, Op.wrapI64];
  const copyFromObject = when(
    isString(tag),
    set(source, call(TO_OBJECT, CONTEXT, get(source))),
    call(COPY_DATA_PROPERTIES, ...[0, 1, 2, 3, 4].map(get)),
    call(FREE_VALUE, CONTEXT, get(source)),
    [Op.return],
  );
  const makeFrame = [Op.globalGet, 0];
  return replacing([makeFrame, [...copyFromObject, ...makeFrame]]);
}

/** `set` from a view of another type on the same buffer reads a copy, and not its own writes. */
function copyOverlaps(): Rewrite {
  const [sourceObject, targetObject, source, frame] = [2, 3, 6, 9];
  const [sourceBuffer, targetBuffer, data, firstClass] = [11, 13, 12, 22];
  const classOf = (object: number): Code => [...get(object), Op.loadU16, 1, 10];
  const typesDiffer = [...classOf(sourceObject), ...classOf(targetObject), Op.ne];
  const sharesBuffer = [...load(get(sourceBuffer), data), ...load(get(targetBuffer), data), Op.eq];
  const type = [...classOf(sourceObject), ...constant(firstClass), Op.sub];
  const copySource = when(
    [...typesDiffer, ...sharesBuffer, Op.and],
    [...get(frame), ...get(source), Op.storeI64, 3, 0],
    // The old value waits on the stack until the copy has taken its place.
    call(
      FREE_VALUE,
      CONTEXT,
      get(source),
      set(source, call(NEW_TYPED_ARRAY, CONTEXT, constant(1), get(frame), type)),
    ),
    [Op.br, 3],
  );
  return replacing([typesDiffer, [...copySource, ...typesDiffer]]);
}

/** `lastIndexOf` compares a byte with a byte, so that it finds a negative one. */
function findNegativeBytes(): Rewrite {
  const wanted = 2;
  const mask = (bits: number): Code => [...get(wanted), ...constant(bits), Op.and];
  return replacing([set(wanted, mask(0xffff)), set(wanted, mask(0xff))]);
}

/** Cutting a sparse array deletes items. When that compacts the rest, the walk starts over. */
function cutSparseArrays(): Rewrite {
  const [array, property, index, offset] = [1, 6, 9, 10];
  const [shape, deletedCount, beforeFirst] = [12, 28, 36];
  const remove = [...call(DELETE_PROPERTY, load(get(property), 4)), Op.drop];
  const startOver = when(
    [...load(load(get(array), shape), deletedCount), Op.eqz],
    set(index, constant(-1)),
    set(offset, constant(beforeFirst)),
  );
  return replacing([remove, [...remove, ...startOver]]);
}

/** `==` takes the two tags of strings for one type. */
function equateStrings(): Rewrite {
  const [left, right] = [get(1), get(7)];
  const isSameType = [...left, ...right, Op.eq];
  const areStrings = [...isString(left), ...isString(right), Op.and];
  return replacing([isSameType, [...isSameType, ...areStrings, Op.or]]);
}

/** Of a negative BigInt and a negative number, the one with the smaller exponent is greater. */
function orderNegatives(): Rewrite {
  const [isExponentLess, isNegative] = [[...get(0), ...get(2), Op.ltS], get(3)];
  return replacing([isExponentLess, [...isExponentLess, ...isNegative, Op.xor]]);
}

/** A setter that is given NaN makes the date invalid, as one that is given nothing does. */
function invalidateDates(): Rewrite {
  const [argumentCount, result] = [2, 10];
  return replacing([[...set(result), Op.br, 1], [Op.drop, ...set(argumentCount, constant(0))]]);
}

/** One call from the host runs all promise jobs, since each such call is costly. */
function runAllJobs(): Rewrite {
  const [runtime, contextSlot] = [load(constant(1166840), 0), [...get(0), ...constant(12), Op.add]];
  const runOne = call(EXECUTE_PENDING_JOB, runtime, contextSlot);
  return replacing([runOne, [Op.loop, VOID, ...runOne, Op.brIf, 0, Op.end, ...constant(0)]]);
}

/** Mends wrong answers, and lets a call take as many arguments as an array holds. */
export function quickjsPatch(): Patch {
  return {
    imported: 12,
    functions: {
      [LOOSE_EQUALS]: equateStrings(),
      [COPY_DATA_PROPERTIES]: spreadStrings(),
      // The list is on the heap. Its size in bytes must fit in 32 bits.
      [BUILD_ARG_LIST]: replacing([constant(2 ** 16), constant(2 ** 28)]),
      [SET_ARRAY_LENGTH]: cutSparseArrays(),
      [BIGINT_FLOAT64_CMP]: orderNegatives(),
      [PUSH_SCOPE]: replacing(closeOnEntry()),
      [TYPED_ARRAY_SET]: copyOverlaps(),
      [TYPED_ARRAY_INDEX_OF]: findNegativeBytes(),
      [PARSE_STATEMENT]: replacing(closeOnContinue(), ...closeAsyncIterators()),
      [SET_DATE_FIELD]: invalidateDates(),
      [RUN_PENDING_JOB]: runAllJobs(),
    },
  };
}
