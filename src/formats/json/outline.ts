// What a JSON object holds that can be read as a table, found without keeping any of it.
import { Mark } from "../grid/cells.ts";
import { MAX_COLUMNS } from "../table/types.ts";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  OPEN_ARRAY,
  OPEN_OBJECT,
  type Parse,
  type Scanner,
} from "./scanner.ts";

const MAX_DEPTH = 4;
/** Only so many members of an object, and of all objects, can be named as parts. */
const MAX_NODES = 500;

/** An array or an object in the document. */
export interface Node {
  path: string[];
  /**
   * How it is a table. An array's items are `records`, `arrays` or `values`. An object has
   * `columns`, as pandas writes them, or `keyed` records, or is one `record`.
   */
  shape: "records" | "arrays" | "values" | "columns" | "keyed" | "record";
  /** Its items or members. */
  count: number;
  /** Whether it is an object whose keys are all numbers. */
  isIndexed?: boolean;
  /** The items of a short array that is called "columns". */
  names?: string[];
}

export const isArray = ({ shape }: Node): boolean =>
  shape === "records" || shape === "arrays" || shape === "values";

export function shapeOfItem(firstByte: number): Node["shape"] {
  return firstByte === OPEN_OBJECT ? "records" : firstByte === OPEN_ARRAY ? "arrays" : "values";
}

/** Passes the items of an array whose bracket has been taken. */
export function* outlineArray(scanner: Scanner, node: Node): Parse {
  if (node.path.at(-1) === "columns") node.names = [];
  const item = (): boolean => {
    if (!scanner.nextItem(CLOSE_ARRAY, node.count === 0)) return false;
    if (node.shape === "values") node.shape = shapeOfItem(scanner.peek());
    const mark = scanner.value();
    if (node.names && node.count < MAX_COLUMNS) node.names.push(scanner.text(mark));
    return true;
  };
  while (yield* scanner.attempt(item)) node.count++;
}

function* outlineObject(scanner: Scanner, node: Node, nodes: Node[]): Parse {
  let [areObjects, areColumns, length] = [true, true, -1];
  node.isIndexed = true;
  for (let key; (key = yield* nextKey(scanner, node.count === 0)) !== undefined; node.count++) {
    node.isIndexed &&= /^\d+$/.test(key);
    const member = yield* outline(scanner, [...node.path, key], nodes);
    areObjects &&= member !== undefined && !isArray(member);
    if (member?.shape === "values" && length < 0) length = member.count;
    areColumns &&= member?.isIndexed ?? (member?.shape === "values" && member.count === length);
  }
  if (node.count > 0 && areColumns && length !== 0) node.shape = "columns";
  else if (node.count > 1 && areObjects) node.shape = "keyed";
}

/** Reads the key of an object's next member, or the end of the object. */
export function nextKey(scanner: Scanner, isFirst: boolean): Parse<string | undefined> {
  return scanner.attempt(() => {
    if (!scanner.nextItem(CLOSE_OBJECT, isFirst)) return undefined;
    scanner.key();
    return scanner.text(Mark.String);
  });
}

/** Passes one value, however large, and adds the arrays and objects in it to `nodes`. */
export function* outline(scanner: Scanner, path: string[], nodes: Node[]): Parse<Node | undefined> {
  const opening = yield* scanner.attempt(() => {
    const byte = scanner.peek();
    const opens = byte === OPEN_ARRAY || (byte === OPEN_OBJECT && path.length <= MAX_DEPTH);
    if (opens) scanner.take(byte);
    else scanner.value();
    return opens ? byte : undefined;
  });
  if (opening === undefined) return undefined;
  const node: Node = { path, shape: opening === OPEN_ARRAY ? "values" : "record", count: 0 };
  if (nodes.length < MAX_NODES || (path.length === 1 && nodes.length < 2 * MAX_NODES)) {
    nodes.push(node);
  }
  if (opening === OPEN_ARRAY) yield* outlineArray(scanner, node);
  else yield* outlineObject(scanner, node, nodes);
  return node;
}
