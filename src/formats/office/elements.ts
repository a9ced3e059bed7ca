// The XML of Office files as trees, either whole or a paragraph at a time.
import { Reservation } from "../io/meter.ts";
import { type Attributes, streamXml, unescapeXml } from "../io/xml.ts";
import type { ZipArchive } from "../io/zip.ts";

const ELEMENT_BYTES = 200;
const STEPS_PER_ELEMENT = 150;

export class Element {
  readonly children: Element[] = [];
  /** Its own text, without that of its children. */
  text = "";

  /** `name` has no prefix. */
  constructor(
    readonly name: string,
    private readonly attributes: Attributes,
    readonly parent?: Element,
  ) {}

  /** An attribute, whatever its prefix. */
  get(name: string): string | undefined {
    const value = this.attributes[name];
    return value === undefined ? this.prefixed(name) : unescapeXml(value);
  }

  /** An attribute that has a prefix, as `r:id` has beside `id`. */
  prefixed(name: string): string | undefined {
    for (const key in this.attributes) {
      if (key.endsWith(name) && key.at(-name.length - 1) === ":") {
        return unescapeXml(this.attributes[key]!);
      }
    }
  }

  /** An attribute that is a whole number. */
  integer(name = "val"): number | undefined {
    const value = parseInt(this.get(name) ?? "");
    return Number.isSafeInteger(value) ? value : undefined;
  }

  /** An attribute that is true or false. */
  flag(name: string): boolean | undefined {
    const value = this.get(name);
    return value === undefined ? undefined : !["0", "false", "off"].includes(value);
  }

  /** The first element on this path. */
  child(name: string, ...rest: string[]): Element | undefined {
    const found = this.children.find((child) => child.name === name);
    return rest.reduce((element, next) => element?.child(next), found);
  }

  all(name: string): Element[] {
    return this.children.filter((child) => child.name === name);
  }

  /** The elements of these names at any depth, but not those inside them. */
  find(...names: string[]): Element[] {
    const found: Element[] = [];
    const visit = (element: Element): void => {
      for (const child of element.shown) {
        names.includes(child.name) ? found.push(child) : visit(child);
      }
    };
    visit(this);
    return found;
  }

  /** Its children, or of several ways to say the same, the first that can be read. */
  get shown(): readonly Element[] {
    if (this.name !== "AlternateContent") return this.children;
    const [choice, fallback] = [this.child("Choice"), this.child("Fallback")];
    const chosen = choice && (!fallback || choice.#isReadable) ? choice : fallback;
    return chosen?.children ?? [];
  }

  get #isReadable(): boolean {
    return /^(?:t|blip|chart|relIds)$/.test(this.name) || this.children.some((c) => c.#isReadable);
  }
}

/**
 * Gives the outermost elements of these names, each with all that is in it, and then forgets them.
 * Their parents have no other children. Without names, it gives the root.
 */
export async function* streamElements(
  archive: ZipArchive,
  path: string,
  names?: ReadonlySet<string>,
): AsyncGenerator<Element> {
  const { meter } = archive;
  const memory = new Reservation(meter);
  const ready: Element[] = [];
  let [current, unit]: (Element | undefined)[] = [];
  let [readyBytes, unitBytes] = [0, 0];
  const pieces = streamXml(archive, path, {
    open(name, attributes) {
      const element = new Element(name, attributes(), current);
      meter.spend(STEPS_PER_ELEMENT);
      if (unit) current!.children.push(element);
      else if (names?.has(name) ?? true) unit = element;
      if (unit) unitBytes += ELEMENT_BYTES;
      current = element;
    },
    text(text) {
      if (!unit) return;
      current!.text += text;
      unitBytes += 2 * text.length;
    },
    close() {
      if (current === unit) {
        ready.push(unit!);
        [unit, readyBytes, unitBytes] = [undefined, readyBytes + unitBytes, 0];
      }
      current = current?.parent;
    },
  });
  try {
    for await (const _ of pieces) {
      memory.resize(readyBytes + unitBytes);
      yield* ready.splice(0);
      readyBytes = 0;
    }
  } finally {
    memory.release();
  }
}

/** Lends the whole tree of a part to `use`. What is to be kept of it must be reserved anew. */
export async function withTree<T>(
  archive: ZipArchive,
  path: string,
  use: (root: Element) => T | Promise<T>,
): Promise<T> {
  const results: T[] = [];
  // Only the end of the stream checks the checksum.
  for await (const root of streamElements(archive, path)) results.push(await use(root));
  return results.length > 0 ? results[0] : use(new Element("", {}));
}
