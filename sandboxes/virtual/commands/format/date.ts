import { type Instant, instantOf } from "../../fs/clock.ts";
import { strftime } from "../../lib/time/strftime.ts";
import { loadZone, UTC } from "../../lib/time/zones.ts";
import { pathOf, readOperand } from "../../process/files.ts";
import { type Options, parseOptions } from "../../process/options.ts";
import { CommandError, type Program } from "../../process/process.ts";
import { decodeText } from "../../process/text.ts";
import { parseDate } from "./date_string.ts";

const OPTIONS = {
  date: "d date =",
  file: "f file =",
  iso: "I iso-8601 ?",
  email: "R rfc-email rfc-2822 rfc-822",
  rfc3339: "rfc-3339 =",
  reference: "r reference =",
  utc: "u utc universal",
};
const ISO = {
  date: "%F",
  hours: "%FT%H%:z",
  minutes: "%FT%R%:z",
  seconds: "%FT%T%:z",
  ns: "%FT%T,%N%:z",
};
const RFC_3339 = { date: "%F", seconds: "%F %T%:z", ns: "%F %T.%N%:z" };
const STEPS_PER_DATE = 4000;

function precision(formats: Record<string, string>, word: string): string {
  const name = Object.keys(formats).find((name) => name.startsWith(word));
  if (name) return formats[name];
  throw new CommandError(`invalid argument '${word}'; use ${Object.keys(formats).join(", ")}`);
}

function formatOf({ list, operands }: Options<keyof typeof OPTIONS>): string {
  const formats = operands.map((word) => {
    if (word.startsWith("+")) return word.slice(1);
    throw new CommandError(`the argument '${word}' lacks a leading '+'; give a date with -d`);
  });
  for (const { name, value } of list) {
    if (name === "iso" || name === "rfc3339") {
      formats.push(precision(name === "iso" ? ISO : RFC_3339, value));
    }
    if (name === "email") formats.push("%a, %d %b %Y %T %z");
  }
  if (formats.length > 1) throw new CommandError("multiple output formats specified");
  return formats[0] ?? "%a %b %e %T %Z %Y";
}

/** GNU's `date`. It cannot set the clock. */
export const date: Program = async (process) => {
  // Scripts try BSD's options first, and fall back on GNU's. We lack nothing there.
  const bsd = process.args.find((arg) => /^-u?[jnv]/.test(arg));
  if (bsd) throw new CommandError(`invalid option '${bsd}'; this is GNU's date, so use -d`);
  const { budget, fs, stdout, stderr } = process;
  const options = parseOptions(process.args, OPTIONS);
  const format = formatOf(options);
  const zone = options.has("utc") ? UTC : await loadZone(process.env.TZ);
  const [text, file, reference] = [
    options.get("date"),
    options.get("file"),
    options.get("reference"),
  ];
  if ([text, file, reference].filter((source) => source !== undefined).length > 1) {
    throw new CommandError("the options -d, -f and -r are mutually exclusive");
  }
  const now = instantOf(
    reference === undefined ? fs.clock.stamp() : fs.stat(pathOf(process, reference)).mtime,
  );
  const print = (instant: Instant): void => {
    stdout.write(`${strftime(format, { ...instant, ...zone.at(instant.seconds) })}\n`);
  };
  const lines = file === undefined
    ? [text ?? "now"]
    : decodeText(readOperand(process, file)).split("\n");
  if (file !== undefined && lines.at(-1) === "") lines.pop();
  let exitCode = 0;
  for (const line of lines) {
    const instant = await parseDate(line, now, zone);
    if (instant) print(instant);
    else {
      stderr.write(`date: invalid date '${line}'\n`);
      exitCode = 1;
    }
    if (budget.spend(STEPS_PER_DATE + format.length * 20)) await budget.pause();
  }
  return exitCode;
};
