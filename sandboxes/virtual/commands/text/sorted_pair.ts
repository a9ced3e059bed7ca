// Two sorted files, read in step: the common part of comm and join.
import {
  compareText,
  type Context,
  requirePlainLocale,
  ZERO_TERMINATED,
} from "../../command/mod.ts";

/** A line, and what it is sorted by. */
export interface Keyed {
  key: string;
}

/** One of the files. */
export interface SortedInput<Row> {
  /** The current line, until the file ends. */
  row?: Row;
  /** Moves on, and checks the order unless the current line is a header. */
  advance(isHeader?: boolean): Promise<void> | void;
}

export const ORDER_OPTIONS = {
  check: { long: "check-order", help: "fail on unsorted input" },
  noCheck: { long: "nocheck-order", help: "accept unsorted input" },
  zero: ZERO_TERMINATED,
};

/** The command's two operands. */
export class SortedPair<Row extends Keyed> {
  /** By default, disorder matters only once a line has found no partner. */
  hasUnpaired = false;
  readonly inputs: SortedInput<Row>[];

  constructor(ctx: Context<typeof ORDER_OPTIONS>, parse: (line: string, side: number) => Row) {
    requirePlainLocale(ctx.process, "LC_COLLATE");
    const mode = ctx.options.lastOf("check", "noCheck");
    this.inputs = ctx.required(2, 2).map((name, side) => {
      const reader = ctx.lines(ctx.open(name));
      let [number, disorder, isReported, isOver] = [0, 0, false, false];
      const input: SortedInput<Row> = {
        advance: (isHeader) => {
          if (!reader.isReady && !isOver) {
            return reader.fill().then((hasMore) => {
              isOver = !hasMore;
              return input.advance(isHeader);
            });
          }
          const [previous, line] = [input.row, reader.next()];
          const row = input.row = line === undefined ? undefined : parse(line, side);
          number++;
          // comm looks at the last two lines again at the end: a partner may be missing by then.
          if (row) disorder = !isHeader && previous && previous.key > row.key ? number : 0;
          if (isReported || !disorder || (!row && ctx.process.name === "join")) return;
          const message = `${name}:${disorder}: is not sorted; sort both files on the key first`;
          if (mode === "check") throw ctx.error(message);
          isReported = mode === undefined && this.hasUnpaired;
          if (isReported) ctx.fail(message);
        },
      };
      return input;
    });
  }

  /** Reads the next line of both files, as at their start. */
  async advance(isHeader?: boolean): Promise<void> {
    for (const input of this.inputs) await input.advance(isHeader);
  }

  /** Negative when the first file's line comes first, or the second file has ended. */
  order(): number {
    const [left, right] = [this.inputs[0].row, this.inputs[1].row];
    return !left ? 1 : !right ? -1 : compareText(left.key, right.key);
  }
}
