import { Reservation } from "../../../../src/formats/io/meter.ts";
import { listed } from "../../../../src/formats/table/wording.ts";
import {
  command,
  type Context,
  type OptionTable,
  parseCount,
  type Program,
} from "../../command/mod.ts";
import type { PdfFile } from "./file.ts";
import { readText } from "./glyphs.ts";
import { boxOfPage } from "./pages.ts";
import { type Pixels, pngOf } from "./png.ts";
import {
  AREA_OPTIONS,
  COMMON_OPTIONS,
  parseInteger,
  parseResolution,
  POPPLER_SYNTAX,
  report,
  withPdfOperand,
} from "./poppler.ts";

const OPTIONS = {
  png: { short: "png", help: "write PNG, which readFile shows, and not PPM" },
  ...COMMON_OPTIONS,
  odd: { short: "o", help: "only odd pages" },
  even: { short: "e", help: "only even pages" },
  single: { short: "singlefile", help: "only the first page, with no number in its name" },
  resolution: { short: "r", value: "DPI", parse: parseResolution, help: "pixels to an inch (150)" },
  resolutionX: { short: "rx", value: "DPI", parse: parseResolution, help: "the same across" },
  resolutionY: { short: "ry", value: "DPI", parse: parseResolution, help: "the same down" },
  scale: { short: "scale-to", value: "N", parse: parseCount, help: "pixels of the longer side" },
  scaleX: {
    short: "scale-to-x",
    value: "N",
    parse: parseInteger,
    help: "of the width; -1 follows",
  },
  scaleY: { short: "scale-to-y", value: "N", parse: parseInteger, help: "of the height" },
  ...AREA_OPTIONS,
  gray: { short: "gray", help: "in grey" },
  hideAnnotations: { short: "hide-annotations", help: "without comments and form fields" },
  separator: { short: "sep", value: "C", help: "what stands before the page's number (-)" },
  forceNumber: { short: "forcenum", help: "a number even with -singlefile" },
} as const satisfies OptionTable;

type PpmContext = Context<typeof OPTIONS>;

const BitmapFormat = { gray: 1, bgr: 2 };
const Render = { annotations: 0x01, asRgb: 0x10 };
const WHITE = -1;
const MAX_PIXELS = 100e6;

/** The pixels of a whole page that is so many points wide and high. */
function sizeOf({ options }: PpmContext, points: number[]): number[] {
  const wanted = [options.get("scaleX") ?? 0, options.get("scaleY") ?? 0];
  const scales = wanted.map((pixels, axis) => {
    const resolution = options.get(axis ? "resolutionY" : "resolutionX") ??
      options.get("resolution");
    if (options.get("scale")) return options.get("scale")! / Math.max(...points);
    if (pixels > 0) return pixels / points[axis];
    return pixels < 0 && wanted[1 - axis] > 0
      ? wanted[1 - axis] / points[1 - axis]
      : (resolution ?? 150) / 72;
  });
  return points.map((side, axis) => Math.max(1, Math.ceil(side * scales[axis] - 1e-6)));
}

async function withPixels(
  ctx: PpmContext,
  file: PdfFile,
  page: number,
  use: (pixels: Pixels) => Promise<void>,
) {
  const [{ options }, { pdfium, pdfium: { api, heap }, form }] = [ctx, file];
  const [fullWidth, fullHeight] = sizeOf(ctx, [
    api.FPDF_GetPageWidthF(page),
    api.FPDF_GetPageHeightF(page),
  ]);
  const [x, y] = [options.get("x") ?? 0, options.get("y") ?? 0];
  const width = Math.min(options.get("width") || fullWidth, fullWidth - x);
  const height = Math.min(options.get("height") || fullHeight, fullHeight - y);
  if (width < 1 || height < 1) throw ctx.error("the area of -x and -y is outside the page");
  if (width * height > MAX_PIXELS || Math.max(fullWidth, fullHeight) > MAX_PIXELS) {
    throw ctx.error(`${width} by ${height} pixels are over the limit of 100 million. Lower -r`);
  }
  const [channels, format] = options.has("gray") ? [1, BitmapFormat.gray] : [3, BitmapFormat.bgr];
  const stride = 4 * Math.ceil(width * channels / 4);
  const buffer = pdfium.allocate(stride * height);
  const bitmap = api.FPDFBitmap_CreateEx(width, height, format, buffer, stride);
  await pdfium.run(api.FPDFBitmap_FillRect, bitmap, 0, 0, width, height, WHITE);
  const annotations = options.has("hideAnnotations") ? 0 : Render.annotations;
  const view = [
    bitmap,
    page,
    -x,
    -y,
    fullWidth,
    fullHeight,
    0,
    annotations | (channels > 1 ? Render.asRgb : 0),
  ];
  await pdfium.run(api.FPDF_RenderPageBitmap, ...view);
  if (form && annotations) await pdfium.run(api.FPDF_FFLDraw, form, ...view);
  await use({
    width,
    height,
    channels,
    row: (at) => heap.span(buffer + at * stride, width * channels),
  });
  api.FPDFBitmap_Destroy(bitmap);
  api.free(buffer);
}

async function write(ctx: PpmContext, pixels: Pixels): Promise<void> {
  const { width, height, channels, row } = pixels;
  if (ctx.options.has("png")) {
    for await (const chunk of pngOf(pixels, ctx)) await ctx.write(chunk);
    return;
  }
  ctx.print(`${channels === 1 ? "P5" : "P6"}\n${width} ${height}\n255\n`);
  for (let y = 0; y < height; y++) await ctx.write(row(y).slice());
}

export const pdftoppm: Program = command({
  summary: "Draw the pages of a PDF as PREFIX-1.png and so on. Without PREFIX, print them.",
  usage: "-png [OPTION]... [PDF-FILE [PREFIX]]",
  options: OPTIONS,
  ...POPPLER_SYNTAX,
}, (ctx) => {
  const { options } = ctx;
  const [name = "-", prefix] = ctx.required(0, 2);
  const extension = options.has("png") ? "png" : options.has("gray") ? "pgm" : "ppm";
  const isNumbered = !options.has("single") || options.has("forceNumber");
  return withPdfOperand(ctx, name, async (file, all) => {
    const numbers = all.filter((number) => !options.has(number % 2 === 1 ? "even" : "odd"));
    const lacking: string[] = [];
    for (const number of options.has("single") ? numbers.slice(0, 1) : numbers) {
      const digits = `${number}`.padStart(`${file.pageCount}`.length, "0");
      const suffix = isNumbered ? (options.get("separator") ?? "-") + digits : "";
      await file.withPage(number, options.has("cropBox"), async (page) => {
        const meter = new Reservation(ctx);
        const { lacksFont } = await readText(file.pdfium, page, {
          box: boxOfPage(file, page),
          meter,
        });
        meter.release();
        if (lacksFont) lacking.push(`${number}`);
        await withPixels(
          ctx,
          file,
          page,
          (pixels) =>
            ctx.printTo(
              prefix === undefined ? undefined : `${prefix}${suffix}.${extension}`,
              () => write(ctx, pixels),
            ),
        );
      });
    }
    const gap =
      `some letters are not drawn (page ${listed(lacking)}), since the file does not hold ` +
      "their font. pdftotext reads them";
    report(ctx, name, { ...file.findings, notes: [] }, {
      notes: [],
      gaps: lacking.length > 0 ? [gap] : [],
    });
  });
});
