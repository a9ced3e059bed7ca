import { CommandError } from "../../../../process/process.ts";
import type { Token } from "./tokens.ts";

/** The keywords that cannot be a bare name. */
const RESERVED = new Set(
  ("add all alter and as autoincrement between case check collate commit constraint create " +
    "default deferrable delete distinct drop else escape except exists foreign from group having " +
    "in index insert intersect into is isnull join limit not nothing notnull null on or order " +
    "primary references returning select set table then to transaction union unique update using " +
    "values when where").split(" "),
);

/** For the syntax of other databases, by a word at or just before the fault. */
const ADVICE = new Map(Object.entries({
  "::": "write cast(x as real), or date(x)",
  ilike: "LIKE ignores case",
  qualify: "filter in an outer query",
  interval: "write date(x, '+1 month')",
  extract: "write year(x), month(x) or day(x)",
  within: "write percentile_cont(x, 0.5)",
  top: "use LIMIT",
  fetch: "use LIMIT",
  pivot: "write sum(x) filter (where ...) for each column",
  exclude: "name the columns",
  all: "name the columns",
  rollup: "add the total with UNION ALL",
  try_cast: "write to_number(x) or to_date(x)",
  date: "write a date as '2026-01-31'",
  timestamp: "write a time as '2026-01-31 12:00:00'",
}));

const MAX_DEPTH = 200;

/** The tokens of a query, and the place among them. */
export class Cursor {
  #at = 0;
  #depth = 0;

  constructor(private readonly sql: string, private readonly tokens: readonly Token[]) {}

  /** Where the last token that was taken ends. */
  get end(): number {
    return this.peek(-1).end;
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.max(0, Math.min(this.#at + ahead, this.tokens.length - 1))];
  }

  next(): Token {
    return this.tokens[this.#at++];
  }

  /** Passes these words or symbols, if all of them come next. */
  take(...keys: string[]): boolean {
    if (!keys.every((key, ahead) => this.peek(ahead).key === key)) return false;
    this.#at += keys.length;
    return true;
  }

  expect(key: string): void {
    if (!this.take(key)) this.fail();
  }

  /** SQLite takes a string for a name, too, where nothing else can stand. */
  get isAtName(): boolean {
    const { kind, key } = this.peek();
    return kind === "name" || kind === "string" || (kind === "word" && !RESERVED.has(key));
  }

  name(): string {
    return this.isAtName ? this.next().text : this.fail();
  }

  /** Items with commas between them. */
  list<T>(read: () => T): T[] {
    const items = [read()];
    while (this.take(",")) items.push(read());
    return items;
  }

  /** Reads what may hold more of its own kind. */
  nested<T>(read: () => T): T {
    if (++this.#depth > MAX_DEPTH) throw new CommandError("the query is nested too deeply");
    const result = read();
    this.#depth--;
    return result;
  }

  fail(): never {
    const { kind, key, start } = this.peek();
    if (kind === "end") throw new CommandError("syntax error: the query ends too soon");
    const advice = [0, -1, -2, -3].map((back) => ADVICE.get(this.peek(back).key)).find(Boolean);
    const remark = advice
      ? `. This is SQLite: ${advice}`
      : key === "."
      ? ". For a key of JSON, write x ->> 'key'"
      : RESERVED.has(key)
      ? '. If that is a name, put it in "double quotes"'
      : "";
    const [rest] = this.sql.slice(start, start + 40).split("\n");
    throw new CommandError(`syntax error at: ${rest}${remark}`);
  }
}
