import { BYTES, command, type Context, type Program } from "../../command/mod.ts";
import { caretNotation } from "../../lib/escapes.ts";
import { replaceCharacters } from "../../process/text.ts";

const OPTIONS = {
  number: { short: "n", long: "number", help: "number all lines" },
  numberFilled: {
    short: "b",
    long: "number-nonblank",
    help: "number the lines that are not empty",
  },
  squeeze: { short: "s", long: "squeeze-blank", help: "shorten runs of empty lines to one" },
  all: { short: "A", long: "show-all", help: "the same as -vET" },
  controls: { short: "v", long: "show-nonprinting", help: "show control characters as ^X and M-X" },
  ends: { short: "E", long: "show-ends", help: "show $ at the end of each line" },
  tabs: { short: "T", long: "show-tabs", help: "show tabs as ^I" },
  controlsAndEnds: { short: "e", help: "the same as -vE" },
  controlsAndTabs: { short: "t", help: "the same as -vT" },
  ignored: { short: "u", help: "ignored" },
};

function linePrinter(ctx: Context<typeof OPTIONS>): (line: string, end: string) => void {
  const { options } = ctx;
  const showsControls = options.lastOf("all", "controls", "controlsAndEnds", "controlsAndTabs");
  const showsEnds = options.lastOf("all", "ends", "controlsAndEnds");
  const showsTabs = options.lastOf("all", "tabs", "controlsAndTabs");
  const [squeezes, numbersFilled] = [options.has("squeeze"), options.has("numberFilled")];
  const numbersAll = options.has("number") && !numbersFilled;
  // A last line without its newline goes on in the next file.
  let [number, emptyLines, startsLine] = [0, 0, true];
  return (line, end) => {
    ctx.spendOnCharacters(line);
    emptyLines = startsLine && line === "" ? emptyLines + 1 : 0;
    if (squeezes && emptyLines > 1) return;
    if (startsLine && (numbersAll || (numbersFilled && line))) {
      ctx.print(`${`${++number}`.padStart(6)}\t`);
    }
    if (showsControls) {
      line = replaceCharacters(line, /[^\t -~]/g, (byte) => caretNotation(byte.charCodeAt(0)));
    }
    if (showsTabs) line = line.replaceAll("\t", "^I");
    ctx.print(showsEnds && end ? `${line.replace(/\r$/, "^M")}$\n` : line + end);
    startsLine = end !== "";
  };
}

export const cat: Program = command({
  summary: "Join files, and print them.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  codec: BYTES,
}, async (ctx) => {
  const { options } = ctx;
  const print = options.list.length === 0 ? undefined : linePrinter(ctx);
  for (const input of ctx.inputs()) {
    if (input.remaining && ctx.isOutput(input.name)) {
      ctx.fail(`${input.name}: input file is output file`);
    } else await (print ? ctx.eachLine(print, input) : input.copyTo(ctx.output));
  }
});
