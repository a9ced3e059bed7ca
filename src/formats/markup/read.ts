import type { TextFile } from "../io/text.ts";
import type { ReadContext } from "../table/types.ts";
import { Page } from "./page.ts";

/** The tables that Markdown has in HTML come after its own. */
export async function readPage(
  file: TextFile,
  format: "md" | "html",
  context: ReadContext,
): Promise<Page> {
  const page = new Page();
  const hasHtml = format === "html" ||
    await (await import("./markdown.ts")).readMarkdown(file, page, context.meter);
  if (hasHtml) await (await import("./html.ts")).readHtml(file, page, context);
  return page;
}
