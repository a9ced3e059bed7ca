import type { PdfReader } from "./document/types.ts";
import { FormatError, named } from "./io/errors.ts";
import { type Meter, Reservation } from "./io/meter.ts";
import type { Source } from "./io/source.ts";
import { type Memo, recallFrom } from "./table/memo.ts";
import { openReader } from "./table_readers.ts";
import type { Batch, Format, Note, Part, Reader, ReadOptions, Table } from "./table/types.ts";
import { listed, quoted } from "./table/wording.ts";

export interface OpenOptions extends ReadOptions {
  /** For messages, and for its extension. */
  name: string;
  meter: Meter;
  /** Kept with the file for as long as it is unchanged, it spares later readings a pass. */
  memo?: Memo;
  readPdf?: PdfReader;
}

/** A file with one table or several. */
export interface TableFile {
  /** What the content is, whatever the name says. A document is read as Markdown. */
  format: Format;
  isGzipped: boolean;
  /** False for text that is likelier prose, code or a log than a delimited table. */
  isPlausible: boolean;
  /** What text of a document is missing, and with it perhaps rows. */
  gaps: readonly string[];
  parts: readonly Part[];
  /**
   * Describes a part, for which it reads all of it. `part` is a name or a number from 1. Without
   * it, this takes the first part that is a table, and notes the others.
   */
  read(part?: string | number): Promise<Table>;
  /** Gives back the memory of the file and its tables. */
  close(): void;
}

/** Says what a note is about. */
export function describeNote({ columns }: Pick<Table, "columns">, { text, column }: Note): string {
  return column === undefined ? text : `column ${quoted(columns[column].name)}: ${text}`;
}

function checkOptions(options: ReadOptions): void {
  const { delimiter, header, firstLine, lastLine, dates, decimal } = options;
  const check = <T>(value: T | undefined, isValid: (value: T) => boolean, message: string) => {
    if (value !== undefined && !isValid(value)) throw new FormatError(message);
  };
  const isLine = (line: number) => Number.isInteger(line) && line >= 0;
  const isDelimiter = (text: string) => text.length === 1 && text < "\x80" && !/["\r\n]/.test(text);
  check(delimiter, isDelimiter, "--delimiter takes one ASCII character");
  check(header, isLine, "--header takes the number of a line, or 0");
  check(firstLine, isLine, "--first-line takes the number of a line");
  check(lastLine, isLine, "--last-line takes the number of a line");
  check(dates, (order) => order === "dmy" || order === "mdy", "--dates takes dmy or mdy");
  check(decimal, (mark) => mark === "." || mark === ",", "--decimal takes . or ,");
}

/** How a user can ask for each part that is not hidden, and is not the one at `except`. */
function labelsOf(parts: readonly Part[], except?: number): string[] {
  const byName = Map.groupBy(parts, ({ name }) => name);
  return parts.flatMap((part, index) => {
    if (part.isHidden || index === except) return [];
    const isUnique = part.name !== "" && byName.get(part.name)![0] === part;
    return [isUnique ? quoted(`#${part.name}`) : `#${index + 1}`];
  });
}

/** A name wins over a number, since a sheet may be called 2026, or 2. */
function findPart(parts: readonly Part[], wanted: string | number): number {
  const loose = (name: string) => name.normalize().trim().toLowerCase();
  const index = typeof wanted === "number" ? wanted - 1 : [
    parts.findIndex(({ name }) => name === wanted),
    parts.findIndex(({ name }) => loose(name) === loose(wanted)),
    /^\d+$/.test(wanted) ? Number(wanted) - 1 : -1,
  ].find((found) => found >= 0) ?? -1;
  if (parts[index]) return index;
  const labels = labelsOf(parts);
  const others = parts.length > 1 || parts[0].name ? `It has ${listed(labels, 20)}` : "";
  throw new FormatError(
    `there is no ${quoted(`#${wanted}`)}. ${labels.length > 0 && others || "It is a single table"}`,
  );
}

async function readPart(reader: Reader, wanted?: string | number): Promise<Table> {
  const { parts } = reader;
  const choose = () => parts.length > 1 ? reader.choose!() : 0;
  const index = wanted === undefined ? await choose() : findPart(parts, wanted);
  const table = await reader.read(index);
  const { name } = parts[index];
  const others = wanted === undefined ? labelsOf(parts, index) : [];
  const isInside = wanted === undefined && reader.format === "json" && name !== "";
  const own = name ? quoted(`#${name}`) : `#${index + 1}`;
  const text = `read only ${own}${others.length > 0 ? `, not ${listed(others)}` : ""}`;
  const notes = others.length > 0 || isInside ? [{ text }, ...table.notes] : table.notes;
  return { ...table, name, notes };
}

/**
 * Opens a file of any format.
 * @throws {FormatError} Here and from the file's tables, with the file's name. What the source or
 * the meter throws passes unchanged.
 */
export async function openTables(source: Source, given: OpenOptions): Promise<TableFile> {
  const { name, meter, memo, readPdf, ...options } = given;
  checkOptions(options);
  const memory = new Reservation(meter);

  function fail(error: unknown): never {
    throw named(error, name);
  }

  function guarded(table: Table): Table {
    async function* scan(columns?: readonly number[]): AsyncGenerator<Batch> {
      try {
        const doubt = table.doubts.find(({ column }) =>
          column === undefined || (columns?.includes(column) ?? true)
        );
        if (doubt) throw new FormatError(describeNote(table, doubt));
        yield* table.scan(columns);
      } catch (error) {
        fail(error);
      }
    }
    return { ...table, scan };
  }

  const context = { meter: memory, options, recall: recallFrom(memo, source.size, options) };
  const { reader, isGzipped, isPlausible, gaps = [] } = await openReader(
    source,
    name,
    context,
    readPdf,
  )
    .catch((error) => {
      memory.release();
      fail(error);
    });
  return {
    format: reader.format,
    isGzipped,
    isPlausible,
    gaps,
    parts: reader.parts,
    read: (part) => readPart(reader, part).then(guarded, fail),
    close: () => memory.release(),
  };
}
