// Finds what a name stands for, by SQLite's rules.
import { foldName } from "../syntax/tokens.ts";
import type { ColumnName } from "../syntax/tree.ts";
import type { Folding } from "./folding.ts";
import type { Field, Type } from "./types.ts";

/** A table in a FROM clause. */
export interface Relation {
  alias?: string;
  /** Unknown for a recursive table within itself. */
  fields?: readonly Field[];
  /** The names that USING has merged into a table on its left. */
  merged: Set<string>;
  /** Is told of each field that the query reads. */
  use?(field: Field): void;
}

export const ANY: Type = { kind: "any" };

export function findField(fields: readonly Field[] = [], name: string): Field | undefined {
  const key = foldName(name);
  return fields.find((field) => field.name.length === key.length && foldName(field.name) === key);
}

/** What one SELECT can see, and what has been met in it so far. */
export class Scope {
  readonly relations: Relation[] = [];
  /** The items that have a name, which later clauses may use. */
  readonly aliases: Field[] = [];
  /** The types of the columns that an outer join has merged. */
  readonly merged: Field[] = [];
  /** The names of its aggregate functions. */
  readonly aggregates: string[] = [];
  /** How many of its own columns it has read, and how many windows and subqueries it has. */
  readonly counts = { columns: 0, others: 0 };
  /** Set if its rows are to be folded. */
  folding?: Folding;

  constructor(
    readonly outer?: Scope,
    /** The tables of WITH clauses, by their folded names. */
    readonly ctes: ReadonlyMap<string, Field[] | undefined> = outer?.ctes ?? new Map(),
  ) {}

  /** Rules out the folding of its rows, and of those around it. */
  keepRows(): void {
    if (this.folding) this.folding.isPossible = false;
    this.outer?.keepRows();
  }

  #named(table?: string): Relation[] {
    if (table === undefined) return this.relations;
    return this.relations.filter(({ alias }) => foldName(alias ?? "") === foldName(table));
  }

  /** Undefined for a name that nothing has. SQLite will say so. */
  find(column: ColumnName): Type | undefined {
    const { table, name } = column;
    const relations = this.#named(table);
    // All that have it are told, so that SQLite finds a name ambiguous when it is.
    const [field] = relations.flatMap((relation) => {
      const found = findField(relation.fields, name);
      if (found) relation.use?.(found);
      return found ?? [];
    });
    if (field) this.counts.columns++;
    if (field) return ((!table && findField(this.merged, name)) || field).type;
    const other = (table ? undefined : findField(this.aliases, name)?.type) ??
      this.outer?.find(column);
    return relations.some(({ fields }) => !fields) ? other && ANY : other;
  }

  /** The fields of `*` or `table.*`, if they are known. */
  all(table?: string): Field[] | undefined {
    const relations = this.#named(table);
    const fields = relations.flatMap(({ fields = [], merged, use }) => {
      fields.forEach((field) => use?.(field));
      if (table !== undefined) return fields;
      return fields.filter(({ name }) => !merged.has(foldName(name)))
        .map((field) => findField(this.merged, field.name) ?? field);
    });
    return relations.every((relation) => relation.fields) ? fields : undefined;
  }
}
