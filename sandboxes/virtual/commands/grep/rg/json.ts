// The messages of `rg --json`. Times are reported as zero.
import { toBase64 } from "../../../../../src/core/bytes.ts";
import { encodeText } from "../../../process/text.ts";
import type { Display } from "../scan.ts";
import type { Haystack } from "./matcher.ts";
import type { RgContext } from "./options.ts";

const NO_TIME = { secs: 0, nanos: 0, human: "0.000000s" };

function data(text: string): { text: string } | { bytes: string } {
  return text.isWellFormed() ? { text } : { bytes: toBase64(encodeText(text)) };
}

function noCounts(): Record<string, number> {
  const names = "searches searches_with_match bytes_searched bytes_printed matched_lines matches";
  return Object.fromEntries(names.split(" ").map((name) => [name, 0]));
}

/** Prints one JSON message for each line, between those for the start and end of its file. */
export class JsonPrinter {
  readonly #ctx: RgContext;
  readonly #total = noCounts();
  #file = noCounts();

  constructor(ctx: RgContext) {
    this.#ctx = ctx;
  }

  display(name: string, haystack: Haystack): Display {
    const counts = this.#file = noCounts();
    const path = data(name);
    const inverts = this.#ctx.options.has("invert");
    return {
      gap: () => {
        if (counts.searches_with_match++ === 0) this.#send("begin", { path });
      },
      line: ({ text, isHit, number, offset, ended }) => {
        const lines = ended ? `${text}\n` : text;
        const size = (end: number): number => this.#ctx.sizeOf(lines.slice(0, end));
        const submatches = (isHit === inverts ? [] : haystack.spans(text)).map(({ start, end }) => (
          { match: data(lines.slice(start, end)), start: size(start), end: size(end) }
        ));
        counts.matched_lines += isHit ? text.split("\n").length : 0;
        counts.matches += isHit ? submatches.length : 0;
        const message = { path, lines: data(lines), line_number: number, absolute_offset: offset };
        this.#send(isHit ? "match" : "context", { ...message, submatches });
      },
    };
  }

  endFile(name: string, size: number): void {
    const hasMatch = Number(this.#file.searches_with_match > 0);
    const counts = {
      ...this.#file,
      searches: 1,
      searches_with_match: hasMatch,
      bytes_searched: size,
    };
    for (const [key, count] of Object.entries(counts)) this.#total[key] += count;
    const stats = { elapsed: NO_TIME, ...counts };
    if (hasMatch) this.#send("end", { path: data(name), binary_offset: null, stats });
  }

  finish(): void {
    this.#send("summary", { elapsed_total: NO_TIME, stats: { elapsed: NO_TIME, ...this.#total } });
  }

  #send(type: string, content: object): void {
    const line = `${JSON.stringify({ type, data: content })}\n`;
    this.#file.bytes_printed += this.#ctx.sizeOf(line);
    this.#ctx.due(5 * line.length);
    this.#ctx.print(line);
  }
}
