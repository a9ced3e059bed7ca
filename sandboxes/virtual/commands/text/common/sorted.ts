// Two sorted files, read in step: the common part of comm and join.
import { compareText, requirePlainLocale } from "./codec.ts";
import type { Job } from "./job.ts";

/** A line, and what it is sorted by. */
export interface Keyed {
  key: string;
}

/** One of the files. */
export interface SortedInput<Row> {
  /** The current line, until the file ends. */
  row?: Row;
  /** Moves on, and checks the order unless the current line is a header. */
  advance(isHeader?: boolean): void;
}

/** The job's two operands. Its options `check` and `noCheck` say when disorder is a failure. */
export class SortedPair<Row extends Keyed> {
  /** By default, disorder matters only once a line has found no partner. */
  hasUnpaired = false;
  readonly inputs: SortedInput<Row>[];

  constructor(job: Job, parse: (line: string, side: number) => Row) {
    requirePlainLocale(job.process, "LC_COLLATE");
    const mode = job.lastOf("check", "noCheck");
    this.inputs = job.operands(2, 2).map((name, side) => {
      const reader = job.reader(job.read(name));
      let [number, disorder, isReported] = [0, 0, false];
      const input: SortedInput<Row> = {
        advance: (isHeader) => {
          const [previous, line] = [input.row, reader.next()];
          const row = input.row = line === undefined ? undefined : parse(line, side);
          number++;
          // comm looks at the last two lines again at the end: a partner may be missing by then.
          if (row) disorder = !isHeader && previous && previous.key > row.key ? number : 0;
          if (isReported || !disorder || (!row && job.process.name === "join")) return;
          const message = `${name}:${disorder}: is not sorted; sort both files on the key first`;
          if (mode === "check") throw job.error(message);
          isReported = mode === undefined && this.hasUnpaired;
          if (isReported) job.fail(message);
        },
      };
      input.advance();
      return input;
    });
  }

  /** Negative when the first file's line comes first, or the second file has ended. */
  order(): number {
    const [left, right] = [this.inputs[0].row, this.inputs[1].row];
    return !left ? 1 : !right ? -1 : compareText(left.key, right.key);
  }
}
