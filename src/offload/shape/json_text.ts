// Finds the JSON in a text, which may stand under a sentence or in a code block, and describes it.
import { toBytes } from "../../core/bytes.ts";
import { countLines } from "../../core/excerpt.ts";
import type { TextFile } from "../../formats/io/text.ts";
import { Scanner } from "../../formats/json/scanner.ts";
import { counted } from "../../formats/table/wording.ts";
import { type Description, fitLines, fitList } from "./fit.ts";
import { describeScan, slotsOf } from "./json.ts";
import { JsonScan } from "./json_scan.ts";
import { type Shape, type Subject, withTables } from "./subject.ts";
import { describeColumn, describeRemarks, refusalIn } from "./table.ts";

const STEPS_PER_TURN = 100_000;
const INTRODUCTION = /^(?:[^\n]*\n){1,5}?(?=\{\s*"|\[\s*\{\s*")/;
/** As in `Found 30 results: [`. */
const LABEL = /^[^\n[{"]{1,200}: ?(?=\{\s*"|\[\s*\{\s*")/;

/** Scans what follows `lead`, and tells on which line it stopped. */
async function scanAfter(
  lead: string,
  file: TextFile,
  { meter }: Subject,
): Promise<[scan: JsonScan, line: number]> {
  const scanner = new Scanner(true);
  scanner.window.maxRecordBytes = Infinity;
  const scan = new JsonScan(scanner);
  function* parse() {
    yield* scanner.attempt(() => scanner.skip(toBytes(lead).length));
    yield* scan.run(lead.includes("```"));
  }
  for await (const _ of scanner.run(parse(), file, meter)) {
    if (meter.spend(STEPS_PER_TURN)) await meter.pause();
  }
  return [scan, scanner.line];
}

/** The columns that `sql` makes of strings like "$1,200", which the shape can only call strings. */
async function describeConversions({ root }: JsonScan, subject: Subject): Promise<Description[]> {
  if (!subject.hasSql || !slotsOf(root).some((slot) => slot.mayBeValue)) return [];
  try {
    const table = await withTables({ ...subject, extension: "json" }, (file) => file.read());
    const remarked = new Set([...table.notes, ...table.doubts].map(({ column }) => column));
    const entries = table.columns.filter((_, index) => remarked.has(index)).map(describeColumn);
    if (entries.length === 0) return [];
    const types: Description = (length) =>
      `In sql, ${fitList(entries, length - 8, { separator: "; " })}`;
    return [types, ...describeRemarks({ ...table, notes: [] }, true)];
  } catch (error) {
    refusalIn(error);
    return [];
  }
}

/** Undefined for text that is not JSON and holds none. `head` is its start. */
export async function describeJson(
  file: TextFile,
  head: string,
  subject: Subject,
): Promise<Shape | undefined> {
  const start = head.slice(0, 1000);
  if (/^\s*(?:[[{]|"[[{])/.test(start)) {
    const [scan] = await scanAfter("", file, subject);
    if (!scan.fault && (start[0] !== '"' || scan.root.kinds.has("JSON string"))) {
      return {
        describe: fitLines([describeScan(scan), ...await describeConversions(scan, subject)]),
        extension: scan.documents > 1 && !scan.isMultiline ? "jsonl" : "json",
      };
    }
    // A log line such as "[2024-05-01] started" is no broken JSON.
    if (/^\s*(?:\[\s*)*\{\s*"/.test(start)) return { describe: describeScan(scan) };
  }
  const label = LABEL.exec(start)?.[0];
  const [labelled] = label ? await scanAfter(label, file, subject) : [];
  // A log has such a label on every line.
  if (labelled?.isOneDocument) {
    const note = `Skip the first ${label!.length} characters. Then:`;
    return { describe: fitLines([note, describeScan(labelled)]) };
  }
  const introduction = INTRODUCTION.exec(start)?.[0];
  if (!introduction || /^\s*</.test(start)) return undefined;
  const lines = countLines(introduction);
  const [scan, end] = await scanAfter(introduction, file, subject);
  const note = introduction.includes("```") && !scan.fault
    ? `Text, with a code block in lines ${lines + 1} to ${end - 1}:`
    : `Skip ${counted(lines, "line")} of text. Then:`;
  return { describe: fitLines([note, describeScan(scan)]) };
}
