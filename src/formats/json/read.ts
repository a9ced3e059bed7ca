import type { Cells, Grid } from "../grid/cells.ts";
import { tableOf } from "../grid/table.ts";
import { FormatError } from "../io/errors.ts";
import { charge, type Meter, Reservation } from "../io/meter.ts";
import type { TextFile } from "../io/text.ts";
import type { ReadContext, Reader, Table } from "../table/types.ts";
import { listed, quoted } from "../table/wording.ts";
import { isArray, nextKey, type Node, outline, outlineArray, shapeOfItem } from "./outline.ts";
import { Keys, Records } from "./records.ts";
import { CLOSE_ARRAY, END, OPEN_ARRAY, OPEN_OBJECT, type Parse, Scanner } from "./scanner.ts";

/** What APIs call the array that they answer with. */
const USUAL_NAME = /^(?:data|rows|items|results?|records|values?|entries|hits|features)$/i;

/** A whole document: values on lines, one array after another, or an object with its contents. */
type Document =
  | { kind: "lines" | "arrays"; shape: Node["shape"] }
  | { kind: "object"; nodes: Node[] };

function* classify(scanner: Scanner, isLines: boolean): Parse<Document> {
  const first = yield* scanner.attempt(() => scanner.peek());
  const isAtEnd = () => scanner.attempt(() => scanner.peek() === END);
  if (first === OPEN_ARRAY) {
    const item = yield* scanner.attempt(() => (scanner.take(OPEN_ARRAY), scanner.peek()));
    const shape = shapeOfItem(item);
    if (shape !== "values" || item === CLOSE_ARRAY) return { kind: "arrays", shape };
    // An array of plain values is a column, unless more follow: then each is a row.
    const node: Node = { path: [], shape, count: 0 };
    yield* outlineArray(scanner, node);
    const isAlone = yield* isAtEnd();
    return isAlone ? { kind: "arrays", shape } : { kind: "lines", shape: "arrays" };
  }
  if (first === OPEN_OBJECT && !isLines) {
    const nodes: Node[] = [];
    yield* outline(scanner, [], nodes);
    if (yield* isAtEnd()) return { kind: "object", nodes };
  }
  return { kind: "lines", shape: "records" };
}

/** Moves to the value at a path that the outline found. */
function* descend(scanner: Scanner, path: readonly string[]): Parse {
  for (const [depth, wanted] of path.entries()) {
    yield* scanner.attempt(() => scanner.take(OPEN_OBJECT));
    for (let isFirst = true; (yield* nextKey(scanner, isFirst)) !== wanted; isFirst = false) {
      yield* outline(scanner, path.slice(0, depth + 1), []);
    }
  }
}

function gridOf(
  file: TextFile,
  meter: Meter,
  { shape, names }: Pick<Node, "shape" | "names">,
  parse: (records: Records, scanner: Scanner, memory: Meter) => Parse,
): Grid {
  const keys = shape === "arrays" ? undefined : new Keys(meter);
  async function* rows(): AsyncGenerator<Cells> {
    const scanner = new Scanner();
    const records = new Records(scanner, keys);
    const memory = new Reservation(meter);
    try {
      for await (const _ of scanner.run(parse(records, scanner, memory), file, meter)) {
        await charge(meter, records.cells.count);
        yield records.cells;
        records.cells.clear();
      }
      if (records.cells.rows > 0) yield records.cells;
    } finally {
      memory.release();
    }
  }
  return { rows, place: "record", names: keys?.names ?? names, isTidy: true };
}

const nameOf = ({ path }: Node) => path.join(".");

/** The array of records nearest to the top, or else the object itself. */
function chooseNode(nodes: readonly Node[]): number {
  const [root] = nodes;
  const isUsual = ({ path }: Node) => USUAL_NAME.test(path.at(-1) ?? "");
  const filled = nodes.filter(({ shape }) => shape === "records" || shape === "arrays");
  const arrays = filled.length > 0 ? filled : nodes.filter((n) => isUsual(n) && n.count === 0);
  const depth = Math.min(...arrays.map(({ path }) => path.length));
  const nearest = arrays.filter(({ path }) => path.length === depth);
  const best = nearest.some(isUsual) ? nearest.filter(isUsual) : nearest;
  if (best.length === 0 || (root.shape === "columns" && depth > 1)) return 0;
  if (best.length === 1) return nodes.indexOf(best[0]);
  if (root.shape === "keyed" && depth > 1) return 0;
  const names = best.map(nameOf);
  throw new FormatError(
    `it has several arrays: ${listed(names.map(quoted))}. Choose one, as in #${names[0]}`,
  );
}

/** `isLines` says that the file's name calls it JSON Lines, so that even one object is a row. */
export async function openJson(
  file: TextFile,
  isLines: boolean,
  context: ReadContext,
): Promise<Reader> {
  const { meter } = context;
  const document = await context.recall(isLines ? "lines" : "document", async () => {
    let found!: Document;
    const scanner = new Scanner();
    const parse = function* (): Parse {
      found = yield* classify(scanner, isLines);
    };
    for await (const _ of scanner.run(parse(), file, meter));
    return found;
  });

  if (document.kind !== "object") {
    const { kind } = document;
    const grid = gridOf(file, meter, document, function* (records, scanner) {
      if (kind === "lines") return yield* records.lines();
      do yield* records.items(); while (yield* scanner.attempt(() => scanner.peek() !== END));
    });
    const format = kind === "lines" ? "jsonl" : "json";
    return { format, parts: [{ name: "" }], read: () => tableOf(grid, context, format) };
  }

  const { nodes } = document;
  function read(part: number): Promise<Table> {
    const node = nodes[part];
    // pandas, and many APIs, list the names beside the rows.
    const sibling = [...node.path.slice(0, -1), "columns"].join(".");
    const names = nodes.find((other) => other.shape === "values" && nameOf(other) === sibling)
      ?.names;
    const grid = gridOf(file, meter, { ...node, names }, function* (records, scanner, memory) {
      yield* descend(scanner, node.path);
      yield* records.node(node, memory);
    });
    return tableOf(grid, context, `json ${part}`);
  }
  const isMinor = (node: Node) => !isArray(node) || node.shape === "values";
  return {
    format: "json",
    parts: nodes.map((node) => ({ name: nameOf(node), isHidden: isMinor(node) })),
    choose: () => chooseNode(nodes),
    read,
  };
}
