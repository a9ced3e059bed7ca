// The lines of a Markdown table.

/** The cells of a line, as they are written. */
export function splitRow(line: string): string[] {
  const cells: string[] = [];
  let start = line.startsWith("|") ? 1 : 0;
  for (let at = start; at < line.length; at++) {
    if (line[at] === "\\") at++;
    else if (line[at] === "|") {
      cells.push(line.slice(start, at).trim());
      start = at + 1;
    }
  }
  if (start < line.length) cells.push(line.slice(start).trim());
  return cells;
}

/** Whether a line is the one below a table's header. */
export function isRule(line: string): boolean {
  return /^[\s|:-]+$/.test(line) && line.includes("|") && line.includes("-") &&
    splitRow(line.trim()).every((cell) => /^:?-+:?$/.test(cell));
}
