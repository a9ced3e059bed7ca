// Mends the bytecode that QuickJS's parser writes for loops and blocks.
import {
  call,
  type Code,
  constant,
  get,
  load,
  Op,
  set,
  when,
} from "../../wasm/format/instructions.ts";
import type { Change } from "../../wasm/patch.ts";

const EMIT_OP = 692;
const EMIT_LABEL = 696;
const EMIT_ITERATOR_CLOSE = 1017;
const EMIT_GOTO = 1018;
const CLOSE_SCOPES = 1086;

/** QuickJS's own opcodes. */
const Bytecode = {
  undefined: 6,
  pushTrue: 10,
  drop: 14,
  nip: 15,
  dup3: 20,
  insert4: 23,
  swap: 27,
  rot3l: 29,
  rot3r: 30,
  rot5l: 32,
  throw: 48,
  ifTrue: 105,
  goto: 106,
  catch: 107,
  getValueAndDone: 130,
  enterScope: 185,
} as const;
type Name = keyof typeof Bytecode;

const PARSER = get(0);
const NEW_LABEL = constant(-1);

function emit(...names: Name[]): Code {
  const currentFunction = load(PARSER, 96);
  return names.flatMap((name) => call(EMIT_OP, currentFunction, constant(Bytecode[name])));
}

/** Writes a jump to a new label, and keeps that in a local for {@linkcode land}. */
function jumpAhead(name: Name, local: number): Code {
  return set(local, call(EMIT_GOTO, PARSER, constant(Bytecode[name]), NEW_LABEL));
}

function land(local: number): Code {
  return call(EMIT_LABEL, PARSER, get(local));
}

function goTo(local: number): Code {
  return [...call(EMIT_GOTO, PARSER, constant(Bytecode.goto), get(local)), Op.drop];
}

/** A closure made in a loop keeps that turn's variables, also when `continue` ends the turn. */
export function closeOnContinue(): Change {
  const [currentFunction, outerScope] = [4, 10];
  const leaveDownTo = [Op.store, 2, 48];
  return [
    [...load([Op.localTee, currentFunction], 124), ...leaveDownTo],
    [...set(currentFunction), ...get(outerScope), ...leaveDownTo],
  ];
}

/** An exception leaves a block's variables open to its closures, so entering it closes them. */
export function closeOnEntry(): Change {
  const scope = get(4);
  const close = call(CLOSE_SCOPES, PARSER, scope, [...scope, ...constant(1), Op.sub]);
  const enter = [...PARSER, ...constant(96), Op.add, Op.localTee, 0];
  return [enter, [...close, ...enter]];
}

/**
 * `for await` waits for its source to clean up after a throw, and does not close a source that has
 * ended or failed by itself.
 *
 * A loop keeps three values on the stack: the iterator, its `next`, and a mark at which an exception
 * closes the iterator without waiting. A `catch` takes the place of the mark. While `next` runs,
 * `undefined` takes the place of the iterator, and closing skips that.
 */
export function closeAsyncIterators(): Change[] {
  const [isAsync, advance, bind] = [6, 7, 20];
  // The parser has no more use for these two locals at either place.
  const [first, second] = [2, 10];

  const start = call(EMIT_OP, load(get(5), 0), get(2));
  const guard = when(
    get(isAsync),
    emit("drop"),
    jumpAhead("catch", first),
    goTo(advance),
    land(first),
    emit("rot3r"), // error iterator next
    jumpAhead("catch", second),
    emit("dup3"),
    call(EMIT_ITERATOR_CLOSE, PARSER, constant(1), constant(0)),
    emit("drop", "undefined"),
    // What closing throws is dropped for the first error.
    land(second),
    emit("drop", "drop", "drop", "throw"),
  );

  const copyIterator = [
    ...call(EMIT_OP, get(4), constant(Bytecode.dup3)),
    ...call(EMIT_OP, load(get(2), 0), constant(Bytecode.drop)),
  ];
  // undefined next catch iterator iterator next
  const hideIterator = emit("rot3l", "undefined", "insert4", "drop", "dup3", "nip", "swap");

  const split = call(EMIT_OP, constant(Bytecode.getValueAndDone));
  const restoreIterator = [
    jumpAhead("ifTrue", second), // undefined next catch iterator value
    emit("rot5l", "drop", "swap", "insert4", "drop"),
    goTo(bind),
    land(second),
    emit("nip", "pushTrue"),
  ].flat();

  return [
    [start, [...start, ...guard]],
    [copyIterator, hideIterator],
    [split, [...split, ...restoreIterator]],
  ];
}
