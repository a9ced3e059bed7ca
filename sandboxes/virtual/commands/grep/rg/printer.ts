import type { Patterns } from "../patterns.ts";
import type { Display, Shown } from "../scan.ts";
import { expand, type Haystack, type Span } from "./matcher.ts";
import { labelOf, lineEndOf, type RgContext } from "./options.ts";

/** A record, or a match in it, as it will be printed. */
interface Row extends Shown {
  /** The offset of the first match in the record, in bytes, if that was asked for. */
  column: number | undefined;
  end: string;
}

/** Prints lines as ripgrep does when its output is no terminal. */
export class Printer {
  readonly #ctx: RgContext;
  readonly #patterns: Patterns;
  readonly #on: Record<"column" | "only" | "vimgrep" | "trim" | "offsets", boolean>;
  readonly #end: string;
  readonly #numbers: boolean;
  readonly #maxColumns: number;
  readonly #template: string | undefined;
  #hasShown = false;

  constructor(ctx: RgContext, patterns: Patterns) {
    const { options } = ctx;
    this.#ctx = ctx;
    this.#patterns = patterns;
    this.#on = {
      column: options.has("column") || options.has("vimgrep"),
      only: options.has("only"),
      vimgrep: options.has("vimgrep"),
      trim: options.has("trim"),
      offsets: options.has("offsets"),
    };
    this.#end = lineEndOf(ctx);
    const numbering = ctx.options.lastOf("numbers", "noNumbers");
    this.#numbers = numbering ? numbering === "numbers" : this.#on.column;
    this.#maxColumns = (options.get("maxColumns") ?? 0) ||
      Infinity;
    this.#template = options.get("replace");
  }

  /** The display for one file. Without a `name`, lines do not say where they are from. */
  display(name: string | undefined, haystack: Haystack, hasContext: boolean): Display {
    const ctx = this.#ctx;
    const { options } = ctx;
    const headed = ctx.options.lastOf("heading", "noHeading") === "heading" && !this.#on.vimgrep;
    const label = (mark: string): string => name === undefined ? "" : labelOf(ctx, name, mark);
    const prefixes = [label("-"), label(":")].map((prefix) => headed ? "" : prefix);
    const gap = hasContext && !options.has("noGap") ? (options.get("gap") ?? "--") + this.#end : "";
    let isFirst = true;
    return {
      gap: () => {
        if (this.#hasShown) ctx.print(isFirst && headed ? "\n" : gap);
        if (isFirst && headed) ctx.print(label("\n"));
        [this.#hasShown, isFirst] = [true, false];
      },
      line: (shown) => this.#record(prefixes[Number(shown.isHit)], shown, haystack),
    };
  }

  #record(prefix: string, shown: Shown, haystack: Haystack): void {
    const { column, only, vimgrep } = this.#on;
    const needsSpans = column || only || this.#template !== undefined;
    const [text, spans] = needsSpans && shown.isHit !== this.#ctx.options.has("invert")
      ? this.#replaced(shown.text, haystack.spans(shown.text))
      : [shown.text, []];
    const lead = (start: number): number =>
      this.#on.offsets || column ? this.#ctx.sizeOf(text.slice(0, start)) : 0;
    if (spans.length === 0 || !(only || vimgrep)) {
      const end = shown.ended ? "\n" : this.#end;
      return this.#print(prefix, { ...shown, text, column: spans[0] && lead(spans[0].start), end });
    }
    let [number, seen] = [shown.number, 0];
    for (const { start, end } of spans) {
      number += text.slice(seen, seen = start).split("\n").length - 1;
      const at = lead(start);
      this.#print(prefix, {
        ...shown,
        text: only ? text.slice(start, end).replace(/\n$/, "") : text,
        number,
        offset: shown.offset + at,
        column: at,
        end: only ? this.#end : "\n",
      });
    }
  }

  /** A record with `--replace` applied, and where its matches are then. */
  #replaced(text: string, spans: Span[]): [string, Span[]] {
    const template = this.#template;
    if (template === undefined) return [text, spans];
    const regex = this.#patterns.regexFor(text);
    let [result, copied] = ["", 0];
    const moved = spans.map(({ start, end, match }) => {
      const at = (result += text.slice(copied, start)).length;
      result += expand(template, regex, match);
      copied = end;
      return { start: at, end: result.length, match };
    });
    return [result + text.slice(copied), moved];
  }

  #print(prefix: string, { text, isHit, number, offset, column, end }: Row): void {
    const mark = isHit ? ":" : "-";
    const position = this.#on.column && column !== undefined ? column + 1 + mark : "";
    for (const line of text.includes("\n") ? text.split("\n") : [text]) {
      const head = (this.#numbers ? number++ + mark : "") + position +
        (this.#on.offsets ? offset + mark : "");
      this.#ctx.print(prefix + head + this.#fitted(line, isHit) + end);
      if (this.#on.offsets) offset += this.#ctx.sizeOf(line) + 1;
    }
  }

  #fitted(line: string, isHit: boolean): string {
    const text = this.#on.trim ? line.replace(/^[\t-\r ]+/, "") : line;
    const limit = this.#maxColumns;
    if (limit === Infinity || this.#ctx.sizeOf(text) < limit + Number(this.#on.only)) return text;
    if (!this.#ctx.options.has("preview")) {
      return `[Omitted long ${isHit ? "matching" : "context"} line]`;
    }
    const preview = [...text.slice(0, 2 * limit)].slice(0, limit).join("");
    return `${preview} [... omitted end of long line]`;
  }
}
