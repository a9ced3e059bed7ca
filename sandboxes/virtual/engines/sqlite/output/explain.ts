// EXPLAIN and EXPLAIN QUERY PLAN, which have layouts of their own in every mode.
import type { Printer, Write } from "./printer.ts";

/** Draws a query plan as a tree. */
export function planPrinter(write: Write): Printer {
  const steps: { id: string; parent: string; detail: string }[] = [];
  const draw = (parent: string, indent: string): void => {
    const children = steps.filter((step) => step.parent === parent);
    for (const child of children) {
      const isLast = child === children.at(-1);
      write(`${indent}${isLast ? "`--" : "|--"}${child.detail}\n`);
      draw(child.id, indent + (isLast ? "   " : "|  "));
    }
  };
  return {
    row: (row) => steps.push({ id: row.text(0), parent: row.text(1), detail: row.text(3) }),
    end() {
      if (steps.length > 0) write("QUERY PLAN\n");
      draw("0", "");
    },
  };
}

const TITLES = ["addr", "opcode", "p1", "p2", "p3", "p4", "p5", "comment"];
const WIDTHS = [4, 13, 4, 4, 4, 13, 2, 13];
const LOOP_ENDS = new Set(["Next", "Prev", "VPrev", "VNext", "SorterNext", "Return"]);
const LOOP_HEADS = new Set(["Yield", "SeekLT", "SeekGT", "RowSetRead", "Rewind"]);

/** Lists a program, with the bodies of its loops indented. */
export function bytecodePrinter(write: Write): Printer {
  const program: string[][] = [];
  const indents: number[] = [];
  const line = (cells: string[], indent = 0): void => {
    const [address, ...rest] = cells.map((cell, i) => i < 7 ? cell.padEnd(WIDTHS[i]) : cell);
    write(`${address}  ${" ".repeat(indent)}${rest.join("  ")}\n`);
  };
  return {
    row(row) {
      const cells = TITLES.map((_, i) => row.text(i));
      const [address, opcode, p1, p2] = cells;
      const target = program.length + Number(p2) - Number(address);
      const isLoop = opcode === "Goto"
        ? p1 !== "0" || LOOP_HEADS.has(program[target]?.[1])
        : LOOP_ENDS.has(opcode) && target > 0;
      for (let at = target; isLoop && at < program.length; at++) indents[at] += 2;
      program.push(cells);
      indents.push(0);
    },
    end() {
      line(TITLES.map((title, i) => title.padEnd(WIDTHS[i])));
      line(WIDTHS.map((width) => "-".repeat(width)));
      program.forEach((cells, at) => line(cells, indents[at]));
    },
  };
}
