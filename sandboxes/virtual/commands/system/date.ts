import { command, CommandError, type Options, type Program } from "../../command/mod.ts";
import { instantOf } from "../../fs/clock.ts";
import { parseDate } from "../../lib/time/date_string.ts";
import { strftime } from "../../lib/time/strftime.ts";
import { loadZone, UTC } from "../../lib/time/zones.ts";

const OPTIONS = {
  date: { short: "d", long: "date", value: "DATE", help: "such as '2 days ago' or @0" },
  file: { short: "f", long: "file", value: "FILE", help: "a date on each line of FILE" },
  iso: {
    short: "I",
    long: "iso-8601",
    value: "UNIT",
    optional: true,
    help: "ISO 8601, to that unit",
  },
  email: { short: "R", long: ["rfc-email", "rfc-2822", "rfc-822"], help: "as in mail" },
  rfc3339: { long: "rfc-3339", value: "UNIT", help: "date, seconds or ns" },
  reference: { short: "r", long: "reference", value: "FILE", help: "the time of FILE" },
  utc: { short: "u", long: ["utc", "universal"], help: "in UTC" },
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

function formatOf({ list, operands }: Options<typeof OPTIONS>): string {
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

/** Scripts try BSD's options first, and fall back on GNU's. We lack nothing there. */
function refuseBsd(args: readonly string[]): readonly string[] {
  const bsd = args.find((arg) => /^-u?[jnv]/.test(arg));
  if (bsd) throw new CommandError(`invalid option '${bsd}'; this is GNU's date, so use -d`);
  return args;
}

export const date: Program = command({
  summary: "Print the time, or a given date.",
  usage: "[OPTION]... [+FORMAT]",
  options: OPTIONS,
  rewrite: refuseBsd,
}, async (ctx) => {
  const { fs, options, process } = ctx;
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
    reference === undefined ? fs.clock.stamp() : ctx.stat(reference).mtime,
  );
  async function print(line: string): Promise<void> {
    const instant = await parseDate(line, now, zone);
    if (instant) ctx.printLine(strftime(format, { ...instant, ...zone.at(instant.seconds) }));
    else ctx.fail(`invalid date '${line}'`);
    if (ctx.spend(STEPS_PER_DATE + format.length * 20)) await ctx.pause();
  }
  if (file === undefined) return print(text ?? "now");
  const lines = ctx.lines(ctx.open(file));
  for (let line; (line = await lines.read()) !== undefined;) await print(line);
});
