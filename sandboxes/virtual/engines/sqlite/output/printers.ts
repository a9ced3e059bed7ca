import type { Statement } from "../binding/statement.ts";
import { formatCell, formatText, formatTitles } from "./cells.ts";
import { Grid } from "./grid.ts";
import type { Mode } from "./mode.ts";
import type { Destination, Printer } from "./printer.ts";
import { displayWidth } from "./width.ts";

/** A layout that prints each row as it comes. */
interface Stream {
  head?: string;
  row(cells: string[]): string;
  between?: string;
  tail?: string;
}

function streamFor(first: Statement, mode: Mode, to: Destination): Stream {
  const titles = formatTitles(first, mode);
  const withTitles = (row: Stream["row"], head = row): Stream => ({
    head: mode.headers ? head(titles) : "",
    row,
  });
  switch (mode.layout) {
    case "html": {
      const tagged = (tag: string) => (cells: string[]) =>
        `<TR>\n${cells.map((cell) => `<${tag}>${cell}\n`).join("")}</TR>\n`;
      return withTitles(tagged("TD"), tagged("TH"));
    }
    case "insert": {
      const columns = mode.headers ? `(${first.names().map(to.identifier).join(",")})` : "";
      const start = `INSERT INTO ${to.identifier(mode.table)}${columns} VALUES`;
      return { row: (cells) => `${start}(${cells.join(",")});\n` };
    }
    case "json":
    case "jobject": {
      const keys = first.names().map((name) => `${formatText(name, mode, "json")}:`);
      const row = (cells: string[]): string => `{${cells.map((cell, i) => keys[i] + cell)}}`;
      return mode.layout === "json"
        ? { head: "[", row, between: ",\n", tail: "]\n" }
        : { row, between: "\n", tail: "\n" };
    }
    case "line": {
      const width = Math.max(...titles.map(displayWidth));
      const labels = titles.map((title) => " ".repeat(width - displayWidth(title)) + title);
      const indent = `\n${" ".repeat(width + mode.columnSeparator.length)}`;
      const line = (cell: string, i: number): string =>
        `${labels[i]}${mode.columnSeparator}${cell.replace(/\n$/, "").replaceAll("\n", indent)}\n`;
      return { row: (cells) => cells.map(line).join(""), between: "\n" };
    }
    default:
      return withTitles((cells) => cells.join(mode.columnSeparator) + mode.rowSeparator);
  }
}

function streaming(mode: Mode, to: Destination): Printer {
  let stream: Stream | undefined;
  return {
    row(row) {
      const cells: string[] = [];
      for (let i = 0; i < row.width; i++) cells.push(formatCell(row, i, mode));
      if (stream) return to.write((stream.between ?? "") + stream.row(cells));
      stream = streamFor(row, mode, to);
      to.write((stream.head ?? "") + stream.row(cells));
    },
    end: () => to.write(stream?.tail ?? ""),
  };
}

/** The printer for a mode. */
export function printerFor(mode: Mode, to: Destination): Printer {
  switch (mode.layout) {
    case "box":
    case "column":
    case "markdown":
    case "table":
      return new Grid(mode, to.write, to.hold);
    case "count":
    case "off": {
      let count = 0;
      return { row: () => count++, end: () => to.write(mode.layout === "off" ? "" : `${count}\n`) };
    }
    // These layouts have one way to write NULL, whatever `.nullvalue` says.
    case "html":
      return streaming({ ...mode, quoting: "html", nullText: "null" }, to);
    case "insert":
      return streaming({ ...mode, quoting: "sql", nullText: "NULL" }, to);
    case "json":
    case "jobject":
      return streaming({ ...mode, quoting: "json", nullText: "null" }, to);
    default:
      return streaming(mode, to);
  }
}
