import { parseCount } from "../../shared/values.ts";
import type { Patterns } from "../patterns.ts";
import type { Display, Shown } from "../scan.ts";
import { expand, type Haystack, type Span } from "./matcher.ts";
import type { RgJob } from "./options.ts";

/** Prints lines as ripgrep does when its output is no terminal. */
export class Printer {
  readonly #job: RgJob;
  readonly #patterns: Patterns;
  readonly #on: Record<"column" | "only" | "vimgrep" | "trim" | "offsets" | "crlf", boolean>;
  readonly #numbers: boolean;
  readonly #maxColumns: number;
  readonly #template: string | undefined;
  #hasShown = false;

  constructor(job: RgJob, patterns: Patterns) {
    const { options } = job;
    this.#job = job;
    this.#patterns = patterns;
    this.#on = {
      column: options.has("column") || options.has("vimgrep"),
      only: options.has("only"),
      vimgrep: options.has("vimgrep"),
      trim: options.has("trim"),
      offsets: options.has("offsets"),
      crlf: options.has("crlf"),
    };
    const numbering = job.lastOf("numbers", "noNumbers");
    this.#numbers = numbering ? numbering === "numbers" : this.#on.column;
    this.#maxColumns = parseCount(options.get("maxColumns") ?? "0", "max columns", 0, 2) ||
      Infinity;
    this.#template = options.get("replace");
  }

  /** The display for one file. Without a `name`, lines do not say where they are from. */
  display(name: string | undefined, haystack: Haystack, hasContext: boolean): Display {
    const job = this.#job;
    const { options } = job;
    const headed = job.lastOf("heading", "noHeading") === "heading" && !this.#on.vimgrep;
    const label = (mark: string): string =>
      name === undefined ? "" : name + (options.has("nulAfterName") ? "\0" : mark);
    const prefixes = [label("-"), label(":")].map((prefix) => headed ? "" : prefix);
    const gap = hasContext && !options.has("noGap") ? (options.get("gap") ?? "--") + this.#end : "";
    let isFirst = true;
    return {
      gap: () => {
        if (this.#hasShown) job.print(isFirst && headed ? "\n" : gap);
        if (isFirst && headed) job.print(label("\n"));
        [this.#hasShown, isFirst] = [true, false];
      },
      line: (shown) => this.#record(prefixes[Number(shown.isHit)], shown, haystack),
    };
  }

  get #end(): string {
    return this.#on.crlf ? "\r\n" : "\n";
  }

  #record(prefix: string, shown: Shown, haystack: Haystack): void {
    const { column, only, vimgrep } = this.#on;
    const needsSpans = column || only || this.#template !== undefined;
    const [text, spans] = needsSpans && shown.isHit !== this.#job.options.has("invert")
      ? this.#replaced(shown.text, haystack.spans(shown.text))
      : [shown.text, []];
    if (spans.length === 0 || !(only || vimgrep)) {
      return this.#lines(
        prefix,
        { ...shown, text },
        spans[0]?.start,
        shown.ended ? "\n" : this.#end,
      );
    }
    let [number, seen] = [shown.number, 0];
    for (const { start, end } of spans) {
      number += text.slice(seen, seen = start).split("\n").length - 1;
      const lead = this.#on.offsets || column ? this.#job.sizeOf(text.slice(0, start)) : 0;
      const part = only ? text.slice(start, end).replace(/\n$/, "") : text;
      this.#lines(
        prefix,
        { ...shown, text: part, number, offset: shown.offset + lead },
        lead,
        only ? this.#end : "\n",
        true,
      );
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

  #lines(
    prefix: string,
    shown: Shown,
    start: number | undefined,
    end: string,
    inBytes = false,
  ): void {
    const mark = shown.isHit ? ":" : "-";
    const column = !this.#on.column || start === undefined
      ? ""
      : (inBytes ? start : this.#job.sizeOf(shown.text.slice(0, start))) + 1 + mark;
    let { number, offset } = shown;
    for (const line of shown.text.includes("\n") ? shown.text.split("\n") : [shown.text]) {
      const head = (this.#numbers ? number++ + mark : "") + column +
        (this.#on.offsets ? offset + mark : "");
      this.#job.print(prefix + head + this.#fitted(line, shown.isHit) + end);
      if (this.#on.offsets) offset += this.#job.sizeOf(line) + 1;
    }
  }

  #fitted(line: string, isHit: boolean): string {
    const text = this.#on.trim ? line.replace(/^[\t-\r ]+/, "") : line;
    const limit = this.#maxColumns;
    if (limit === Infinity || this.#job.sizeOf(text) < limit + Number(this.#on.only)) return text;
    if (!this.#job.options.has("preview")) {
      return `[Omitted long ${isHit ? "matching" : "context"} line]`;
    }
    return `${
      [...text.slice(0, 2 * limit)].slice(0, limit).join("")
    } [... omitted end of long line]`;
  }
}
