// Gathers the form of JSON without building its values. `JSON.parse` would round long ids before we
// saw them, and would hold several times the text in memory.
import { toBytes } from "../../core/bytes.ts";
import { Mark } from "../../formats/grid/cells.ts";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  END,
  OPEN_ARRAY,
  OPEN_OBJECT,
  type Parse,
  Scanner,
} from "../../formats/json/scanner.ts";
import { FormatError, Kind } from "../../formats/mod.ts";
import { isoKind } from "../../formats/values/dates.ts";
import { isMissing, MAX_VALUE_LENGTH, parseLocal } from "../../formats/values/local.ts";
import { NumberLexer } from "../../formats/values/numbers.ts";

/** All that was seen at one path. */
export class Slot {
  /** How many values were seen here. */
  count = 0;
  readonly kinds = new Set<string>();
  objects = 0;
  /** The most keys in one object. */
  widest = 0;
  readonly fields = new Map<string, Slot>();
  /** The values of the keys past the first {@linkcode MAX_FIELDS}. */
  overflow?: Slot;
  items?: Slot;
  shortest = Infinity;
  longest = 0;
  /** The JSON that its strings hold. */
  inner?: Slot;
  /** Whether the table reader may make a number, a date or NULL of its first other string. */
  mayBeValue?: boolean;
}

/** An array or object that has not closed yet. */
interface Open {
  slot: Slot;
  isObject: boolean;
  length: number;
}

