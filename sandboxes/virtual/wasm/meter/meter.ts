import { Reader, Writer } from "../format/binary.ts";
import { constant, Op, unsigned, VOID } from "../format/instructions.ts";
import { Exported, METER, RESTARTABLE, TANK } from "./abi.ts";
import { CodeRewriter, type Layout, moved, STACK_POINTER } from "./code.ts";

/** What the meter cannot read from a module. */
export interface MeterOptions {
  /** The size of the C stack, which the module was linked with. */
  stackBytes: number;
  /** What the module calls `emscripten_resize_heap`, if it has shortened the name. */
  resizeHeap?: string;
  /**
   * Host functions to import and export again, so that they fit in the module's table: Workers
   * cannot compile such adapters later. Signatures are Emscripten's: the result, then the
   * parameters, with `v` for none, `i` for i32, `j` for i64 and `d` for f64.
   */
  callbacks?: Readonly<Record<string, string>>;
}

const Id = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  global: 6,
  export: 7,
  start: 8,
  element: 9,
  code: 10,
} as const;
const Kind = { function: 0, table: 1, memory: 2, global: 3 } as const;
const TYPES: Record<string, number[]> = { v: [], i: [0x7f], j: [0x7e], d: [0x7c] };
const HEADER_BYTES = 8;

/**
 * Rewrites a module that LLVM compiled so that the host can bound it. The result counts loop turns,
 * calls that may recurse, long straight code and copied bytes, and asks for fuel; it reports a C
 * stack that is about to run into other data; and it sees only as much of its memory as the host
 * lets it, and can be paused before that grows.
 */
export function meter(module: Uint8Array, options: MeterOptions): Uint8Array {
  const sections = new Map<number, Uint8Array>();
  for (const reader = new Reader(module.subarray(HEADER_BYTES)); !reader.done;) {
    sections.set(reader.byte(), reader.sized());
  }
  // Names and other notes would point at the wrong functions.
  sections.delete(Id.custom);
  const read = (id: number): Reader => new Reader(sections.get(id) ?? Uint8Array.of(0));
  const append = (id: number, items: ArrayLike<number>[]): void => {
    const reader = read(id);
    const section = new Writer().number(reader.number() + items.length).raw(reader.rest());
    for (const item of items) section.raw(item);
    sections.set(id, section.bytes);
  };

  const callbacks = Object.entries(options.callbacks ?? {});
  const imports = [
    ["refuel", "ii"],
    ["pause", "v"],
    ["overflow", "v"],
    ["expect", "iii"],
    ["restart", "i"],
    ["grow", "ii"],
    ...callbacks,
  ];
  const names = importedFunctions(read(Id.import));
  const imported = names.length;
  const [types, globals] = [read(Id.type).number(), read(Id.global).number()];
  const layout: Layout = {
    imported,
    shift: imports.length,
    refuel: imported + imports.length + read(Id.function).number(),
    resizeHeap: names.indexOf(options.resizeHeap ?? "emscripten_resize_heap"),
    restartable: new Set(RESTARTABLE.map((name) => names.indexOf(name))),
    pause: imported + 1,
    overflow: imported + 2,
    expect: imported + 3,
    restart: imported + 4,
    grow: imported + 5,
    fuel: globals,
    scratch: globals + 1,
    stackLimit: globals + 2,
    hiddenPages: globals + 3,
  };
  const stackLimit = initialStackPointer(read(Id.global)) - options.stackBytes;

  append(Id.type, imports.map(([, signature]) => functionType(signature)));
  append(
    Id.import,
    imports.map(([name], i) =>
      new Writer().name(METER).name(name).number(Kind.function).number(types + i).bytes
    ),
  );
  append(Id.function, [unsigned(types + 1)]);
  append(Id.global, [TANK, 0, stackLimit, 0].map((n) => [...TYPES.i, 1, ...constant(n), Op.end]));
  if (callbacks.length > 0) sections.set(Id.table, withoutMaximum(read(Id.table)));
  sections.set(Id.export, moveExports(read(Id.export), layout));
  append(Id.export, [
    exportEntry(Exported.version, Kind.global, layout.scratch),
    exportEntry(Exported.fuel, Kind.global, layout.fuel),
    exportEntry(Exported.stackPointer, Kind.global, STACK_POINTER),
    exportEntry(Exported.stackLimit, Kind.global, layout.stackLimit),
    exportEntry(Exported.hiddenPages, Kind.global, layout.hiddenPages),
    exportEntry(Exported.table, Kind.table, 0),
    ...callbacks.map(([name], i) => exportEntry(name, Kind.function, layout.grow + 1 + i)),
  ]);
  if (sections.has(Id.start)) {
    sections.set(Id.start, new Writer().number(moved(read(Id.start).number(), layout)).bytes);
  }
  if (sections.has(Id.element)) sections.set(Id.element, moveElements(read(Id.element), layout));
  const { code, hints } = rewriteCode(read(Id.code), layout);
  sections.set(Id.code, code);

  const out = new Writer().raw(module.subarray(0, HEADER_BYTES));
  for (const [id, section] of sections) {
    if (id === Id.code) out.number(Id.custom).sized(hints);
    out.number(id).sized(section);
  }
  return out.bytes;
}

