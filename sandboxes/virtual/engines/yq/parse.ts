// Builds, from js-yaml's events, a tree that knows where each of its nodes stands in the text.
import * as yaml from "js-yaml";
import type { Context } from "../../command/mod.ts";
import { eventsOf } from "./events.ts";
import { resolvePlain } from "./scalars.ts";
import { Literal, type Value } from "./values.ts";

export type Style = "plain" | "single" | "double" | "block" | "flow" | "alias";

/** A value in the text. `start` and `end` leave out its anchor, its tag and any comment after it. */
export interface Node {
  value: Value;
  style: Style;
  start: number;
  end: number;
  anchor?: string;
  /** As it is written, such as `!Ref`. */
  tag?: string;
  entries?: Entry[];
  /** What an alias stands for. */
  target?: Node;
  /** About how long it is as JSON, with every alias spelt out. */
  size: number;
  /** Whether there is an anchor or an alias inside it. */
  hasLinks?: boolean;
}

/** An item of a sequence, or a key of a mapping with its value. */
export interface Entry {
  start: number;
  key?: Node;
  name?: string;
  /** Whether the key is `<<`. */
  isMerge?: boolean;
  /** Where the `-` or the `:` ends. An item in brackets has neither. */
  indicatorEnd?: number;
  node: Node;
}

/** A file, and the root of each of its documents that is not empty. */
export interface Stream {
  name: string;
  text: string;
  roots: Node[];
}

