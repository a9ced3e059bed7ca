// Reads SQLite's SELECT. What it lets pass, SQLite itself still checks.
import { CommandError } from "../../../../process/process.ts";
import { Cursor } from "./cursor.ts";
import { ExpressionParser } from "./expressions.ts";
import { foldName, type Token, tokenize } from "./tokens.ts";
import type { Expression, Item, Query, Select, Source, TableName } from "./tree.ts";

const JOIN_WORD = /^(?:natural|left|right|full|outer|inner|cross)$/;

export interface Parsed {
  sql: string;
  tokens: Token[];
  query: Query;
  /** The tables that are files. */
  files: TableName[];
}

const selectOf = (items: Item[], sources: Source[] = []): Select => ({
  items,
  sources,
  conditions: [],
  groupBy: [],
  windows: [],
});

const itemOf = (expression: Expression, alias?: string): Item => {
  const { start, end } = expression;
  return { kind: "expression", expression, alias, start, end };
};

class Parser extends ExpressionParser {
  /** The names that no WITH clause has been found to define. */
  files: TableName[] = [];

  query(): Query {
    const { cursor } = this;
    return cursor.nested(() => {
      const [{ start }, known] = [cursor.peek(), this.files.length];
      const hasCtes = cursor.take("with", "recursive") || cursor.take("with");
      const ctes = hasCtes ? cursor.list(() => this.#cte()) : [];
      const selects = this.#selects();
      while (
        ["union all", "union", "intersect", "except"].some((one) => cursor.take(...one.split(" ")))
      ) {
        selects.push(...this.#selects());
      }
      const orderBy = this.orderBy();
      const limits = cursor.take("limit") ? cursor.list(this.expression) : [];
      if (cursor.take("offset")) limits.push(this.expression());
      const names = new Set(ctes.map(({ name }) => foldName(name)));
      this.files.push(...this.files.splice(known).filter(({ name }) => !names.has(foldName(name))));
      return { ctes, selects, orderBy, limits, start, end: cursor.end };
    });
  }

  protected wholeTable(): Query {
    const table = this.#tableName();
    const { start, end } = table;
    const selects = [selectOf([{ kind: "star", start, end }], [{ table, alias: "" }])];
    return { ctes: [], selects, orderBy: [], limits: [], start, end };
  }

  #cte(): Query["ctes"][number] {
    const { cursor } = this;
    const name = cursor.name();
    const columns = cursor.peek().key === "(" ? this.#names() : undefined;
    cursor.expect("as");
    cursor.take("not");
    cursor.take("materialized");
    cursor.expect("(");
    const query = this.query();
    cursor.expect(")");
    return { name, columns, query };
  }

  #names(): string[] {
    const { cursor } = this;
    cursor.expect("(");
    const names = cursor.list(() => cursor.name());
    cursor.expect(")");
    return names;
  }

  #selects(): Select[] {
    const { cursor } = this;
    if (cursor.take("values")) {
      return cursor.list(() => {
        cursor.expect("(");
        return selectOf(this.restOfList().map((cell, index) => itemOf(cell, `column${index + 1}`)));
      });
    }
    cursor.expect("select");
    if (!cursor.take("distinct")) cursor.take("all");
    const select = selectOf(cursor.list(() => this.#item()));
    if (cursor.take("from")) this.#from(select);
    if (cursor.take("where")) select.conditions.push(this.expression());
    if (cursor.take("group", "by")) select.groupBy = cursor.list(this.expression);
    if (cursor.take("having")) select.having = this.expression();
    select.havingEnd = cursor.end;
    if (cursor.take("window")) {
      select.windows = cursor.list(() => (cursor.name(), cursor.expect("as"), this.window()))
        .flat();
    }
    return [select];
  }

  #item(): Item {
    const { cursor } = this;
    const { start } = cursor.peek();
    const table = cursor.peek(1).key === "." && cursor.peek(2).key === "*"
      ? cursor.name()
      : undefined;
    if (cursor.take("*") || cursor.take(".", "*")) {
      return { kind: "star", table, start, end: cursor.end };
    }
    return itemOf(this.expression(), this.#alias());
  }

  #alias(): string | undefined {
    const { cursor } = this;
    const { key } = cursor.peek();
    const startsClause = JOIN_WORD.test(key) || (key === "window" && cursor.peek(2).key === "as");
    return cursor.take("as") || (cursor.isAtName && !startsClause) ? cursor.name() : undefined;
  }

  #from(select: Select): void {
    const { cursor } = this;
    for (let words: string[] = [];;) {
      const first = select.sources.length;
      this.#source(select);
      const source = select.sources[first];
      source.isOuter = words.includes("right") || words.includes("full");
      if (words.includes("natural")) source.using = "natural";
      if (cursor.take("on")) select.conditions.push(this.expression());
      else if (cursor.take("using")) source.using = this.#names();
      for (words = []; JOIN_WORD.test(cursor.peek().key);) words.push(cursor.next().key);
      if (words.length > 0) cursor.expect("join");
      else if (!cursor.take("join") && !cursor.take(",")) return;
    }
  }

  #source(select: Select): void {
    const { cursor } = this;
    const { start } = cursor.peek();
    if (!cursor.take("(")) {
      return void select.sources.push({ table: this.#tableName(), alias: this.#alias() });
    }
    const first = select.sources.length;
    const query = this.isAtQuery ? this.query() : cursor.nested(() => this.#from(select));
    cursor.expect(")");
    if (query) select.sources.push({ table: { kind: "subquery", query, start, end: cursor.end } });
    const alias = this.#alias();
    if (select.sources.length === first + 1) select.sources[first].alias ??= alias;
  }

  #tableName(): TableName {
    const { cursor } = this;
    const { start, kind } = cursor.peek();
    const name = cursor.name();
    const args = cursor.take("(") ? this.restOfList() : undefined;
    if (kind === "word" && /^[./-]$/.test(cursor.peek().key)) throw notAFile(name);
    const table: TableName = {
      kind: "table",
      name,
      isQuoted: kind !== "word",
      args,
      start,
      end: cursor.end,
    };
    if (!args) this.files.push(table);
    return table;
  }
}

export function notAFile(name: string): CommandError {
  return new CommandError(
    `no such table: ${name}. A table is a path in quotes, as in FROM 'a.csv'`,
  );
}

export function parse(sql: string): Parsed {
  const tokens = tokenize(sql);
  const cursor = new Cursor(sql, tokens);
  const advice = "Use WITH for steps, and `table FILE | head` to see a file's columns";
  if (!/^(?:select|with|values)$/.test(cursor.peek().key)) {
    throw new CommandError(`the query must be a SELECT. ${advice}`);
  }
  const parser = new Parser(cursor);
  const query = parser.query();
  if (cursor.peek().kind !== "end") cursor.expect(";");
  while (cursor.take(";"));
  if (cursor.peek().kind !== "end") throw new CommandError(`only one query can run. ${advice}`);
  const bare = parser.files.find(({ isQuoted }) => !isQuoted);
  if (bare) throw notAFile(bare.name);
  return { sql, tokens, query, files: parser.files };
}
