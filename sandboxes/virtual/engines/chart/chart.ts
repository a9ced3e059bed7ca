import { toBytes } from "../../../../src/core/bytes.ts";
import { command, type Context, writeFile } from "../../command/mod.ts";
import { READER_OPTIONS, readerOptions } from "./reader.ts";
import { sendData } from "./data.ts";
import { renderPng } from "./png.ts";
import { readSpec } from "./spec.ts";
import { fontsOf, withVega } from "./vega.ts";

/** What `guest/main.js` answers: a fault, or else an SVG, its size and what it shows. */
type Outcome = [fault: string] | [fault: undefined, string, number, number, string];

/** A PNG has two pixels for each of the chart's, which is sharp on any screen, unless it is large. */
const ZOOM = 2;
const MAX_ZOOMED_PIXELS = 6e6;

const OPTIONS = {
  output: { short: "o", long: "output", value: "FILE", help: "the .png or .svg to write" },
  ...READER_OPTIONS,
} as const;

async function draw(ctx: Context<typeof OPTIONS>): Promise<void> {
  const { process } = ctx;
  const [operand] = ctx.required(1, 1);
  const output = ctx.options.get("output") ?? "";
  const format = /\.(png|svg)$/i.exec(output)?.[1].toLowerCase();
  if (!format) throw ctx.error("name the file to write, with -o FILE.png or -o FILE.svg");

  const spec = await readSpec(ctx, operand);
  const outcome = await withVega(process, async (call) => {
    await sendData({ ctx, spec, options: readerOptions(ctx.options), call });
    await call("draw", JSON.stringify(spec.root), format);
    return await call("outcome") as Outcome;
  });
  if (outcome[0] !== undefined) throw ctx.error(outcome[0]);
  const [, svg, width, height, summary] = outcome;
  ctx.reserve(2 * svg.length);

  const isPng = format === "png";
  const zoom = isPng && width * height * ZOOM ** 2 <= MAX_ZOOMED_PIXELS ? ZOOM : 1;
  const fonts = fontsOf(process.engines);
  const bytes = isPng ? await renderPng(process, toBytes(svg), { zoom, fonts }) : toBytes(svg);
  writeFile(process, output, bytes);
  ctx.printLine(`${output} (${width * zoom}x${height * zoom}): ${summary}`);
}

/** The `chart` command. */
export const chart = command({
  summary: "Draws a Vega-Lite spec. SPEC is a file, - or the JSON itself.",
  usage: "SPEC -o FILE",
  options: OPTIONS,
  notes: `data.url is a table file, such as sales.csv or book.xlsx#Orders, or - for standard input.
Leave out sizes, colours and label angles: they are fitted to the data.
Example: chart '{"data":{"url":"s.csv"},"mark":"bar","encoding":{"x":{"field":"region"},"y":{"field":"amount","aggregate":"sum"}}}' -o s.png`,
}, draw);
