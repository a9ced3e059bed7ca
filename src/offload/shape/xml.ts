// One line for each element that has children or attributes, under its path:
//   feed: entry ×100
//   feed/entry: @id, title, link ×0..2
import { Parser } from "saxen";
import { charge, type Meter } from "../../formats/io/meter.ts";
import type { TextFile } from "../../formats/io/text.ts";
import { quoted } from "../../formats/table/wording.ts";
import { type Description, fitList } from "./fit.ts";

/** All the elements at one path. */
class Element {
  count = 0;
  readonly attributes = new Map<string, number>();
  readonly children = new Map<string, Element>();
  /** How many parents have one, and the fewest and the most that those have. */
  parents = 0;
  fewest = Infinity;
  most = 0;
}

interface OpenElement {
  element: Element;
  children?: Map<Element, number>;
}

const MAX_NAMES = 5000;
const MAX_DEPTH = 1000;
/** More than any receipt can list. */
const MAX_LISTED = 200;
const STEPS_PER_CHARACTER = 15;

class Outline {
  readonly document = new Element();
  /** Namespace declarations, by their attribute's name. */
  readonly namespaces = new Map<string, string>();
  /** Whether the text has more names or levels than are kept, and was not read to its end. */
  isCut = false;
  /** Why the text is not well formed. */
  fault?: string;
  readonly open: OpenElement[] = [{ element: this.document }];
  #names = 0;

  async read(file: TextFile, meter: Meter): Promise<void> {
    const parser = new Parser();
    let sinceTag = 0;
    parser.on("error", ({ message }: Error) => void (this.fault ??= message));
    parser.on("openTag", (name: string, attributes: () => Record<string, string>) => {
      sinceTag = 0;
      if (!this.isCut) this.#start(name, attributes());
    });
    parser.on("closeTag", () => this.isCut || this.#end());
    for await (const text of file.strings()) {
      // saxen reads an unfinished text or comment anew with each piece.
      await charge(meter, STEPS_PER_CHARACTER * text.length + sinceTag / 8);
      sinceTag += text.length;
      parser.write(text);
      if (this.isCut || this.fault) return;
    }
    parser.end();
  }

  #start(name: string, attributes: Record<string, string>): void {
    const parent = this.open.at(-1)!;
    const element = parent.element.children.get(name) ?? new Element();
    if (element.count++ === 0) this.#names++;
    parent.element.children.set(name, element);
    (parent.children ??= new Map()).set(element, (parent.children.get(element) ?? 0) + 1);
    for (const [key, value] of Object.entries(attributes)) {
      const count = element.attributes.get(key) ?? 0;
      if (!/^xmlns(?::|$)/.test(key)) element.attributes.set(key, count + 1);
      else if (this.namespaces.has(key)) continue;
      else this.namespaces.set(key, value);
      if (count === 0) this.#names++;
    }
    this.isCut = this.open.push({ element }) > MAX_DEPTH || this.#names > MAX_NAMES;
  }

  #end(): void {
    for (const [child, count] of this.open.pop()!.children ?? []) {
      child.parents++;
      child.fewest = Math.min(child.fewest, count);
      child.most = Math.max(child.most, count);
    }
  }
}

function membersOf({ count, attributes, children }: Element): string[] {
  return [
    ...[...attributes].map(([name, seen]) => `@${name}${seen < count ? "?" : ""}`),
    ...[...children].map(([name, { parents, fewest, most }]) => {
      const least = parents < count ? 0 : fewest;
      if (most === 1) return least ? name : `${name}?`;
      return `${name} ×${least === most ? most : `${least}..${most}`}`;
    }),
  ];
}

/** Describes XML: its namespaces, and how often each element and attribute occurs in its parent. */
export async function describeXml(
  file: TextFile,
  rootName: string,
  meter: Meter,
): Promise<Description> {
  const outline = new Outline();
  await outline.read(file, meter);
  const { document, namespaces, isCut, fault } = outline;
  const roots = [...document.children.values()].reduce((sum, { count }) => sum + count, 0);
  const heading = roots > 1
    ? `XML, ${roots} root elements (a parser needs one around them), first ${quoted(rootName)}`
    : `XML, root element ${quoted(rootName)}`;
  if (isCut) return () => heading;
  if (fault) return () => `${heading}. Not well formed: ${fault}`;

  const paths: [string, string[]][] = [];
  // Breadth first, so that a cut drops the deepest paths.
  const queue = [...document.children];
  for (const [path, element] of queue) {
    const members = membersOf(element);
    if (members.length > 0) paths.push([`${path}: `, members]);
    for (const [name, child] of element.children) queue.push([`${path}/${name}`, child]);
  }
  const declared = [...namespaces].map(([name, uri]) => `${name}=${JSON.stringify(uri)}`);
  return (length) => {
    const top = [heading, fitList(declared, length / 3)].filter(Boolean).join("\n");
    const room = length - top.length - 1;
    const lines = paths.slice(0, MAX_LISTED)
      .map(([label, members]) => label + fitList(members, room / 2 - label.length));
    return [top, fitList(lines, room, { separator: "\n", total: paths.length })].filter(Boolean)
      .join("\n");
  };
}
