import type { Program } from "../../process/process.ts";
import { replaceCharacters } from "../../process/text.ts";
import type { Job } from "./common/job.ts";
import { textTool } from "./common/tool.ts";
import { caretNotation } from "./common/values.ts";

const OPTIONS = {
  number: "n number",
  numberFilled: "b number-nonblank",
  squeeze: "s squeeze-blank",
  all: "A show-all",
  controls: "v show-nonprinting",
  ends: "E show-ends",
  tabs: "T show-tabs",
  controlsAndEnds: "e",
  controlsAndTabs: "t",
  ignored: "u",
};

function linePrinter(job: Job<keyof typeof OPTIONS>): (line: string, end: string) => void {
  const { options } = job;
  const showsControls = job.lastOf("all", "controls", "controlsAndEnds", "controlsAndTabs");
  const showsEnds = job.lastOf("all", "ends", "controlsAndEnds");
  const showsTabs = job.lastOf("all", "tabs", "controlsAndTabs");
  const [squeezes, numbersFilled] = [options.has("squeeze"), options.has("numberFilled")];
  const numbersAll = options.has("number") && !numbersFilled;
  // A last line without its newline goes on in the next file.
  let [number, emptyLines, startsLine] = [0, 0, true];
  return (line, end) => {
    emptyLines = startsLine && line === "" ? emptyLines + 1 : 0;
    if (squeezes && emptyLines > 1) return;
    if (startsLine && (numbersAll || (numbersFilled && line))) {
      job.print(`${`${++number}`.padStart(6)}\t`);
    }
    if (showsControls) {
      line = replaceCharacters(line, /[^\t -~]/g, (byte) => caretNotation(byte.charCodeAt(0)));
    }
    if (showsTabs) line = line.replaceAll("\t", "^I");
    job.print(showsEnds && end ? `${line.replace(/\r$/, "^M")}$\n` : line + end);
    startsLine = end !== "";
  };
}

/** Joins files, and can number lines and show what is invisible. */
export const cat: Program = textTool({ options: OPTIONS }, async (job) => {
  const { options } = job;
  const print = options.list.length === 0 ? undefined : linePrinter(job);
  for (const { name, bytes } of job.sources()) {
    if (bytes.length > 0 && job.isOutput(name)) job.fail(`${name}: input file is output file`);
    else if (print) {
      await job.eachLine((line, end) => {
        job.spendOnCharacters(line);
        print(line, end);
      }, bytes);
    } else await job.eachBlock(bytes, (block) => job.write(block));
  }
});