/** Aliases may make a document this large, or else this many times as large as its file. */
const [FREE_EXPANSION, MAX_EXPANSION] = [8 << 20, 50];
/** What a node costs, as an event and in the tree, and what a character does. */
const [BYTES_PER_NODE, STEPS_PER_NODE, STEPS_PER_CHARACTER] = [300, 300, 12];
const SCALAR_STYLES: Style[] = ["plain", "single", "double", "block", "block"];
const BLANKS = /(?:\s+|(?<=^|\s)#.*)*/y;

/** Where the next thing that is neither a space nor a comment begins. */
export function skipBlanks(text: string, at: number): number {
  BLANKS.lastIndex = at;
  return at + BLANKS.exec(text)![0].length;
}

export function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

/** The keys that a mapping gets from its `<<`. Of several sources, the first one wins. */
export function mergedFrom(sources: Value): Map<string, Value> | undefined {
  const maps = [sources].flat(1) as Value[];
  if (!maps.every((map) => map instanceof Map)) return undefined;
  const merged = new Map<string, Value>();
  for (const map of maps) {
    for (const [key, value] of map) if (!merged.has(key)) merged.set(key, value);
  }
  return merged;
}

class Builder {
  readonly #anchors = new Map<string, Node>();
  readonly #events: yaml.Event[];
  #next = 0;
  /** The end of what has been placed. */
  #at = 0;

  constructor(readonly ctx: Context, readonly text: string) {
    this.#events = eventsOf(text);
  }

  *documents(): Generator<Node> {
    while (this.#next++ < this.#events.length) {
      this.#anchors.clear();
      const root = this.#node();
      this.#next++;
      if (root.end > root.start) yield root;
    }
  }

  #fail(at: number, message: string): never {
    return yaml.YAMLException.throwAt(this.text, at, message);
  }

  #node(): Node {
    const { text } = this;
    const event = this.#events[this.#next++] as Exclude<
      yaml.Event,
      yaml.DocumentEvent | yaml.PopEvent
    >;
    const anchor = event.anchorStart < 0
      ? undefined
      : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === yaml.EVENT_ID.ALIAS) {
      const target = this.#anchors.get(anchor!) ??
        this.#fail(
          event.anchorStart,
          `*${anchor} comes before the end of its anchor's value, or has no anchor`,
        );
      const { value, size } = target;
      return {
        value,
        size,
        target,
        style: "alias",
        start: event.anchorStart - 1,
        end: this.#at = event.anchorEnd,
      };
    }
    const tag = event.tagStart < 0 ? undefined : text.slice(event.tagStart, event.tagEnd);
    this.#at = Math.max(this.#at, event.anchorEnd, event.tagEnd);
    if (anchor) this.#anchors.delete(anchor);
    const node = event.type === yaml.EVENT_ID.SCALAR
      ? this.#scalar(event, tag)
      : this.#collection(event);
    this.#at = node.end;
    if (tag) node.tag = tag;
    if (anchor) this.#anchors.set(node.anchor = anchor, node);
    return node;
  }

  #scalar(event: yaml.ScalarEvent, tag: string | undefined): Node {
    const { text } = this;
    const style = SCALAR_STYLES[event.style - 1];
    const content = yaml.getScalarValue(text, event);
    const isResolved = tag
      ? /^!!(int|float|bool|null)$/.test(tag) ||
        (style === "plain" && /^!\w/.test(tag) && content !== "")
      : style === "plain";
    const value = isResolved ? resolvePlain(content) : content;
    let [start, end] = event.valueStart < 0
      ? [this.#at, this.#at]
      : [event.valueStart, event.valueEnd];
    if (style === "single" || style === "double") [start, end] = [start - 1, end + 1];
    if (style === "block") {
      // The event has only the lines below the header, and the blank ones after them.
      const headerEnd = start - (text[start - 1] === "\n" ? 1 : 0);
      const header = /[|>][-+\d]*(?=(\s+#.*)?\s*$)/.exec(
        text.slice(start = text.lastIndexOf("\n", headerEnd - 1) + 1, headerEnd),
      )!;
      start += header.index;
      const kept = header[0].includes("+")
        ? text.slice(headerEnd, end).replace(/\n$/, "")
        : text.slice(headerEnd, end).trimEnd();
      end = kept ? endOfLine(text, headerEnd + kept.length) : headerEnd;
    }
    return { value, style, start, end, size: content.length + 3 };
  }

  #collection({ type, start, style }: yaml.SequenceEvent | yaml.MappingEvent): Node {
    const { text } = this;
    const [isMapping, isFlow] = [
      type === yaml.EVENT_ID.MAPPING,
      style === yaml.COLLECTION_STYLE.FLOW,
    ];
    // In `[a: 1]` the mapping has no braces.
    const first = this.#events[this.#next];
    const hasBrackets = isFlow && text[start] === (isMapping ? "{" : "[") &&
      !("start" in first && first.start === start);
    const entries: Entry[] = [];
    this.#at = start + Number(hasBrackets);
    while (this.#events[this.#next].type !== yaml.EVENT_ID.POP) {
      if (entries.length > 0 && isFlow) this.#pass(",");
      const entryStart = this.#at = skipBlanks(text, this.#at);
      if (isMapping && /^\?\s/.test(text.slice(entryStart, entryStart + 2))) this.#at++;
      const key = isMapping ? this.#node() : undefined;
      const indicatorEnd = isMapping ? this.#pass(":") : isFlow ? undefined : this.#pass("-");
      entries.push({ start: entryStart, key, indicatorEnd, node: this.#node() });
    }
    this.#next++;
    if (hasBrackets) this.#pass(",");
    const end = hasBrackets ? this.#pass(isMapping ? "}" : "]")! : this.#at;
    const size = entries.reduce((sum, { key, node }) => sum + (key?.size ?? 0) + node.size, 2);
    if (size > Math.max(FREE_EXPANSION, MAX_EXPANSION * text.length)) {
      this.#fail(
        start,
        `aliases make this over ${MAX_EXPANSION} times as large as the file, as in an alias bomb`,
      );
    }
    const isLinked = (node?: Node) =>
      node?.anchor !== undefined || node?.target !== undefined || node?.hasLinks;
    const hasLinks = entries.some(({ key, node }) => isLinked(key) || isLinked(node));
    const value = isMapping ? this.#mapOf(entries) : entries.map(({ node }) => node.value);
    return { value, style: isFlow ? "flow" : "block", start, end, entries, size, hasLinks };
  }

  /** Goes past an indicator if it comes next, and tells where it ends. */
  #pass(indicator: string): number | undefined {
    const at = skipBlanks(this.text, this.#at);
    return this.text[at] === indicator ? this.#at = at + 1 : undefined;
  }

  #mapOf(entries: readonly Entry[]): Map<string, Value> {
    const map = new Map<string, Value>();
    const names = new Set<string>();
    for (const entry of entries) {
      const { value, style, start, end } = entry.key!;
      if (
        entry.key!.entries ||
        (style === "alias" && typeof value === "object" && !(value instanceof Literal))
      ) {
        this.#fail(
          start,
          "this key is a list or a mapping, which jq cannot hold. Put it in quotes",
        );
      }
      const name = typeof value === "string"
        ? value
        : style !== "alias"
        ? this.text.slice(start, end)
        : String((value as Literal).text ?? value);
      entry.isMerge = name === "<<" && style === "plain";
      if (entry.isMerge) {
        const merged = mergedFrom(entry.node.value) ??
          this.#fail(start, "<< takes a mapping, or a list of them");
        this.ctx.reserve(merged.size * BYTES_PER_NODE / 8);
        this.ctx.spend(merged.size * STEPS_PER_NODE / 8);
        for (const [key, inner] of merged) if (!map.has(key)) map.set(key, inner);
      } else {
        if (names.has(name)) {
          this.#fail(start, `the key ${JSON.stringify(name)} is there twice. Remove one`);
        }
        names.add(entry.name = name);
        map.set(name, entry.node.value);
      }
    }
    return map;
  }
}

/** Parses YAML, or JSON. The parser cannot pause, so its work and memory are paid for in advance. */
export async function parseStream(ctx: Context, name: string, text: string): Promise<Stream> {
  let nodes = 0;
  for (let i = 0; i < text.length; i++) if ("\n,:[".includes(text[i])) nodes++;
  ctx.reserve(2 * text.length + nodes * BYTES_PER_NODE);
  if (ctx.spend(text.length * STEPS_PER_CHARACTER + nodes * STEPS_PER_NODE)) await ctx.pause();
  try {
    return { name, text, roots: [...new Builder(ctx, text).documents()] };
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    throw ctx.error(`${name}: line ${(error.mark?.line ?? 0) + 1}: ${error.reason}`);
  }
}
