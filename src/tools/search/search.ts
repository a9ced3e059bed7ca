import { fitting, noteOf } from "../file_tool.ts";
import type { GrepCount, GrepInput, GrepMatch, GrepOutput } from "../grep_types.ts";
import { filesOfPage, isLong, toCounts, toMatches } from "./matches.ts";
import { patternArguments } from "./pattern.ts";
import type { Ripgrep, Targets } from "./ripgrep.ts";

export const DEFAULT_HEAD_LIMIT = 250;

/** One call of Grep. It counts the matches first, and then fetches only the lines of its page. */
export class Search {
  readonly #offset: number;
  readonly #limit: number;

  constructor(
    private readonly input: GrepInput,
    private readonly ripgrep: Ripgrep,
    private readonly maxLength: number,
  ) {
    const negative = (["-A", "-B", "-C", "head_limit", "offset"] as const)
      .find((name) => (input[name] ?? 0) < 0);
    if (negative) throw new Error(`${negative} cannot be negative`);
    this.#offset = input.offset ?? 0;
    // Models pass 0 to mean "all". No page can hold more results than characters.
    this.#limit = Math.min((input.head_limit ?? DEFAULT_HEAD_LIMIT) || Infinity, maxLength);
  }

  /** `named` are files among the targets that a walk would take for binary. */
  async count(
    targets: Targets,
    isWanted: (path: string) => boolean,
    named: readonly string[],
  ): Promise<GrepCount[]> {
    const pattern = patternArguments(this.input);
    const count = (targets: Targets) => this.ripgrep.search(["--count", ...pattern], targets);
    const rows = (await count(targets)).filter(({ file }) => !named.includes(file))
      .concat(named.length > 0 ? await count({ paths: named }) : []);
    const counts = toCounts(rows, false).filter(({ file }) => isWanted(file));
    if (!this.input.multiline || counts.length === 0) return counts;
    // In multiline mode ripgrep has counted matches, where all else here is by the line.
    const paths = counts.map(({ file }) => file);
    return toCounts(await this.ripgrep.search(["--line-number", ...pattern], { paths }), true);
  }

  async answer(counts: GrepCount[]): Promise<GrepOutput> {
    const total = counts.reduce((sum, { count }) => sum + count, 0);
    if (this.input.output_mode === "content") {
      const matches = await this.#matches(counts);
      return { matches, total_matches: total, ...this.#position(matches.length, total) };
    }
    const wanted = counts.slice(this.#offset, this.#offset + this.#limit);
    const page = fitting(wanted, this.maxLength, ({ file }) => file.length + 8);
    const note = this.#position(page.length, counts.length);
    if (this.input.output_mode === "count") return { counts: page, total, ...note };
    return { files: page.map(({ file }) => file), count: counts.length, ...note };
  }

  async #matches(counts: GrepCount[]): Promise<GrepMatch[]> {
    const { input } = this;
    const { files, skip } = filesOfPage(counts, this.#offset, this.#limit);
    if (files.length === 0) return [];
    const [before, after] = [input["-B"] ?? input["-C"] ?? 0, input["-A"] ?? input["-C"] ?? 0];
    const args = ["--line-number", `--max-count=${skip + this.#limit}`, ...patternArguments(input)];
    const fetch = (...flags: string[]) =>
      this.ripgrep.search([...flags, ...args], { paths: files });
    const rows = await fetch("-B", `${before}`, "-A", `${after}`);
    // ripgrep leaves out the column of some lines, so these rows cannot take the others' place.
    const columns = rows.some(isLong) ? await fetch("--column") : [];
    const page: GrepMatch[] = [];
    let length = 0;
    for (const match of toMatches(rows, files, { before, after, skip, columns })) {
      if (input["-n"] === false) delete match.line_number;
      length += JSON.stringify(match).length -
        (match.file === page.at(-1)?.file ? match.file.length : 0);
      if (length > this.maxLength && page.length === 0 && before + after > 0) {
        throw new Error("The context of one match is too long. Ask for fewer lines, or use Read.");
      }
      if (page.length === this.#limit || (length > this.maxLength && page.length > 0)) break;
      page.push(match);
    }
    return page;
  }

  #position(shown: number, total: number): { note?: string } {
    const end = this.#offset + shown;
    if (shown === total) return {};
    if (shown === 0) return { note: `offset ${this.#offset} skips all ${total} results.` };
    const next = end < total && `Continue with offset ${end}.`;
    return noteOf(`Results ${this.#offset + 1}-${end} of ${total}.`, next);
  }
}
