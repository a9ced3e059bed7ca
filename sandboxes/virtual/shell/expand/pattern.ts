import type { PatternOptions } from "../../../../src/core/glob/parse.ts";
import { Pattern } from "../../../../src/core/glob/pattern.ts";
import { asBytes, normalText } from "../../process/text.ts";
import type { Shell } from "../state/shell.ts";
import { countsBytes } from "../state/values.ts";

/** A glob pattern that works on bytes in the C locale, or if it holds a part of a character. */
export class ShellPattern extends Pattern {
  readonly #inBytes: boolean;

  constructor(shell: Shell, source: string, options?: PatternOptions) {
    const inBytes = countsBytes(shell) || !source.isWellFormed();
    super(inBytes ? asBytes(source) : source, shell.budget, options);
    this.#inBytes = inBytes;
  }

  override matches(text: string): boolean {
    return super.matches(this.#inBytes ? asBytes(text) : text);
  }

  /** Changes a text by its offsets, which `change` gets in the units that this pattern counts. */
  edit(text: string, change: (text: string) => string): string {
    return this.#inBytes ? normalText(change(asBytes(text))) : change(text);
  }
}