function functionType([result, ...parameters]: string): Uint8Array {
  return new Writer().number(0x60).sized(parameters.flatMap((letter) => TYPES[letter]))
    .sized(TYPES[result]).bytes;
}

function exportEntry(name: string, kind: number, index: number): Uint8Array {
  return new Writer().name(name).number(kind).number(index).bytes;
}

function importedFunctions(reader: Reader): string[] {
  return reader.list(() => {
    const [from, name] = [reader.name(), reader.name()];
    const kind = reader.byte();
    if (kind === Kind.function) reader.number();
    else if (kind !== Kind.memory) {
      throw new Error(`Cannot meter a module that imports ${from}.${name}`);
    } else for (let bounds = 1 + (reader.byte() & 1); bounds > 0; bounds--) reader.number();
    return kind === Kind.function ? [name] : [];
  }).flat();
}

function initialStackPointer(globals: Reader): number {
  globals.number();
  // Its type, its mutability and the opcode of its constant.
  globals.at += 3;
  return globals.number();
}

function withoutMaximum(tables: Reader): Uint8Array {
  const [, type, , size] = [tables.number(), tables.byte(), tables.byte(), tables.number()];
  return new Writer().raw([1, type, 0]).number(size).bytes;
}

function moveExports(reader: Reader, layout: Layout): Uint8Array {
  const count = reader.number();
  const out = new Writer().number(count);
  while (!reader.done) {
    const [name, kind, index] = [reader.name(), reader.byte(), reader.number()];
    out.raw(exportEntry(name, kind, kind === Kind.function ? moved(index, layout) : index));
  }
  return out.bytes;
}

function moveElements(reader: Reader, layout: Layout): Uint8Array {
  const out = new Writer().number(reader.number());
  while (!reader.done) {
    if (reader.byte() !== 0 || reader.byte() !== Op.const) {
      throw new Error("Cannot meter a table that is not filled at a constant offset");
    }
    out.number(0).raw(constant(reader.number())).number(reader.byte());
    const functions = reader.list(() => reader.number());
    out.number(functions.length);
    for (const index of functions) out.number(moved(index, layout));
  }
  return out.bytes;
}

/** The hints mark each added branch as rare, which keeps its call out of the way of hot loops. */
function rewriteCode(reader: Reader, layout: Layout): { code: Uint8Array; hints: Uint8Array } {
  const count = reader.number();
  const rewriter = new CodeRewriter(layout);
  const code = new Writer().number(count + 1);
  const hints = new Writer().name("metadata.code.branch_hint").number(count);
  for (let index = layout.imported; !reader.done; index++) {
    const { bytes, branches } = rewriter.rewrite(reader.sized(), index);
    code.sized(bytes);
    hints.number(moved(index, layout)).number(branches.length);
    for (const offset of branches) hints.number(offset).number(1).number(0);
  }
  return { code: code.sized(refuelBody(layout)).bytes, hints: hints.bytes };
}

/** `if (refuel(fuel)) pause(); fuel = TANK;` After a throw, the tank stays empty. */
function refuelBody({ imported, pause, fuel }: Layout): number[] {
  return [
    [0], // No locals.
    [Op.globalGet, ...unsigned(fuel), Op.call, ...unsigned(imported)],
    [Op.if, VOID, Op.call, ...unsigned(pause), Op.end],
    [...constant(TANK), Op.globalSet, ...unsigned(fuel), Op.end],
  ].flat();
}
