// Changes to the pinned build of QuickJS. The numbers are those of its functions and their locals.
import { call, constant, Op, VOID } from "./meter/binary.ts";
import { type Patch, replacing, type Rewrite } from "./patch.ts";

const PUSH_SCOPE = 132;
const PARSE_STATEMENT = 286;
const CLOSE_SCOPES = 384;
const ARRAY_PUSH = 401;
const GET_CLASS_ATOM = 476;
const ASYNC_FUNC_MARK = 504;
const BUILD_ARG_LIST = 573;
const COMPILE_REGEXP = 618;
const ADD_RANGE_POINT = 629;
const PARSE_REGEX_TERM = 636;
const BIGINT_FLOAT64_CMP = 740;
const SET_ARRAY_LENGTH = 771;
const LOOSE_EQUALS = 788;
const SET_DATE_FIELD = 865;

const [DROP, SELECT] = [0x1a, 0x1b];
const [LOAD, LOAD_BYTE, STORE] = [0x28, 0x2d, 0x36];
const [IS_ZERO, NE, AND, OR, XOR] = [0x45, 0x47, 0x71, 0x72, 0x73];
const get = (local: number): number[] => [Op.localGet, local];
const set = (local: number): number[] => [Op.localSet, local];
const tee = (local: number): number[] => [0x22, local];

/** A closure made in a loop keeps that turn's variables, also when `continue` ends the turn. */
function closeOnContinue(): Rewrite {
  const leaveDownTo = (scope: number): number[] => [...get(scope), STORE, 2, 52];
  const [loopScope, outerScope] = [2, 6];
  return replacing([leaveDownTo(loopScope), leaveDownTo(outerScope)]);
}

/** An exception leaves a block's variables open to its closures, so entering it closes them. */
function closeOnEntry(): Rewrite {
  const [parser, scope, enterScope] = [get(0), get(4), constant(179)];
  const close = [...parser, ...scope, ...scope, ...constant(1), Op.sub, ...call(CLOSE_SCOPES)];
  return replacing([enterScope, [...close, ...enterScope]]);
}

/** The three bytes that clear a repeated group's captures become part of every repetition. */
function clearCaptures(): Rewrite {
  const [start, length, least] = [6, 11, 12];
  const addThree = (to: number): number[] => [...get(to), ...constant(3), Op.add, ...set(to)];
  const ifOptional = [...get(least), IS_ZERO, Op.if, VOID];
  return replacing(
    [[Op.end, Op.end, ...ifOptional], [Op.end, Op.end, Op.block, VOID]],
    [[...addThree(start), Op.end], [...addThree(length), Op.end, Op.end, ...ifOptional]],
  );
}

/** The quick way of `push` is for arrays that hold as many items as their length says. */
function pushAfterHoles(): Rewrite {
  const [array, length, itemsOffset] = [5, 8, 40];
  const findLength = tee(length);
  const hasHoles = [...get(length), ...get(array), LOAD, 2, itemsOffset, NE];
  return replacing([findLength, [...findLength, ...hasHoles, Op.brIf, 0]]);
}

/** Cutting a sparse array deletes items. When that compacts the rest, the walk starts over. */
function cutSparseArrays(): Rewrite {
  const [index, shape, deletedOffset] = [6, 9, 36];
  const resume = [...tee(shape), ...get(index)];
  const deleted = [...get(shape), LOAD, 2, deletedOffset];
  return replacing([resume, [...resume, ...constant(0), ...deleted, SELECT, ...tee(index)]]);
}

/** A long string that `+` made has a tag of its own, which `==` took for another type. */
function equateStrings(): Rewrite {
  const [leftTag, rightTag, isRightString] = [1, 7, 13];
  const isSameType = [...get(leftTag), ...get(rightTag), Op.eq];
  const isLeftString = [...get(leftTag), ...constant(7), Op.add, ...constant(2), Op.ltU];
  return replacing([isSameType, [...isSameType, ...isLeftString, ...get(isRightString), AND, OR]]);
}

/** Under `iu`, `\w` takes in `ſ` and the Kelvin sign, or `[\W]` would match `s` and `k`. */
function foldWordClass(): Rewrite {
  const [ranges, escape, result, isFolded] = [1, 9, 5, 10];
  const hasFlag = (offset: number): number[] => [...get(0), LOAD_BYTE, 0, offset, AND];
  const isWord = [...get(escape), ...constant(2), Op.shrU];
  const test = [...isWord, ...hasFlag(40), ...hasFlag(42), ...set(isFolded)];
  const widen = [0x17f, 0x180, 0x212a, 0x212b]
    .flatMap((edge) => [...get(ranges), ...constant(edge), ...call(ADD_RANGE_POINT), DROP]);
  const findTable = [...constant(12), AND];
  const finish = [...constant(2 ** 30), ...set(result), ...get(0), IS_ZERO];
  return replacing(
    [findTable, [...findTable, ...test]],
    [finish, [...get(isFolded), Op.if, VOID, ...widen, Op.end, ...finish]],
  );
}

/** The flag `v` would match as if there were no Unicode flag. It is refused, as `uv` is. */
function refuseFlagV(): Rewrite {
  const hasAll = (flags: number): number[] => [...constant(flags), AND, ...constant(flags)];
  const [u, v] = [16, 256];
  return replacing([hasAll(u | v), hasAll(v)]);
}

/** Of a negative BigInt and a negative number, the one with the smaller exponent is greater. */
function orderNegatives(): Rewrite {
  const [isExponentLess, isNegative] = [[...get(0), ...get(2), Op.ltS], get(3)];
  return replacing([isExponentLess, [...isExponentLess, ...isNegative, XOR]]);
}

/** A setter that is given NaN makes the date invalid, as one that is given nothing does. */
function invalidateDates(): Rewrite {
  const [argumentCount, result] = [2, 11];
  return replacing([[...set(result), Op.br, 1], [DROP, ...constant(0), ...set(argumentCount)]]);
}

/** Mends wrong answers and crashes, and lets a call take as many arguments as an array holds. */
export function quickjsPatch(): Patch {
  return {
    imported: 20,
    functions: {
      [PUSH_SCOPE]: closeOnEntry(),
      [PARSE_STATEMENT]: closeOnContinue(),
      [ARRAY_PUSH]: pushAfterHoles(),
      [GET_CLASS_ATOM]: foldWordClass(),
      // The collector does not see that a closure reaches the variables of a suspended function,
      // and frees them while they are in use. Unmarked, they count as held from outside.
      [ASYNC_FUNC_MARK]: () => [0, Op.end],
      // The list is on the heap. Its size in bytes must fit in 32 bits.
      [BUILD_ARG_LIST]: replacing([constant(2 ** 16), constant(2 ** 28)]),
      [COMPILE_REGEXP]: refuseFlagV(),
      [PARSE_REGEX_TERM]: clearCaptures(),
      [BIGINT_FLOAT64_CMP]: orderNegatives(),
      [SET_ARRAY_LENGTH]: cutSparseArrays(),
      [LOOSE_EQUALS]: equateStrings(),
      [SET_DATE_FIELD]: invalidateDates(),
    },
  };
}