const MAX_FIELDS = 200;
const MAX_SLOTS = 20_000;
const MAX_DEPTH = 1000;
/** How many strings deep JSON is looked for. */
const MAX_LAYERS = 3;
const VALUES_PER_TURN = 2000;
const BACKTICK = 0x60;
const STARTS_AS_JSON = /^\s*(?:\{\s*"|\[\s*[-\d"[{])/;

const NUMBER_KINDS: Partial<Record<Kind, string>> = {
  [Kind.Integer]: "int",
  [Kind.BigInteger]: "bigint",
};
const lexer = new NumberLexer();

export class JsonScan {
  /** Whether some document spans several lines, or shares one. */
  isMultiline = false;
  /** Where the text stops being JSON. */
  fault?: { reason: string; line: number; offset: number };
  documents = 0;
  readonly #open: Open[] = [];
  /** A string that may hold JSON. It waits, since it can be too long to scan in one turn. */
  #pending?: { slot: Slot; text: string };
  #lastLine = 0;

  constructor(
    private readonly scanner: Scanner,
    readonly root = new Slot(),
    private readonly room = { slots: MAX_SLOTS },
    private readonly layer = 0,
  ) {}

  /** Scans documents to the end of the text or, if `isFenced`, of their code block. */
  *run(isFenced = false): Parse {
    const { scanner } = this;
    const turn = (): boolean => {
      for (let count = 0; count < VALUES_PER_TURN && !this.#pending; count++) {
        const next = this.#open.length === 0 ? scanner.peek() : undefined;
        if (next === END || (isFenced && next === BACKTICK)) return false;
        this.#step();
        scanner.commit();
      }
      return true;
    };
    try {
      while (yield* scanner.attempt(turn)) {
        if (this.#pending) yield* this.#scanPending();
        else yield "rows";
      }
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const reason = this.#open.length > MAX_DEPTH
        ? `nesting deeper than ${MAX_DEPTH} levels`
        : scanner.isAtEnd
        ? "an early end"
        : "a syntax error";
      this.fault = { reason, line: scanner.line, offset: scanner.offset };
    }
  }

  get isOneDocument(): boolean {
    return !this.fault && this.documents === 1;
  }

  *#scanPending(): Parse {
    const { slot, text } = this.#pending!;
    this.#pending = undefined;
    const scanner = Scanner.of(toBytes(text));
    const scan = new JsonScan(scanner, slot.inner ??= new Slot(), this.room, this.layer + 1);
    yield* scan.run();
    slot.kinds.add(scan.isOneDocument ? "JSON string" : "string");
  }

  /** Reads a value, or the start or end of one. It notes nothing until it has read all that. */
  #step(): void {
    const { scanner } = this;
    const [parent, line] = [this.#open.at(-1), scanner.line];
    if (parent && !scanner.nextItem(parent.isObject ? CLOSE_OBJECT : CLOSE_ARRAY, !parent.length)) {
      return this.#close(this.#open.pop()!);
    }
    const key = parent?.isObject ? (scanner.key(), scanner.text(Mark.String)) : undefined;
    const isObject = scanner.take(OPEN_OBJECT);
    const mark = isObject || scanner.take(OPEN_ARRAY) ? undefined : scanner.value();
    // Only reading a string checks its escapes.
    const text = mark === Mark.String && !scanner.isClean ? scanner.text(mark) : undefined;
    if (parent) parent.length++;
    else {
      this.isMultiline ||= line === this.#lastLine;
      this.#lastLine = line;
    }
    const slot = !parent ? this.root : this.#child(parent.slot, key);
    if (mark !== undefined) {
      const kind = mark === Mark.String ? this.#kindOfString(slot, text) : this.#kindOf(mark);
      return this.#count(slot, kind);
    }
    if (this.#open.push({ slot, isObject, length: 0 }) > MAX_DEPTH) scanner.fail();
  }

  #child(slot: Slot, key: string | undefined): Slot {
    if (key === undefined) return slot.items ??= new Slot();
    let field = slot.fields.get(key);
    if (field) return field;
    if (slot.fields.size >= MAX_FIELDS || this.room.slots-- <= 0) {
      return slot.overflow ??= new Slot();
    }
    slot.fields.set(key, field = new Slot());
    return field;
  }

  #close({ slot, isObject, length }: Open): void {
    if (isObject) {
      slot.objects++;
      slot.widest = Math.max(slot.widest, length);
    } else {
      slot.shortest = Math.min(slot.shortest, length);
      slot.longest = Math.max(slot.longest, length);
    }
    this.#count(slot, isObject ? "object" : "array");
  }

  #count(slot: Slot, kind: string | undefined): void {
    if (kind) slot.kinds.add(kind);
    slot.count++;
    if (this.#open.length > 0) return;
    this.documents++;
    this.isMultiline ||= this.scanner.line > this.#lastLine;
  }

  #kindOf(mark: Mark): string {
    if (mark !== Mark.Number) return mark === Mark.Boolean ? "boolean" : "null";
    const { start, end, window: { buffer: { bytes } } } = this.scanner;
    return NUMBER_KINDS[lexer.read(bytes, start, end)] ?? "number";
  }

  /** Undefined for a string that may hold JSON. `unescaped` is given if it has escapes. */
  #kindOfString(slot: Slot, unescaped?: string): string | undefined {
    const { scanner, scanner: { start, end, window: { buffer: { bytes } } } } = this;
    if (lexer.read(bytes, start, end) !== Kind.Null) return "numeric string";
    const moment = isoKind(bytes, start, end);
    if (moment === Kind.Date || moment === Kind.DateTime) return "date string";
    const text = unescaped ?? (bytes[start] === OPEN_ARRAY ? scanner.text(Mark.String) : "");
    if (this.layer < MAX_LAYERS && STARTS_AS_JSON.test(text)) {
      return void (this.#pending = { slot, text });
    }
    slot.mayBeValue ??= end - start < 3 * MAX_VALUE_LENGTH && mayBeValue(scanner.text(Mark.String));
    return "string";
  }
}

const mayBeValue = (text: string) => text === "" || isMissing(text) || Boolean(parseLocal(text));

/** Whether the text is exactly one JSON document. */
export function isJson(text: string): boolean {
  if (!/^\s*[-\d"[{tfn]/.test(text)) return false;
  const scan = new JsonScan(Scanner.of(toBytes(text)), new Slot(), { slots: 0 }, MAX_LAYERS);
  for (const _ of scan.run());
  return scan.isOneDocument;
}
