// A column of a file, on its way into SQLite and back out.
import { type Column, Kind, type Places, type Vector } from "../../../../../src/formats/mod.ts";
import { isNumber } from "../../../../../src/formats/table/vector.ts";
import { quoted } from "../../../../../src/formats/table/wording.ts";
import type { TableContext } from "../../tables/options.ts";
import { quoteName } from "./syntax/tokens.ts";
import { decimalType, type Origin, type Type } from "./checks/types.ts";
import { BY_VALUE } from "./functions/numbers.ts";
import { sniff, type Traits } from "./traits.ts";

/** Past so many, a number like 1.50 among others like 1.5 comes out as 1.5 once it is sorted. */
const MAX_SPELLINGS = 50_000;
const ENTRY_BYTES = 100;
const ZERO = 0x30;

function typeOf({ type, mostly }: Column, { places, isLong, sample }: Traits): Type {
  if (isLong) return { kind: "long" };
  if (type === "decimal" && places) return decimalType(places);
  if (type === "decimal" || type === "float") return { kind: "float" };
  if (type === "integer" || type === "bigint") return { kind: "integer" };
  if (type === "date" || type === "datetime") {
    return { kind: "date", sample: sample ?? "2000-01-01" };
  }
  if (type === "boolean" || type === "time") return { kind: type };
  return { kind: "text", mostly, holdsJson: type === "json" };
}

export class FileColumn implements Origin {
  readonly name: string;
  readonly type: Type;
  /** How SQLite holds its cells. */
  readonly storage: "INTEGER" | "REAL" | "TEXT";
  /** Whether its cells have kinds of their own, although SQLite gets all of them as text. */
  readonly isMixed: boolean;
  /** The places that all its numbers are written to, if they are the same. */
  readonly fixedPlaces?: number;
  /** Whether its cells can reach the result, and so {@linkcode FileColumn.remember} must see them. */
  isShown = false;
  /** The cells that would come back as something else, such as `1.50` or the string `"940"`. */
  readonly #unusual = new Map<number | string, string>();
  #newest?: number;
  #comparison?: { numbers: string; shortest: number; padded: string };

  constructor(column: Column, traits: Traits, private readonly ctx: TableContext) {
    this.name = column.name;
    const isEmpty = traits.isEmpty === true;
    this.type = isEmpty
      ? { kind: "null" }
      : { ...typeOf(column, traits), origins: [this], isCopy: true };
    const { kind } = this.type;
    const isReal = kind === "decimal" || kind === "float";
    this.storage = isReal ? "REAL" : kind === "integer" || kind === "boolean" ? "INTEGER" : "TEXT";
    this.isMixed = column.type === "mixed" || column.type === "json";
    const { fewest, most }: Partial<Places> = traits.places ?? {};
    this.fixedPlaces = fewest === most ? most : undefined;
  }

  get declaration(): string {
    const collation = this.type.kind === "long" ? ` COLLATE ${BY_VALUE}` : "";
    return `${quoteName(this.name)} ${this.storage}${collation}`;
  }

  /** Notes what SQLite will not keep of a cell that it has just been given. */
  remember(vector: Vector, row: number): void {
    const unusual = this.#unusual;
    const kind = vector.kinds[row];
    if (this.isMixed) {
      const text = vector.text(row);
      if (kind !== Kind.Text) unusual.delete(text);
      else if (!unusual.has(text) && sniff(text) !== Kind.Text) {
        this.ctx.reserve(ENTRY_BYTES + 2 * text.length);
        unusual.set(text, text);
      }
    } else if (this.storage === "REAL" && this.fixedPlaces === undefined && isNumber(kind)) {
      const [value, text] = [vector.numbers[row], vector.text(row)];
      if (text === String(value)) return void unusual.delete(value);
      if (unusual.size >= MAX_SPELLINGS) unusual.delete(this.#newest!);
      else if (!unusual.has(value)) this.ctx.reserve(ENTRY_BYTES);
      unusual.set(this.#newest = value, text);
    }
  }

  /** How a value was last written, if that was unusual. */
  spellingOf(value: number | string): string | undefined {
    return this.#unusual.get(value);
  }

  compareWith(numbers: string): void {
    if (this.type.kind === "text") this.#comparison ??= { numbers, shortest: Infinity, padded: "" };
  }

  /** Looks at some cells, if it is compared with numbers. */
  watch({ kinds, bytes, starts, ends }: Vector, length: number): void {
    const comparison = this.#comparison;
    for (let row = 0; comparison && row < length; row++) {
      const [start, size] = [starts[row], ends[row] - starts[row]];
      if (kinds[row] !== Kind.Text || size === 0 || (bytes[start] - ZERO) >>> 0 > 9) continue;
      const isPadded = bytes[start] === ZERO && size > Math.max(1, comparison.padded.length);
      if (!isPadded && size >= comparison.shortest) continue;
      const text = String.fromCharCode(...bytes.subarray(start, start + Math.min(size, 30)));
      if (!/^\d+$/.test(text)) continue;
      comparison.shortest = Math.min(comparison.shortest, size);
      if (isPadded) comparison.padded = text;
    }
  }

  /** Codes of one width match one number each. Those like 7 and 007 both match 7. */
  report(): void {
    const { numbers, shortest = 0, padded = "" } = this.#comparison ?? {};
    if (padded === "") return;
    const message = `${quoted(this.name)} was compared with the numbers in ${numbers}, ` +
      `so ${quoted(padded)} equals ${BigInt(padded)}`;
    if (shortest >= padded.length) return this.ctx.notice(message);
    this.ctx.warn(
      `${message}, as any shorter spelling does. To tell them apart, cast the number as text`,
    );
  }
}
