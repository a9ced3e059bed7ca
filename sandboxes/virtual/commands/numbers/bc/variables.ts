import { LimitError, type Limits } from "../../../limits.ts";
import { BcError, type Decimal, sizeOf, unitsAt, whole } from "./number.ts";

/** The elements of an array. A plain variable is one with a single element. */
export type Elements = Map<number, Decimal>;

const ZERO = whole(0);
const ELEMENT_BYTES = 120;
const FRAME_BYTES = 4000;
const MAX_INDEX = 16_777_215;
const RANGES: ReadonlyMap<string, [number, number]> = new Map([
  ["scale", [0, 2 ** 31 - 1]],
  ["ibase", [2, 36]],
  ["obase", [2, 2 ** 31 - 1]],
]);

const bytesOf = (value?: Decimal): number => value ? ELEMENT_BYTES + sizeOf(value) : 0;

/** A program's variables. A function's own hide those of its callers while it runs. */
export class Variables {
  readonly #limits: Limits;
  readonly #bound = new Map<string, Elements>();
  #bytes = 0;

  constructor(limits: Limits, scale: number) {
    this.#limits = limits;
    for (const [name, value] of Object.entries({ scale, ibase: 10, obase: 10 })) {
      this.set(name, 0, whole(value));
    }
  }

  /** The value of `scale`, `ibase` or `obase`. */
  setting(name: string): number {
    return Number(this.get(name, 0).units);
  }

  elements(name: string): Elements {
    let elements = this.#bound.get(name);
    if (!elements) this.#bound.set(name, elements = new Map());
    return elements;
  }

  get(name: string, index: number): Decimal {
    return this.elements(name).get(index) ?? ZERO;
  }

  set(name: string, index: number, value: Decimal): Decimal {
    if (index < 0 || index > MAX_INDEX) throw new BcError(`Array ${name} subscript out of bounds.`);
    const range = RANGES.get(name);
    if (range) value = whole(Math.min(Math.max(Number(unitsAt(value, 0)), range[0]), range[1]));
    const elements = this.elements(name);
    this.#charge(bytesOf(value) - bytesOf(elements.get(index)));
    elements.set(index, value);
    return value;
  }

  /** Gives names new elements, until the function that it returns is called. */
  bind(locals: [name: string, elements: Elements][]): () => void {
    const weigh = (): number => {
      const own = locals.filter(([name]) => name[0] !== "*").flatMap((
        [, elements],
      ) => [...elements.values()]);
      return own.reduce((sum, value) => sum + bytesOf(value), FRAME_BYTES);
    };
    this.#charge(weigh());
    const hidden = locals.map(([written, elements]) => {
      const name = written.replace("*", "");
      const outer = this.elements(name);
      this.#bound.set(name, elements);
      return [name, outer] as const;
    });
    return () => {
      for (const [name, outer] of hidden.reverse()) this.#bound.set(name, outer);
      this.#bytes -= weigh();
    };
  }

  #charge(bytes: number): void {
    if ((this.#bytes += bytes) > this.#limits.maxMemoryBytes) {
      throw new LimitError("maxMemoryBytes", this.#limits);
    }
  }
}
