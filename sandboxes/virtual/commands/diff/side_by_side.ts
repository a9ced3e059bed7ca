import { displayWidth } from "../../../../src/core/width.ts";
import { BYTES, UTF8 } from "../../command/mod.ts";
import { type Comparison, stretches } from "./formats.ts";

/** Moves from one column to another, with tabs where they fit. */
function padding(from: number, to: number): string {
  const stop = to - to % 8;
  if (stop <= from) return " ".repeat(Math.max(to - from, 0));
  return "\t".repeat(Math.ceil((stop - from) / 8)) + " ".repeat(to - stop);
}

/** As much of a line as fits in `width`, and the column where that ends. */
function clip(line: string, indent: number, width: number): [string, number] {
  let [text, wanted, column] = ["", 0, 0];
  for (const character of UTF8.decode(BYTES.encode(line.replace(/\n$/, "")))) {
    if (character === "\r") {
      text += character + padding(0, indent);
      wanted = column = 0;
      continue;
    }
    const isTab = character === "\t";
    const isWhole = wanted === column;
    wanted += isTab ? 8 - wanted % 8 : displayWidth(character);
    if (isTab ? isWhole && wanted < width : wanted <= width) {
      [text, column] = [text + character, wanted];
    }
  }
  return [BYTES.decode(UTF8.encode(text)), column];
}

/** The format of `-y`. */
export function* sideBySide(
  files: Comparison,
  width: number,
  showsCommon: boolean,
): Generator<string> {
  const aligned = Math.floor((width + 11) / 16) * 8;
  const half = Math.max(0, Math.min(aligned - 3, width - aligned));
  const indent = half > 0 ? aligned : width;
  const gutter = Math.floor((half + indent - 1) / 2);
  const row = (left: string, mark: string, right: string): string => {
    let [text, column] = clip(left, 0, half);
    if (mark === "|" && left.endsWith("\n") !== right.endsWith("\n")) {
      mark = left.endsWith("\n") ? "/" : "\\";
    }
    if (mark) [text, column] = [text + padding(column, gutter) + mark, gutter + 1];
    if (right && right !== "\n") text += padding(column, indent) + clip(right, indent, half)[0];
    return left.endsWith("\n") || right.endsWith("\n") ? `${text}\n` : text;
  };
  for (const [before, after, agree] of stretches(files)) {
    if (agree && !showsCommon) continue;
    for (let i = 0; i < before.length || i < after.length; i++) {
      const marks = agree ? ["", "(", ")"] : ["|", "<", ">"];
      yield row(before[i] ?? "", marks[!after[i] ? 1 : !before[i] ? 2 : 0], after[i] ?? "");
    }
  }
}
