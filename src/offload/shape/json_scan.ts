// Reads JSON without building its values. `JSON.parse` would round long ids before we saw them,
// and would hold several times the text in memory.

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
}

const MAX_FIELDS = 200;
const MAX_SLOTS = 20_000;
const MAX_DEPTH = 1000;

// deno-lint-ignore no-control-regex -- JSON forbids these inside a string
const PLAIN_RUN = /[^"\\\x00-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const INTEGER = /-?(?:0|[1-9]\d*)/y;
const FRACTION = /(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const BOOLEAN = /true|false/y;
const NULL = /null/y;
const NUMERIC_STRING = /"-?\d{1,40}(?:\.\d{1,40})?"/y;
const DATE_STRING = /"\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.Z+-]{2,30})?"/y;
/** The start of a string that holds an object, or a list of them. */
const JSON_STRING = /"(?:\[(?:\\n| ){0,40})?\{(?:\\n| ){0,40}\\"/y;

class Invalid extends Error {}

class Scanner {
  at = 0;
  #slots = 0;

  constructor(readonly text: string) {}

  /** Skips white space, and gives the next character. */
  peek(): string | undefined {
    let code = this.text.charCodeAt(this.at);
    while (code === 32 || code === 10 || code === 13 || code === 9) {
      code = this.text.charCodeAt(++this.at);
    }
    return this.text[this.at];
  }

  #match(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  #take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  #expect(character: string): void {
    if (!this.#take(character)) throw new Invalid("a syntax error");
  }

  #skipString(): void {
    this.#expect('"');
    do this.#match(PLAIN_RUN); while (this.text[this.at] === "\\" && this.#match(ESCAPE));
    if (this.text[this.at] !== '"') throw new Invalid("a broken string");
    this.at++;
  }

  #scalar(): string {
    if (this.text[this.at] === '"') {
      if (this.#match(NUMERIC_STRING)) return "numeric string";
      if (this.#match(DATE_STRING)) return "date string";
      JSON_STRING.lastIndex = this.at;
      const holdsJson = JSON_STRING.test(this.text);
      this.#skipString();
      return holdsJson ? "JSON string" : "string";
    }
    const start = this.at;
    if (this.#match(INTEGER)) {
      const end = this.at;
      if (this.#match(FRACTION) && this.at > end) return "number";
      const isSafe = end - start < 16 || Number.isSafeInteger(Number(this.text.slice(start, end)));
      return isSafe ? "int" : "bigint";
    }
    if (this.#match(BOOLEAN)) return "boolean";
    if (this.#match(NULL)) return "null";
    throw new Invalid("a syntax error");
  }

  #field(slot: Slot): Slot {
    this.peek();
    const start = this.at;
    this.#skipString();
    const raw = this.text.slice(start + 1, this.at - 1);
    const key: string = raw.includes("\\") ? JSON.parse(`"${raw}"`) : raw;
    let field = slot.fields.get(key);
    if (field) return field;
    if (slot.fields.size >= MAX_FIELDS || this.#slots++ >= MAX_SLOTS) {
      return slot.overflow ??= new Slot();
    }
    slot.fields.set(key, field = new Slot());
    return field;
  }

  #object(slot: Slot, depth: number): void {
    let keys = 0;
    for (; !this.#take("}"); keys++) {
      if (keys > 0) this.#expect(",");
      const field = this.#field(slot);
      this.#expect(":");
      this.value(field, depth + 1);
    }
    slot.kinds.add("object");
    slot.objects++;
    slot.widest = Math.max(slot.widest, keys);
  }

  #array(slot: Slot, depth: number): void {
    let length = 0;
    for (; !this.#take("]"); length++) {
      if (length > 0) this.#expect(",");
      this.value(slot.items ??= new Slot(), depth + 1);
    }
    slot.kinds.add("array");
    slot.shortest = Math.min(slot.shortest, length);
    slot.longest = Math.max(slot.longest, length);
  }

  value(slot: Slot, depth = 0): void {
    if (depth > MAX_DEPTH) throw new Invalid(`nesting deeper than ${MAX_DEPTH} levels`);
    if (this.#take("{")) this.#object(slot, depth);
    else if (this.#take("[")) this.#array(slot, depth);
    else slot.kinds.add(this.#scalar());
    slot.count++;
  }
}

export interface JsonScan {
  /** Its `count` is the number of whole documents. */
  root: Slot;
  /** Whether some document spans several lines, or shares one. */
  isMultiline: boolean;
  /** Where the text stops being JSON. */
  fault?: { reason: string; at: number };
}

/** Scans one JSON document, or several in a row. */
export function scanJson(text: string): JsonScan {
  const scanner = new Scanner(text);
  const scan: JsonScan = { root: new Slot(), isMultiline: false };
  try {
    for (let lineEnd = -1; scanner.peek() !== undefined;) {
      if (!scan.isMultiline) {
        scan.isMultiline = scanner.at < lineEnd;
        lineEnd = text.indexOf("\n", scanner.at) + 1 || text.length;
      }
      scanner.value(scan.root);
      if (scanner.at > lineEnd) scan.isMultiline = true;
    }
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    const reason = scanner.at >= text.length ? "an early end" : error.message;
    scan.fault = { reason, at: scanner.at };
  }
  return scan;
}

/** Whether the text is exactly one JSON document. */
export function isJson(text: string): boolean {
  const { root, fault } = scanJson(text);
  return !fault && root.count === 1;
}
