// The ways to cut a text into fields.
import type { CommandMemory } from "../../process/memory.ts";
import type { Regex } from "../../lib/regex/regex.ts";
import { fatal } from "./values.ts";

const FIELD_BYTES = 32;
const CHECK_EVERY = 1 << 16;

/** The fields of a text, as far as they have been found. */
export class Fields {
  text = "";
  /** Holds `count` fields, and after them whatever earlier texts left. */
  items: string[] = [];
  count = 0;
  /** Where the search goes on, or -1 when every field has been found. */
  position = -1;
  /** When present, takes the separator after each number of fields. */
  separators: string[] | undefined = undefined;

  constructor(readonly memory: CommandMemory) {}

  reset(text: string): void {
    this.text = text;
    this.count = 0;
    this.position = text === "" ? -1 : 0;
  }

  push(field: string): void {
    this.items[this.count++] = field;
    if (this.count % CHECK_EVERY === 0) this.memory.admit(this.count * FIELD_BYTES);
  }

  add(start: number, end: number): void {
    this.push(this.text.slice(start, end));
  }

  separate(start: number, end: number): void {
    if (this.separators) this.separators[this.count] = this.text.slice(start, end);
  }
}

/** Finds fields until there are at least `wanted`, or no more. */
export type Splitter = (fields: Fields, wanted: number) => void;

const isBlank = (code: number): boolean => code === 32 || code === 9 || code === 10;

/** The default: fields are what lies between runs of blanks. */
export const splitOnBlanks: Splitter = (fields, wanted) => {
  const { text } = fields;
  let at = fields.position;
  while (at >= 0 && fields.count < wanted) {
    const gap = at;
    while (at < text.length && isBlank(text.charCodeAt(at))) at++;
    if (at > gap) fields.separate(gap, at);
    const start = at;
    while (at < text.length && !isBlank(text.charCodeAt(at))) at++;
    if (at > start) fields.add(start, at);
    else at = -1;
  }
  fields.position = at;
};

export const splitCharacters: Splitter = (fields) => {
  for (const char of fields.text) fields.push(char);
  fields.position = -1;
};

export function splitOnText(separator: string): Splitter {
  return (fields, wanted) => {
    const { text } = fields;
    let at = fields.position;
    while (at >= 0 && fields.count < wanted) {
      const end = text.indexOf(separator, at);
      fields.add(at, end < 0 ? text.length : end);
      at = end < 0 ? -1 : end + separator.length;
      if (end >= 0) fields.separate(end, at);
    }
    fields.position = at;
  };
}

export function splitOnRegex(regex: Regex): Splitter {
  if (regex.isLiteral && regex.required) return splitOnText(regex.required);
  return (fields, wanted) => {
    const { text } = fields;
    let at = fields.position;
    while (at >= 0 && fields.count < wanted) {
      let match = regex.exec(text, at);
      while (match && match.start === match.end) match = regex.next(text, match);
      fields.add(at, match ? match.start : text.length);
      if (match) fields.separate(match.start, match.end);
      at = match ? match.end : -1;
    }
    fields.position = at;
  };
}

/** FPAT and `patsplit`: the fields are what the regex matches. */
export function splitByContent(regex: Regex): Splitter {
  return (fields) => {
    const { text } = fields;
    let end = 0;
    for (let match = regex.exec(text); match; match = regex.next(text, match)) {
      fields.separate(end, match.start);
      fields.add(match.start, end = match.end);
    }
    fields.separate(end, text.length);
    fields.position = -1;
  };
}

/** FIELDWIDTHS: each width is `N`, or `SKIP:N`, and the last may be `*`. */
export function splitByWidths(widths: string): Splitter {
  const columns = widths.split(/[ \t]+/).filter(Boolean).map((word) => {
    const found = /^(?:(\d+):)?(\d+|\*)$/.exec(word);
    if (!found) throw fatal(`invalid FIELDWIDTHS value, near \`${word}'`);
    return [Number(found[1] ?? 0), found[2] === "*" ? Infinity : Number(found[2])];
  });
  return (fields) => {
    const chars = Array.from(fields.text);
    let at = 0;
    for (const [skip, width] of columns) {
      if (at >= chars.length) break;
      fields.push(chars.slice(at + skip, at += skip + width).join(""));
    }
    fields.position = -1;
  };
}

/** Adds the quoted field that starts at `start`, and gives the place of the comma after it. */
function addQuoted(fields: Fields, start: number): number {
  const { text } = fields;
  let value = "";
  for (let at = start + 1;;) {
    const quote = text.indexOf('"', at);
    value += text.slice(at, quote < 0 ? text.length : quote);
    const next = quote < 0 ? undefined : text[quote + 1];
    if (next === undefined || next === ",") {
      fields.push(value);
      return next ? quote + 1 : -1;
    }
    value += '"';
    at = quote + (next === '"' ? 2 : 1);
  }
}

export const splitCsv: Splitter = (fields, wanted) => {
  const { text } = fields;
  let at = fields.position;
  while (at >= 0 && fields.count < wanted) {
    const isQuoted = text[at] === '"';
    const end = isQuoted ? addQuoted(fields, at) : text.indexOf(",", at);
    if (!isQuoted) fields.add(at, end < 0 ? text.length : end);
    at = end < 0 ? -1 : end + 1;
  }
  fields.position = at;
};
