// A document as one string of Markdown, for those who do not stream it.
import type { DocumentText } from "../../core/sandbox.ts";
import type { Meter } from "../io/meter.ts";
import { markdownOf } from "./markdown.ts";
import type { Document } from "./types.ts";

/** The text takes memory from the meter. */
export async function textOfDocument(
  { blocks, pageCount, notes, gaps }: Document,
  meter: Meter,
): Promise<DocumentText> {
  let markdown = "";
  for await (const piece of markdownOf(blocks, meter)) {
    meter.reserve(2 * piece.length);
    markdown += piece.toWellFormed();
  }
  return { markdown, pageCount, notes, gaps };
}
