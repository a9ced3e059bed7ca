import { CommandError } from "../../../../process/process.ts";

/** A range of the query's text. */
export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  /** A `word` is a keyword or a bare name, and a `name` is one in quotes. */
  kind: "word" | "name" | "string" | "number" | "blob" | "symbol" | "end";
  /** Without any quotes. */
  text: string;
  /** A word or symbol in lower case, for comparing. Empty for all else. */
  key: string;
}

const TOKEN = new RegExp(
  [
    /(?<space>\s+|--[^\n]*|\/\*[^]*?(?:\*\/|$))/,
    /(?<blob>x'[^']*')/,
    /(?<string>'[^']*(?:''[^']*)*')/,
    /(?<name>"[^"]*(?:""[^"]*)*"|`[^`]*(?:``[^`]*)*`|\[[^\]]*\])/,
    /(?<number>0x[\da-f_]+|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?)/,
    /(?<word>[a-z_\x80-\uffff][\w$\x80-\uffff]*)/,
    /(?<symbol>->>|->|\|\||<<|>>|<=|>=|<>|==|!=|::|[^])/,
  ].map(({ source }) => source).join("|"),
  "gi",
);

function unquoted(text: string): string {
  return text[0] === "["
    ? text.slice(1, -1)
    : text.slice(1, -1).replaceAll(text[0] + text[0], text[0]);
}

export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: raw, index: start, groups } of sql.matchAll(TOKEN)) {
    const kind = Object.keys(groups!).find((name) => groups![name]) as Token["kind"] | "space";
    if (kind === "space") continue;
    if (kind === "symbol" && /['"`[]/.test(raw)) {
      throw new CommandError(
        `the quote in ${sql.slice(start, start + 30)} is never closed. Write ' as '' inside quotes`,
      );
    }
    // SQLite would take the [1] of tags[1] for an alias.
    if (/^\[(?:-?\d+|'.*')\]$/.test(raw) && /[\w)"]/.test(sql[start - 1] ?? "")) {
      throw new CommandError(
        `SQLite has no subscripts like ${raw}. For JSON, write x ->> 0 or x ->> 'key'`,
      );
    }
    const text = kind === "string" || kind === "name" ? unquoted(raw) : raw;
    const key = kind === "word" || kind === "symbol" ? raw.toLowerCase() : "";
    tokens.push({ kind, text, key, start, end: start + raw.length });
  }
  return [...tokens, { kind: "end", text: "", key: "", start: sql.length, end: sql.length }];
}

/** SQLite ignores the case of ASCII letters in names, and of no others. */
export const foldName = (name: string): string => name.replace(/[A-Z]/g, (c) => c.toLowerCase());

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;
