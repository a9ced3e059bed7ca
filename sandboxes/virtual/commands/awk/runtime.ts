import { CommandError, type Process } from "../../command/mod.ts";
import { Regex, RegexError } from "../../lib/regex/regex.ts";
import type { ZoneDatabase } from "../../lib/time/zones.ts";
import type { Budget } from "../../process/budget.ts";
import { asBytes, compareCodePoints } from "../../process/text.ts";
import { arrayOf, type AwkArray, isIndex, type Key, keyOf, scalarOf } from "./array.ts";
import { changeCase, Characters, lowerCase } from "./characters.ts";
import type { Routine } from "./functions.ts";
import { Memory } from "./memory.ts";
import { Random } from "./random.ts";
import { CurrentRecord } from "./record.ts";
import { Redirections } from "./redirections.ts";
import { DEFAULT_SETTINGS, type SettingName, Settings } from "./settings.ts";
import { type Formatter, parseFormat } from "./sprintf.ts";
import {
  type Cell,
  type Content,
  fromInput,
  nonFiniteText,
  toNumber,
  type Value,
} from "./values.ts";

const MAX_CACHED = 2000;
/** Work on a text longer than this is charged by its length. */
const LONG = 256;

/** What the command line and the environment settle before a program starts. */
export interface Mode {
  csv: boolean;
  inPlace: boolean;
  /** Whether each byte is a character, as in the C locale. */
  bytes: boolean;
  zones: ZoneDatabase | undefined;
}

/** A cell whose value lives elsewhere. */
export class Accessor implements Cell {
  constructor(readonly read: () => Value, readonly write: (value: Value) => void) {}

  get value(): Content {
    return this.read();
  }

  set value(content: Content) {
    this.write(scalarOf(content, "a special variable"));
  }
}

function cached<T>(cache: Map<string, T>, key: string, make: () => T): T {
  let found = cache.get(key);
  if (found === undefined) {
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(key, found = make());
  }
  return found;
}

/** The state of a running program, and the conversions that depend on it. */
export class Runtime {
  readonly budget: Budget;
  readonly memory: Memory;
  readonly characters: Characters;
  readonly random: Random = new Random();
  readonly settings: Settings;
  readonly record: CurrentRecord;
  readonly io: Redirections;
  /** The locals of the running function, and those of its callers. */
  frame: Cell[] = [];
  readonly callers: Cell[][] = [];
  readonly functions: Map<string, Routine> = new Map();
  /** The value of the last `return`. */
  returned: Value = undefined;
  readonly #globals = new Map<string, Cell>();
  readonly #regexes = [new Map<string, Regex>(), new Map<string, Regex>()];
  readonly #formats = new Map<string, Formatter>();

  constructor(readonly process: Process, readonly mode: Mode) {
    this.budget = process.budget;
    this.record = new CurrentRecord(this);
    this.characters = new Characters(process.budget);
    this.memory = new Memory(process, () => this.#cells());
    this.settings = new Settings(this, mode.csv);
    this.io = new Redirections(this);
    const { settings, record } = this;
    for (const name of Object.keys(DEFAULT_SETTINGS) as SettingName[]) {
      const cell = new Accessor(() => settings.values[name], (value) => settings.set(name, value));
      this.#globals.set(name, cell);
    }
    this.#globals.set(
      "NF",
      new Accessor(() => record.count, (value) => record.count = Math.trunc(toNumber(value))),
    );
    const first = { NR: 0, FNR: 0, RSTART: 0, RLENGTH: -1, ARGIND: 0, FILENAME: "", ERRNO: "" };
    for (const [name, value] of Object.entries(first)) this.global(name).value = value;
    for (const [name, value] of Object.entries(process.env)) {
      this.array("ENVIRON").set(keyOf(name), fromInput(this.imported(value)));
    }
  }

  global(name: string): Cell {
    if (this.functions.has(name)) {
      throw new CommandError(`function \`${name}' is used as a variable, or has a space before (`);
    }
    let cell = this.#globals.get(name);
    if (!cell) this.#globals.set(name, cell = { value: undefined });
    return cell;
  }

