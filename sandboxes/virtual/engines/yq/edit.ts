// Changes a document's text so that it has a new value, and leaves alone all that is the same.
import { type Match, matchItems, matchKeys } from "./match.ts";
import { endOfLine, type Entry, mergedFrom, type Node } from "./parse.ts";
import { doubleQuoted, inline, singleQuoted } from "./scalars.ts";
import { isCollection, isSame, sizeOf, type Value } from "./values.ts";
import { columnOf, indented, type Writer } from "./write.ts";

const STEPS_PER_NODE = 150;

const pathTo = (path: string, key: string | number): string =>
  typeof key === "number" || !/^[a-z_]\w*$/i.test(key)
    ? `${path || "."}[${JSON.stringify(key)}]`
    : `${path}.${key}`;

/** The comments in text that holds no scalar. */
const commentsIn = (gap: string): string[] => gap.match(/(?<=^|\s)#.*/g) ?? [];

/** Edits one document. */
export class Editor {
  /** The paths whose values come from an anchor that has changed, though they have not. */
  readonly conflicts: string[] = [];
  /** What each anchor that is still there now stands for. */
  readonly #anchors = new Map<Node, Value>();

  constructor(readonly text: string, readonly writer: Writer) {}

  /** The text to put in place of a root's. */
  document(root: Node, value: Value): string {
    const edited = this.#edit(root, value, "", false);
    if (edited !== undefined) return edited;
    return (columnOf(this.text, root.start) > 0 ? "\n" : "") + this.writer.document(value);
  }

  /** Where a node's text ends. A block owns the comment on its last line. */
  endOf(node: Node): number {
    return node.style === "block" ? endOfLine(this.text, node.end) : node.end;
  }

  /** A node's new text, or nothing if the node cannot hold the value and has to be replaced. */
  #edit(node: Node, value: Value, path: string, isInFlow: boolean): string | undefined {
    const { text, writer } = this;
    writer.ctx.spend(STEPS_PER_NODE);
    const source = text.slice(node.start, this.endOf(node));
    if (node.anchor !== undefined) this.#anchors.set(node, value);
    if (node.target) {
      if (isSame(value, this.#anchors.get(node.target))) return source;
      if (!isSame(value, node.value)) return undefined;
      this.conflicts.push(path);
      return source;
    }
    if (!node.entries) {
      if (isSame(value, node.value)) return source;
      const keepsQuotes = typeof value === "string" && !node.tag?.startsWith("!!") &&
        (isInFlow || !value.includes("\n"));
      if (keepsQuotes && node.style === "single") return singleQuoted(value);
      return keepsQuotes && node.style === "double" ? doubleQuoted(value) : undefined;
    }
    if (!isCollection(value) || Array.isArray(value) !== Array.isArray(node.value)) {
      return undefined;
    }
    if (sizeOf(value) === 0 || node.entries.length === 0) {
      return isSame(value, node.value) ? source : undefined;
    }
    const matches = Array.isArray(value)
      ? matchItems(node.entries, value, writer)
      : this.#matchMapping(node, value, path);
    if (!matches?.length) return undefined;
    return node.style === "flow"
      ? this.#flow(node, matches, path)
      : this.#block(node, matches, path);
  }

  /** The value that a node has once the anchors before it have changed. */
  #current(node: Node): Value | undefined {
    if (node.target) return this.#anchors.get(node.target);
    return Array.isArray(node.value)
      ? node.entries!.map((entry) => this.#current(entry.node) ?? null)
      : node.value;
  }

  /** Leaves to `<<` the keys that it still gives their right values. */
  #matchMapping(node: Node, map: Map<string, Value>, path: string): Match[] | undefined {
    const entries = node.entries!;
    const merges = entries.filter(({ isMerge }) => isMerge);
    if (merges.length === 0) return matchKeys(entries, map, this.writer);
    const sources = merges.map((entry) => this.#current(entry.node) ?? null);
    const before = mergedFrom(merges.flatMap((entry) => entry.node.value))!;
    const inherited = mergedFrom(sources.flat());
    const own = new Map(
      entries.filter(({ isMerge }) => !isMerge).map((entry) => [entry.name!, entry]),
    );
    if (!inherited) this.conflicts.push(path);
    const wanted = new Map(map);
    for (const name of new Set([...before.keys(), ...inherited?.keys() ?? []])) {
      const [old, now, value] = [before.get(name), inherited?.get(name), map.get(name)];
      if (value === undefined && now !== undefined && old !== undefined) return undefined;
      if (own.has(name) && value !== undefined) continue;
      if (isSame(value, now)) wanted.delete(name);
      else if (inherited && isSame(value, old)) this.conflicts.push(pathTo(path, name));
    }
    // jq has an overriding key where `<<` first gave it, so the old keys keep the order of the text.
    const kept = entries.flatMap((entry): Match[] => {
      const value = entry.isMerge ? sources[merges.indexOf(entry)] : wanted.get(entry.name!);
      return value === undefined ? [] : [{ entry, name: entry.name, value }];
    });
    return [
      ...kept,
      ...[...wanted].filter(([name]) => !own.has(name)).map(([name, value]) => ({ name, value })),
    ];
  }

  /** An entry up to its value's anchor or tag, under its new name. */
  #opening({ entry, name }: Match, isInFlow: boolean): string {
    const { start, key, indicatorEnd = key?.end ?? start } = entry!;
    if (key?.anchor !== undefined) this.#anchors.set(key, key.value);
    if (name === entry!.name) return this.text.slice(start, indicatorEnd);
    return `${isInFlow ? inline(name!, true) : this.writer.key(name!)}:`;
  }

  /** The anchor and the tag that a node keeps when its value is replaced. */
  #properties({ anchor, tag, value: old }: Node, value: Value): string[] {
    const keepsTag = tag && !tag.startsWith("!!") && isCollection(old) === isCollection(value);
    return [...anchor === undefined ? [] : [`&${anchor}`], ...keepsTag ? [tag] : []];
  }

  #blockEntry(match: Match, column: number, path: string): string {
    const { text, writer } = this;
    const { entry, name, value } = match;
    if (!entry) return indented(writer.entry(name, value), column).join("\n").slice(column);
    const { node, key, indicatorEnd = node.start } = entry;
    const opening = this.#opening(match, false);
    const [gap, tail] = [
      text.slice(indicatorEnd, node.start),
      text.slice(this.endOf(node), endOfLine(text, node.end)),
    ];
    const edited = this.#edit(node, value, path, false);
    if (edited !== undefined) return opening + gap + edited + tail;

    const { head, lines } = writer.write(value);
    const properties = this.#properties(node, value).filter((one) =>
      !(one[0] === "!" && head[0] === "!")
    );
    const header = node.style === "block" && !node.entries
      ? text.slice(node.start, endOfLine(text, node.start))
      : "";
    const [first, ...others] = commentsIn(`${gap}\n${header}\n${tail}`);
    const comment = first === undefined ? "" : tail.includes(first) ? tail : ` ${first}`;
    const line = [opening, ...properties, head].join(" ").trimEnd() + comment;
    const body = indented(lines, column + (key ? writer.options.indent : 2));
    const all = line === "-" ? [`- ${lines[0]}`, ...body.slice(1)] : [line, ...body];
    return [...all, ...indented(others, column)].join("\n");
  }

  /** Comments above an entry move with it, and stay when it goes. */
  #block({ start, entries }: Node, matches: readonly Match[], path: string): string {
    const { text } = this;
    const column = columnOf(text, start);
    const newLine = `\n${" ".repeat(column)}`;
    const kept = new Set(matches.map(({ entry }) => entry));
    const leads = new Map<Entry | undefined, string>();
    let orphans = "";
    entries!.forEach((entry, i) => {
      const lead = i === 0
        ? newLine
        : text.slice(endOfLine(text, entries![i - 1].node.end), entry.start);
      if (kept.has(entry)) {
        leads.set(entry, orphans + lead);
        orphans = "";
      } else orphans += lead.trimEnd();
    });
    const parts = matches.map((match, i) =>
      (leads.get(match.entry) ?? newLine) +
      this.#blockEntry(match, column, pathTo(path, match.name ?? i))
    );
    return parts.join("").trimStart() + orphans;
  }

  #flowEntry(match: Match, path: string, sibling: Entry): string {
    const { text, writer } = this;
    const { entry, name, value } = match;
    const quotes = (node?: Node): boolean => node?.style === "double";
    const fresh = (): string =>
      typeof value === "string" && quotes(sibling.node) ? doubleQuoted(value) : writer.flow(value);
    if (!entry) {
      return name === undefined
        ? fresh()
        : `${quotes(sibling.key) ? doubleQuoted(name) : inline(name, true)}: ${fresh()}`;
    }
    const { node, key, indicatorEnd = key?.end ?? entry.start } = entry;
    const opening = this.#opening(match, true);
    const edited = this.#edit(node, value, path, true);
    if (edited !== undefined) return opening + text.slice(indicatorEnd, node.start) + edited;
    return [...key ? [opening.replace(/:?$/, ":")] : [], ...this.#properties(node, value), fresh()]
      .join(" ");
  }

  /** The comma after an entry, and the comment after that, move with it. */
  #flow({ start, end, entries: all }: Node, matches: readonly Match[], path: string): string {
    const { text } = this;
    const entries = all!;
    const opening = text.slice(start, entries[0].start);
    const trails = new Map<Entry | undefined, string>(
      entries.slice(0, -1).map((
        entry,
        i,
      ) => [entry, text.slice(entry.node.end, entries[i + 1].start)]),
    );
    const usual = `,${/\n[ \t]*$/.exec(trails.get(entries.at(-2)) ?? opening)?.[0] ?? " "}`;
    const body = matches.map((match, i) => {
      const trail = trails.get(match.entry) ?? usual;
      const comments = commentsIn(trail).map((comment) =>
        ` ${comment}${usual.slice(1).replace(/^ /, "\n ")}`
      ).join("");
      return this.#flowEntry(match, pathTo(path, match.name ?? i), entries.at(-1)!) +
        (i < matches.length - 1 ? trail : comments);
    }).join("");
    const edited = opening + body + text.slice(entries.at(-1)!.node.end, end);
    return opening || matches.length === 1 ? edited : `{${edited}}`;
  }
}
