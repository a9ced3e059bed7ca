// Writes values as YAML. jq has no comments, tags or spellings, so those are found again in the
// input: a value that is there keeps the text that it had.
import type { Context } from "../../command/mod.ts";
import { endOfLine, type Node, type Stream } from "./parse.ts";
import { inline, literalBlock } from "./scalars.ts";
import { Identities, isCollection, sizeOf, toJson, type Value } from "./values.ts";

/** How a value is written after a `key:` or a `-`. */
export interface Written {
  /** What stands on that line: a scalar, a tag, the header of a block, or nothing. */
  head: string;
  /** The lines below it, without their indentation. */
  lines: string[];
}

export interface WriterOptions {
  indent: number;
  /** What the user typed. A string in there is meant as a string, however the input spells it. */
  typed: string;
  /** Whether a mapping or a list may be copied from the input, with its comments and indentation. */
  copies: boolean;
  /** Whether to fail rather than lose a tag. */
  isStrict: boolean;
}

interface Place {
  text: string;
  node: Node;
}

const STEPS_PER_VALUE = 200;

export function indented(lines: readonly string[], columns: number): string[] {
  const spaces = " ".repeat(columns);
  return lines.map((line) => line && spaces + line);
}

export function columnOf(text: string, at: number): number {
  return at === 0 ? 0 : at - text.lastIndexOf("\n", at - 1) - 1;
}

/** A node's own text, unless that means something else in another place. */
function copyOf({ text, node }: Place): Written | undefined {
  const { start, end, style, tag } = node;
  if (node.hasLinks) return undefined;
  if (style === "block" && node.entries) {
    const margin = new RegExp(`^ {0,${columnOf(text, start)}}`);
    const lines = text.slice(start, endOfLine(text, end)).split("\n");
    return { head: tag ?? "", lines: lines.map((line) => line.replace(margin, "")) };
  }
  const source = text.slice(start, end);
  const isKept = tag || (style === "plain" && source);
  return isKept && !source.includes("\n")
    ? { head: `${tag ?? ""} ${source}`.trim(), lines: [] }
    : undefined;
}

export class Writer {
  readonly identities = new Identities();
  /** Where the input has each string and each collection, by its identity. */
  #places?: Map<number, Place[]>;
  readonly #copies = new Map<number, Written | undefined>();
  readonly #plainKeys = new Set<string>();

  constructor(
    readonly ctx: Context,
    readonly streams: readonly Stream[],
    readonly options: WriterOptions,
  ) {}

  /** A value as a document of its own. */
  document(value: Value): string {
    const { head, lines } = this.write(value);
    const body = isCollection(value) ? lines : indented(lines, this.options.indent);
    return (head ? [head, ...body] : body).join("\n");
  }

  write(value: Value): Written {
    this.ctx.spend(STEPS_PER_VALUE);
    const copy = this.#copy(value);
    if (copy) return copy;
    if (typeof value === "string") {
      const [head, ...lines] = literalBlock(value) ?? [inline(value)];
      return { head, lines };
    }
    if (!isCollection(value) || sizeOf(value) === 0) return { head: toJson(value), lines: [] };
    const lines = Array.isArray(value)
      ? value.flatMap((item) => this.entry(undefined, item))
      : [...value].flatMap(([name, inner]) => this.entry(name, inner));
    this.ctx.spend(lines.length * STEPS_PER_VALUE / 8);
    return { head: "", lines };
  }

  /** The lines of a key with its value or, without a name, of an item. */
  entry(name: string | undefined, value: Value): string[] {
    const { head, lines } = this.write(value);
    if (name !== undefined) {
      return [`${this.key(name)}: ${head}`.trimEnd(), ...indented(lines, this.options.indent)];
    }
    return head
      ? [`- ${head}`, ...indented(lines, 2)]
      : [`- ${lines[0]}`, ...indented(lines.slice(1), 2)];
  }

  key(name: string): string {
    this.#index();
    return this.#plainKeys.has(name) ? name : inline(name);
  }

  /** A value on one line, as it stands between brackets. */
  flow(value: Value): string {
    this.ctx.spend(STEPS_PER_VALUE);
    if (Array.isArray(value)) return `[${value.map((item) => this.flow(item)).join(", ")}]`;
    if (value instanceof Map) {
      return `{${
        [...value].map(([name, inner]) => `${inline(name, true)}: ${this.flow(inner)}`).join(", ")
      }}`;
    }
    const copy = this.#copy(value)?.head;
    if (copy && !/[,[\]{}:?]/.test(copy)) return copy;
    return typeof value === "string" ? inline(value, true) : toJson(value);
  }

  #copy(value: Value): Written | undefined {
    const isOwn = typeof value === "string"
      ? !this.#wasTyped(value)
      : isCollection(value) && this.options.copies;
    if (!isOwn) return undefined;
    const id = this.identities.of(value);
    if (!this.#copies.has(id)) {
      const places = this.#index().get(id) ?? [];
      const copies = places.map(copyOf);
      const isOne = new Set(copies.map((copy) => JSON.stringify(copy))).size === 1 && copies[0];
      const tag = places.find(({ node }) => node.tag && !node.tag.startsWith("!!"))?.node.tag;
      if (tag && !isOne && this.options.isStrict) {
        throw this.ctx.error(
          `a value with the tag ${tag} would move, and might lose it. Edit the text instead`,
        );
      }
      this.#copies.set(id, isOne || undefined);
    }
    return this.#copies.get(id);
  }

  #wasTyped(text: string): boolean {
    this.ctx.spend(this.options.typed.length >> 3);
    return this.options.typed.includes(JSON.stringify(text));
  }

  #index(): Map<number, Place[]> {
    if (this.#places) return this.#places;
    const places = this.#places = new Map<number, Place[]>();
    const visit = (text: string, node: Node): void => {
      this.ctx.spend(STEPS_PER_VALUE);
      if (node.entries || (typeof node.value === "string" && !node.target)) {
        const id = this.identities.of(node.value);
        if (!places.has(id)) places.set(id, []);
        places.get(id)!.push({ text, node });
      }
      for (const { key, name, node: inner } of node.entries ?? []) {
        if (name && key!.style === "plain" && !key!.tag && !name.includes("\n")) {
          this.#plainKeys.add(name);
        }
        visit(text, inner);
      }
    };
    for (const { text, roots } of this.streams) for (const root of roots) visit(text, root);
    return places;
  }
}
