// One line for each element that has children or attributes, under its path:
//   feed: entry ×100
//   feed/entry: @id, title, link ×0..2
import { type Description, fitList, quoted } from "./fit.ts";
import { MAX_LISTED } from "./outline.ts";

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
const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const SECTION_ENDS: Record<string, string> = { "<!--": "-->", "<![CDATA[": "]]>", "<?": "?>" };

class Scanner {
  readonly document = new Element();
  /** Namespace declarations, by their attribute's name. */
  readonly namespaces = new Map<string, string>();
  /** Whether the text has more names or levels than are kept, and was not read to its end. */
  isCut = false;
  readonly open: OpenElement[] = [{ element: this.document }];
  #names = 0;

  constructor(text: string) {
    const tags = /<!--|<!\[CDATA\[|<\?|<(\/?)([^\s<>!/]+)(?![^\s>/])/g;
    for (let match; !this.isCut && (match = tags.exec(text));) {
      const [start, slash, name] = match;
      const end = name
        ? endOfTag(text, tags.lastIndex)
        : text.indexOf(SECTION_ENDS[start], tags.lastIndex);
      if (end < 0) break;
      const rest = name ? text.slice(tags.lastIndex, end) : "";
      tags.lastIndex = end;
      if (name && !slash) this.#start(name, rest);
      if (slash || rest.endsWith("/")) this.#end();
    }
  }

  #start(name: string, attributes: string): void {
    const parent = this.open.at(-1)!;
    const element = parent.element.children.get(name) ?? new Element();
    if (element.count++ === 0) this.#names++;
    parent.element.children.set(name, element);
    (parent.children ??= new Map()).set(element, (parent.children.get(element) ?? 0) + 1);
    for (const [, key, double, single] of attributes.matchAll(ATTRIBUTE)) {
      const count = element.attributes.get(key) ?? 0;
      if (!/^xmlns(?::|$)/.test(key)) element.attributes.set(key, count + 1);
      else if (this.namespaces.has(key)) continue;
      else this.namespaces.set(key, double ?? single);
      if (count === 0) this.#names++;
    }
    this.isCut = this.open.push({ element }) > MAX_DEPTH || this.#names > MAX_NAMES;
  }

  #end(): void {
    if (this.open.length === 1) return;
    for (const [child, count] of this.open.pop()!.children ?? []) {
      child.parents++;
      child.fewest = Math.min(child.fewest, count);
      child.most = Math.max(child.most, count);
    }
  }
}

/** Where the `>` of a tag is, or -1. An attribute's value may hold one too. */
function endOfTag(text: string, at: number): number {
  for (; at < text.length && text[at] !== ">"; at++) {
    if (text[at] === '"' || text[at] === "'") at = text.indexOf(text[at], at + 1);
    if (at < 0) return -1;
  }
  return at < text.length ? at : -1;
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
export function describeXml(text: string, rootName: string): Description {
  const { document, namespaces, isCut, open } = new Scanner(text);
  const roots = [...document.children.values()].reduce((sum, { count }) => sum + count, 0);
  const heading = roots > 1
    ? `XML, ${roots} root elements (a parser needs one around them), first ${quoted(rootName)}`
    : `XML, root element ${quoted(rootName)}`;
  if (isCut) return () => heading;
  if (open.length > 1) return () => `${heading}. Not well formed: an element is left open`;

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
