import { Losses } from "../../../../src/formats/pdf/losses.ts";
import { type Box, turned } from "../../../../src/formats/pdf/page.ts";
import { linesOfPage } from "../../../../src/formats/pdf/text.ts";
import { command, type Context, type OptionTable, type Program } from "../../command/mod.ts";
import { pagesOf } from "./pages.ts";
import {
  AREA_OPTIONS,
  COMMON_OPTIONS,
  parseResolution,
  POPPLER_SYNTAX,
  report,
  withPdfOperand,
} from "./poppler.ts";

const LINE_ENDS = { unix: "\n", dos: "\r\n", mac: "\r" };

const OPTIONS = {
  layout: { short: "layout", help: "keep rows and columns, with two or more spaces between cells" },
  raw: { short: "raw", help: "keep the order in which the file has the text" },
  ...COMMON_OPTIONS,
  noPageBreaks: { short: "nopgbrk", help: "put no form feed after each page" },
  noDiagonal: { short: "nodiag", help: "leave out slanted text, such as watermarks" },
  hyphens: {
    short: "remove-hyphens",
    value: "WHICH",
    choices: ["all", "none"],
    help: "whether to join words that are broken over lines",
  },
  encoding: { short: "enc", value: "NAME", choices: ["UTF-8"], help: "for others, pipe to iconv" },
  lineEnd: { short: "eol", value: "KIND", choices: ["unix", "dos", "mac"], help: "line ends" },
  ...AREA_OPTIONS,
  resolution: { short: "r", value: "DPI", parse: parseResolution, help: "pixels to an inch (72)" },
} as const satisfies OptionTable;

/** The area is measured on the page as it is shown. */
function areaOf({ options }: Context<typeof OPTIONS>) {
  const given = (["x", "y", "width", "height"] as const).map((name) => options.get(name) ?? 0);
  if (!given.some(Boolean)) return undefined;
  const [x, y, width, height] = given.map((pixels) =>
    pixels * 72 / (options.get("resolution") ?? 72)
  );
  return (page: Box, rotation: number): Box => {
    const shown = turned(page, (360 - rotation) % 360);
    const [left, top] = [shown.left + x, shown.top + y];
    const [right, bottom] = [
      width ? left + width : shown.right,
      height ? top + height : shown.bottom,
    ];
    return turned({ left, top, right, bottom }, rotation);
  };
}

export const pdftotext: Program = command({
  summary:
    "Write the text of a PDF to TEXT-FILE: by default the same name with .txt, or - to print it.",
  usage: "[OPTION]... PDF-FILE [TEXT-FILE]",
  options: OPTIONS,
  notes: "to-markdown also finds headings and tables.",
  ...POPPLER_SYNTAX,
}, (ctx) => {
  const { options } = ctx;
  const [name, target = name === "-" ? name : `${name.replace(/\.(?:pdf|PDF)$/, "")}.txt`] = ctx
    .required(1, 2);
  const order = options.has("raw") ? "drawn" : options.has("layout") ? "layout" : "reading";
  const keepsHyphens = options.get("hyphens") === "none";
  const lineEnd = LINE_ENDS[options.get("lineEnd") ?? "unix"];
  const part = { isCropped: options.has("cropBox"), partOf: areaOf(ctx) };
  return withPdfOperand(ctx, name, async (file, numbers) => {
    const losses = new Losses();
    await ctx.printTo(target === "-" ? undefined : target, async () => {
      for await (const page of pagesOf(file, numbers, part)) {
        losses.add(page);
        if (options.has("noDiagonal")) {
          page.glyphs = page.glyphs.filter(({ pen }) => pen.angle % 90 === 0);
        }
        for (const line of await linesOfPage(page, ctx, { order, keepsHyphens })) {
          ctx.print(line.toWellFormed() + lineEnd);
          if (ctx.due(line.length)) await ctx.pause();
        }
        if (!options.has("noPageBreaks")) ctx.print("\f");
      }
    });
    report(ctx, name, file.findings, losses.findings);
  });
});
