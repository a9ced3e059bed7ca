import { Outline, type Table } from "./outline.ts";

function* linesOf(text: string): Generator<string> {
  // The start of a line tells its kind, and a short line keeps every pattern below cheap.
  for (const [line] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    yield line.slice(0, 8000).trimEnd();
  }
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\|/, "").replace(/(?<!\\)\|$/, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

function isRule(line: string): boolean {
  return /^[\s|:-]+$/.test(line) && line.includes("|") &&
    cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));
}

export function outlineMarkdown(text: string): Outline {
  const outline = new Outline("Markdown");
  let [previous, fence, number] = ["", "", 0];
  let table: Table | undefined;
  let isFrontMatter = /^---\r?\n[\w-]+:/.test(text);
  for (const line of linesOf(text)) {
    number++;
    const marks = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    const heading = /^ {0,3}(#{1,6})[ \t]+(.*)/.exec(line);
    let isProse = false;
    if (isFrontMatter) isFrontMatter = number === 1 || line !== "---";
    else if (fence) fence = marks?.startsWith(fence) ? "" : fence;
    else if (table && !heading && line.includes("|")) table.rows++;
    else {
      table = undefined;
      if (marks) fence = marks;
      else if (heading) outline.addHeading(heading[1], heading[2].replace(/ #+$/, ""));
      else if (previous && isRule(line)) {
        table = outline.addTable({ header: [cellsOf(previous)], rows: 0, line: number - 1 });
      } else if (previous && /^(?:={3,}|-{3,})$/.test(line)) {
        outline.addHeading(line[0] === "=" ? "#" : "##", previous);
      } else isProse = true;
    }
    previous = isProse ? line : "";
  }
  return outline;
}
