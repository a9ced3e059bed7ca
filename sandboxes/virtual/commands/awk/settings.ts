import type { Terminator } from "./reader.ts";
import type { Runtime } from "./runtime.ts";
import {
  splitByContent,
  splitByWidths,
  splitCharacters,
  splitCsv,
  splitOnBlanks,
  splitOnRegex,
  splitOnText,
  type Splitter,
} from "./splitters.ts";
import { fatal, isTrue, type Value } from "./values.ts";

/** The special variables that change how awk works, with their first values. */
export const DEFAULT_SETTINGS = {
  CONVFMT: "%.6g",
  FIELDWIDTHS: "",
  FPAT: "[^[:space:]]+",
  FS: " ",
  IGNORECASE: 0,
  OFMT: "%.6g",
  OFS: " ",
  ORS: "\n",
  RS: "\n",
  SUBSEP: "\x1c",
} as const;

export type SettingName = keyof typeof DEFAULT_SETTINGS;

const isOneCharacter = (text: string): boolean =>
  text.length === (text.codePointAt(0)! > 0xffff ? 2 : 1);

/** Those variables, and what follows from them. */
export class Settings {
  readonly values: Record<SettingName, Value> = { ...DEFAULT_SETTINGS };
  conversionFormat: string = DEFAULT_SETTINGS.CONVFMT;
  outputFormat: string = DEFAULT_SETTINGS.OFMT;
  outputSeparator: string = DEFAULT_SETTINGS.OFS;
  outputTerminator: string = DEFAULT_SETTINGS.ORS;
  subscriptSeparator: string = DEFAULT_SETTINGS.SUBSEP;
  ignoreCase = false;
  splitter: Splitter;
  terminator: Terminator;
  /** Whichever of the three was assigned last makes the fields. */
  #fieldsFrom: "FS" | "FPAT" | "FIELDWIDTHS" = "FS";
  readonly #runtime: Runtime;

  constructor(runtime: Runtime, readonly isCsv: boolean) {
    this.#runtime = runtime;
    this.splitter = isCsv ? splitCsv : splitOnBlanks;
    this.terminator = isCsv ? { kind: "csv" } : { kind: "text", text: "\n" };
  }

  set(name: SettingName, value: Value): void {
    const text = this.#runtime.text(value);
    if (name.endsWith("FMT") && /%[^a-zA-Z%]*[hlLjzt]?s/.test(text)) {
      throw fatal(`${name} needs a format for numbers, not "${text}"`);
    }
    this.values[name] = value;
    if (name === "CONVFMT") this.conversionFormat = text;
    else if (name === "OFMT") this.outputFormat = text;
    else if (name === "OFS") this.outputSeparator = text;
    else if (name === "ORS") this.outputTerminator = text;
    else if (name === "SUBSEP") this.subscriptSeparator = text;
    else {
      if (name === "IGNORECASE") this.ignoreCase = isTrue(value);
      else if (name !== "RS") this.#fieldsFrom = name;
      if (this.isCsv) return;
      this.terminator = this.#terminator();
      this.splitter = this.#recordSplitter();
    }
  }

  textOf(name: SettingName): string {
    return this.#runtime.text(this.values[name]);
  }

  /** The splitter for a value of FS, or for the third argument of `split`. */
  splitterFor(separator: string): Splitter {
    if (separator === " ") return splitOnBlanks;
    if (separator === "") return splitCharacters;
    if (isOneCharacter(separator)) return splitOnText(separator);
    return splitOnRegex(this.#runtime.regex(separator));
  }

  #terminator(): Terminator {
    const text = this.textOf("RS");
    if (text === "") return { kind: "paragraph", regex: this.#runtime.regex("\n\n+") };
    if (isOneCharacter(text)) return { kind: "text", text };
    return { kind: "regex", regex: this.#runtime.regex(text) };
  }

  #recordSplitter(): Splitter {
    const text = this.textOf(this.#fieldsFrom);
    if (this.#fieldsFrom === "FPAT") return splitByContent(this.#runtime.regex(text));
    if (this.#fieldsFrom === "FIELDWIDTHS") return splitByWidths(text);
    const alsoNewline = this.terminator.kind === "paragraph" && isOneCharacter(text) &&
      text !== " ";
    return this.splitterFor(alsoNewline ? `[\n${text.replace(/[-\\\]]/, "\\$&")}]` : text);
  }
}
