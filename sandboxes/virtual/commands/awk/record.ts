import type { Runtime } from "./runtime.ts";
import { Fields, splitOnBlanks, type Splitter } from "./splitters.ts";
import { fatal, fromInput, type Value } from "./values.ts";

const FIELD_BYTES = 32;

/** `$0` and its fields. Each is worked out from the other only when it is asked for. */
export class CurrentRecord {
  readonly #runtime: Runtime;
  readonly #fields: Fields;
  #splitter: Splitter = splitOnBlanks;
  /** The fields that were assigned, which keep their type, or undefined when none was. */
  #assigned: Value[] | undefined;
  /** Set when the fields have changed, to the OFS that is to join them. */
  #joiner: string | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#fields = new Fields(runtime.process.memory);
  }

  get text(): string {
    if (this.#joiner !== undefined) this.#rebuild(this.#joiner);
    return this.#fields.text;
  }

  set text(text: string) {
    this.#fields.reset(text);
    this.#splitter = this.#runtime.settings.splitter;
    this.#assigned = this.#joiner = undefined;
  }

  /** NF. */
  get count(): number {
    if (this.#fields.position >= 0) this.#splitter(this.#fields, Infinity);
    return this.#fields.count;
  }

  set count(count: number) {
    if (!(count >= 0)) throw fatal("NF set to negative value");
    const fields = this.#fields;
    this.extend(count);
    fields.count = count;
    if (this.#assigned && this.#assigned.length > count) this.#assigned.length = count + 1;
    this.#joiner = this.#runtime.settings.outputSeparator;
  }

  /** Adds empty fields up to `count`. In gawk even a `sub` that changes nothing does so. */
  extend(count: number): void {
    if (count <= this.count) return;
    const fields = this.#fields;
    this.#runtime.memory.admit(count * FIELD_BYTES / 2);
    this.#runtime.budget.spend(count - fields.count);
    while (fields.count < count) fields.items[fields.count++] = "";
  }

  /** The text of field `index`, a whole number. */
  field(index: number): string {
    const fields = this.#fields;
    if (index > fields.count) {
      if (fields.position >= 0) this.#splitter(fields, index);
      if (index > fields.count) return "";
    }
    if (index > 0) return fields.items[index - 1];
    if (index === 0) return this.text;
    throw fatal(`attempt to access field ${index}`);
  }

  /** What was assigned to a field, if anything was. */
  assigned(index: number): Value {
    // A record that was put together from its fields is a string, whatever it looks like.
    if (index === 0 && this.#joiner !== undefined) this.#rebuild(this.#joiner);
    return this.#assigned?.[index];
  }

  value(index: number): Value {
    return this.assigned(index) ?? fromInput(this.field(index));
  }

  assign(index: number, value: Value): void {
    const text = this.#runtime.text(value);
    if (index === 0) {
      this.#runtime.budget.spend(text.length);
      this.text = text;
      this.#assigned = [value];
      return;
    }
    if (!(index > 0)) throw fatal(`attempt to access field ${index}`);
    this.count = Math.max(this.count, index);
    this.#fields.items[index - 1] = text;
    (this.#assigned ??= [])[index] = value;
  }

  #rebuild(joiner: string): void {
    const { items, count } = this.#fields;
    const { memory, budget } = this.#runtime;
    let text = count > 0 ? items[0] : "";
    for (let at = 1; at < count; at++) text = memory.join(text, joiner + items[at]);
    budget.spend(count * 4);
    (this.#assigned ??= [])[0] = this.#fields.text = text;
    this.#joiner = undefined;
  }
}
