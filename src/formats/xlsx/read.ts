import type { Cells, Grid } from "../grid/cells.ts";
import { firstTable } from "../grid/choose.ts";
import { tableOf } from "../grid/table.ts";
import { Reservation } from "../io/meter.ts";
import type { Source } from "../io/source.ts";
import { ZipArchive } from "../io/zip.ts";
import type { ReadContext, Reader } from "../table/types.ts";
import { findMerges, type Merges, SheetReader } from "./sheet.ts";
import { readWorkbook } from "./workbook.ts";

/** Parsing XML is slow, so sheets stay in memory for their scans as long as they fit in this. */
const KEPT_BYTES = 24 << 20;
/** And as long as they leave this much for the work that must be done. */
const SPARE_BYTES = 8 << 20;

function fits(memory: Reservation, bytes: number): boolean {
  try {
    memory.resize(bytes + SPARE_BYTES);
  } catch {
    return false;
  }
  memory.resize(bytes);
  return true;
}

export async function openXlsx(source: Source, context: ReadContext): Promise<Reader> {
  const { meter, options: { raw } } = context;
  const workbook = await readWorkbook(await ZipArchive.open(source, meter));
  const { sheets, isOwn } = workbook;
  let room = KEPT_BYTES;

  function gridOf(path: string, merges: Merges = new Map()): Grid {
    let reader: SheetReader;
    let whole: Cells[] | undefined;

    async function* parse(): AsyncGenerator<Cells> {
      const memory = new Reservation(meter);
      const kept: Cells[] = [];
      let size = 0;
      try {
        for await (const cells of (reader = new SheetReader(workbook, merges, raw)).rows(path)) {
          size += cells.byteLength;
          if (size <= room && fits(memory, size)) kept.push(cells);
          else {
            [size, kept.length] = [Infinity, 0];
            memory.release();
          }
          yield cells;
        }
        if (size <= room && !whole) [whole, room] = [kept, room - size];
      } finally {
        if (whole !== kept) memory.release();
      }
    }

    return {
      rows: () => whole ?? parse(),
      place: "row",
      findings: () => reader.findings(),
      ...isOwn && { isTidy: true, headerLines: [1] },
    };
  }

  return {
    format: "xlsx",
    parts: sheets.map(({ name, isHidden }) => ({ name, isHidden })),
    choose: () => firstTable(sheets.map((s) => s.isHidden ? undefined : gridOf(s.path)), meter),
    async read(part) {
      const { path } = sheets[part];
      const merges = raw || isOwn ? undefined : await findMerges(workbook, path);
      return tableOf(gridOf(path, merges), context, path);
    },
  };
}
