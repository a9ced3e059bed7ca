// Makes one table of the files that a glob matches. Their columns are matched by name.
import {
  type Batch,
  type Column,
  type ColumnType,
  type Format,
  Kind,
  type Note,
  type Table,
  type TableFile,
  Vector,
} from "../../../../src/formats/mod.ts";
import { listed, quoted } from "../../../../src/formats/table/wording.ts";

export interface Member extends Pick<Table, "columns" | "rowCount" | "notes" | "doubts"> {
  path: string;
  format: Format;
  open(): Promise<{ file: TableFile; table: Table }>;
}

/** Each type can hold those before it. */
const FAMILIES: Record<"number" | "date", ColumnType[]> = {
  number: ["integer", "bigint", "decimal", "float"],
  date: ["date", "datetime"],
};

const keyOf = ({ name }: Column) => name.toLowerCase();

/** One column for those of the same name that have any values. */
function merge(columns: readonly Column[]): Column {
  const [{ name }] = columns;
  const types = new Set(columns.map(({ type }) => type));
  const families = Object.entries(FAMILIES) as [Column["mostly"], ColumnType[]][];
  const [family, members = []] = families.find(([, all]) => all.some((one) => types.has(one))) ??
    [];
  if (types.size > 1 && ![...types].every((type) => members.includes(type))) {
    return {
      name,
      type: types.has("mixed") || !types.has("text") ? "mixed" : "text",
      mostly: family,
    };
  }
  const type = members.findLast((one) => types.has(one)) ?? columns[0].type;
  return { name, type, mostly: columns.find(({ mostly }) => mostly)?.mostly };
}

function asText(from: Vector, to: Vector, length: number): Vector {
  to.reset(length);
  for (let row = 0; row < length; row++) {
    if (from.kinds[row] !== Kind.Null) to.setText(row, Kind.Text, from.text(row));
  }
  return to;
}

/** `warn` hears of a column that is read although some files lack it, as after a change of name. */
export function stack(members: readonly Member[], warn: (message: string) => void): Table {
  const owners = members.flatMap((member) => member.columns.map((column) => ({ member, column })));
  const groups = [...Map.groupBy(owners, ({ column }) => keyOf(column)).values()];
  const columns = groups.map((group) => {
    const filled = group.filter(({ member, column }) => column.nulls !== member.rowCount);
    const merged = merge((filled.length > 0 ? filled : group).map(({ column }) => column));
    return { ...merged, name: group[0].column.name };
  });
  const indexes = new Map(columns.map((column, index) => [keyOf(column), index]));
  const gather = (notesOf: (member: Member) => readonly Note[]): Note[] =>
    members.flatMap((member) =>
      notesOf(member).map(({ text, column, ...rest }) => ({
        ...rest,
        text: `in ${member.path}, ${text}`,
        column: column === undefined ? undefined : indexes.get(keyOf(member.columns[column])),
      }))
    );
  const changes = groups.flatMap((group, column): Note[] => {
    const { type } = columns[column];
    const other = group.find((one) =>
      one.column.type !== type && one.column.nulls !== one.member.rowCount
    );
    if (!other || (type !== "text" && type !== "mixed")) return [];
    return [{
      column,
      text: `${type}, although it is ${other.column.type} in ${other.member.path}`,
    }];
  });
  // In JSON, a key that no record of a page has is nothing unusual.
  const strict = members.filter(({ format, rowCount }) => rowCount > 0 && !/^json/.test(format));
  const warned = new Set<number>();

  async function* scan(wanted: readonly number[] = [...columns.keys()]): AsyncGenerator<Batch> {
    const gaps = wanted.filter((index) => warned.size < warned.add(index).size).flatMap((index) => {
      const having = new Set(groups[index].map(({ member }) => member));
      const lacking = strict.filter((member) => !having.has(member)).map(({ path }) => path);
      return lacking.length > 0
        ? [`${quoted(columns[index].name)} (in ${listed(lacking, 2)})`]
        : [];
    });
    if (gaps.length > 0) warn(`some files lack a column, which is NULL for them: ${listed(gaps)}`);
    const spares = wanted.map(() => new Vector());
    for (const member of members) {
      const places = wanted.map((index) =>
        member.columns.map(keyOf).indexOf(keyOf(columns[index]))
      );
      const present = places.filter((place) => place >= 0);
      const { file, table } = await member.open();
      try {
        for await (const { length, vectors } of table.scan(present)) {
          let next = 0;
          const vectorOf = (place: number, at: number): Vector => {
            if (place < 0) return spares[at].reset(length);
            const isTurned = columns[wanted[at]].type === "text" &&
              member.columns[place].type !== "text";
            return isTurned ? asText(vectors[next++], spares[at], length) : vectors[next++];
          };
          yield { length, vectors: places.map(vectorOf) };
        }
      } finally {
        file.close();
      }
    }
  }

  return {
    columns,
    rowCount: members.reduce((sum, { rowCount }) => sum + rowCount, 0),
    notes: [...changes, ...gather(({ notes }) => notes)],
    doubts: gather(({ doubts }) => doubts),
    scan,
  };
}