  array(name: string): AwkArray {
    return arrayOf(this.global(name), name, this.memory);
  }

  /** The text of an element of a global array, or "" when there is none. */
  lookUp(name: string, key: Key): string {
    return this.text(scalarOf(this.array(name).find(key)?.value, name));
  }

  /** ENVIRON as it is now, for the commands that we start. */
  environment(): Record<string, string> {
    const entries: [Key, string][] = [];
    this.array("ENVIRON").forEach((_, key) => entries.push([key, this.lookUp("ENVIRON", key)]));
    return Object.fromEntries(entries);
  }

  text(value: Value): string {
    if (typeof value === "string") return value;
    if (typeof value === "number") return this.numberText(value, this.settings.conversionFormat);
    return value === undefined ? "" : value.text;
  }

  numberText(number: number, format: string): string {
    if (Number.isSafeInteger(number)) return `${number}`;
    if (Number.isInteger(number)) return `${BigInt(number)}`;
    return Number.isFinite(number) ? this.formatter(format)([number]) : nonFiniteText(number);
  }

  key(value: Value): Key {
    if (typeof value === "number" && isIndex(value)) return value | 0;
    return keyOf(this.scanned(this.text(value)));
  }

  /** A text from the program's source or from outside, in the characters of the locale. */
  imported(text: string): string {
    return this.mode.bytes ? asBytes(text) : this.characters.admit(text);
  }

  /** Charges for one pass over a text. */
  scanned(text: string): string {
    if (text.length > LONG) this.budget.spend(text.length >> 2);
    return text;
  }

  /** A text as comparisons see it under IGNORECASE. */
  folded(text: string): string {
    return this.settings.ignoreCase ? changeCase(this.scanned(text), lowerCase) : text;
  }

  /** Texts of different lengths are not read, so asking whether a long one is empty is free. */
  equalTexts(a: string, b: string): boolean {
    return a.length === b.length && this.folded(this.scanned(a)) === this.folded(b);
  }

  equal(a: Value, b: Value): boolean {
    if (typeof a !== "string" && typeof b !== "string") return toNumber(a) === toNumber(b);
    return this.equalTexts(this.text(a), this.text(b));
  }

  /** Two texts as one. */
  join(left: string, right: string): string {
    const joined = this.memory.join(left, right);
    if (joined.length > LONG) this.characters.noteJoin(left, right, joined);
    return joined;
  }

  /** Negative, zero or positive, or NaN when a number is. */
  compare(a: Value, b: Value): number {
    if (typeof a !== "string" && typeof b !== "string") {
      const x = toNumber(a);
      const y = toNumber(b);
      return x === y ? 0 : x - y;
    }
    const [left, right] = [this.text(a), this.text(b)];
    if (left === "" || right === "") return left.length - right.length;
    return compareCodePoints(this.folded(this.scanned(left)), this.folded(this.scanned(right)));
  }

  formatter(format: string): Formatter {
    return this.#formats.get(format) ?? cached(this.#formats, format, () => {
      this.budget.spend(400 + format.length * 20);
      return parseFormat(this, format);
    });
  }

  /** A regex, with IGNORECASE as it is now. A bad one ends the program with `exitCode`. */
  regex(source: string, exitCode = 2): Regex {
    const { ignoreCase } = this.settings;
    return cached(this.#regexes[Number(ignoreCase)], this.scanned(source), () => {
      if (/\\d/i.test(source.replaceAll("\\\\", ""))) {
        this.process.stderr.write("awk: warning: \\d is not a regexp operator; use [0-9]\n");
      }
      try {
        return new Regex(this.imported(source), {
          syntax: "awk",
          ignoreCase,
          bytes: this.mode.bytes,
        }, this.process);
      } catch (error) {
        if (!(error instanceof RegexError)) throw error;
        throw new CommandError(`invalid regexp: ${error.message}: /${source}/`, exitCode);
      }
    });
  }

  *#cells(): Generator<Cell> {
    for (const cell of this.#globals.values()) if (!(cell instanceof Accessor)) yield cell;
    yield* this.frame;
    for (const frame of this.callers) yield* frame;
  }
}
