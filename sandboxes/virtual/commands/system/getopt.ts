// util-linux's `getopt`, which puts a script's arguments in a form that `eval set --` can take.
import { quote } from "../../../../src/core/quote.ts";
import { command, CommandError, type Program } from "../../command/mod.ts";

const OPTIONS = {
  short: { short: "o", long: "options", value: "LETTERS", help: "such as ab:c::" },
  long: { short: "l", long: "longoptions", value: "NAMES", help: "such as all,out:" },
  name: { short: "n", long: "name", value: "NAME", help: "the name in messages" },
  quiet: { short: "q", long: "quiet", help: "report no errors" },
  silent: { short: "Q", long: "quiet-output", help: "print no result" },
  unquoted: { short: "u", long: "unquoted", help: "do not quote" },
  test: { short: "T", long: "test", help: "exit with 4" },
};

/** Collects options in their plain form. Colons after a name mean a value: `::` an optional one. */
class Reader {
  readonly words: string[] = [];
  readonly problems: string[] = [];

  constructor(readonly args: string[], readonly show: (text: string) => string) {}

  long(arg: string, specs: string[]): void {
    const [, given, value] = /^--([^=]*)(?:=(.*))?$/s.exec(arg)!;
    const all = specs.map((spec) => /^(.*?)(:{0,2})$/s.exec(spec)!);
    const exact = all.find(([, name]) => name === given);
    const found = exact ? [exact] : all.filter(([, name]) => name.startsWith(given));
    if (found.length === 0) return void this.problems.push(`unrecognized option '${arg}'`);
    if (found.length > 1) return void this.problems.push(`option '${arg}' is ambiguous`);
    const [, name, colons] = found[0];
    if (colons || value === undefined) this.#add(`--${name}`, colons, value);
    else this.problems.push(`option '--${name}' doesn't allow an argument`);
  }

  short(arg: string, spec: string): void {
    for (let at = 1; at < arg.length; at++) {
      const index = arg[at] === ":" ? -1 : spec.indexOf(arg[at]);
      const [colons] = /^:{0,2}/.exec(spec.slice(index + 1))!;
      if (index < 0) this.problems.push(`invalid option -- '${arg[at]}'`);
      else if (colons) return this.#add(`-${arg[at]}`, colons, arg.slice(at + 1) || undefined);
      else this.#add(`-${arg[at]}`, "");
    }
  }

  #add(flag: string, colons: string, attached?: string): void {
    const value = attached ?? (colons === ":" ? this.args.pop() : "");
    if (value === undefined) this.problems.push(`option '${flag}' requires an argument`);
    else this.words.push(colons ? `${flag} ${this.show(value)}` : flag);
  }
}

/** In the old form, the short options come first and nothing is quoted. */
function modernise(args: readonly string[]): readonly string[] {
  return /^[^-]/.test(args[0] ?? "") ? ["-u", "-o", args[0], "--", ...args.slice(1)] : args;
}

export const getopt: Program = command({
  summary: "Put a script's arguments in a form that eval set -- can take.",
  usage: "[OPTION]... -- ARG...",
  options: OPTIONS,
  ordered: true,
  rewrite: modernise,
}, (ctx) => {
  const { options, operands, process } = ctx;
  if (options.has("test")) return ctx.status = 4;
  const given = options.get("short") ?? operands.shift();
  if (given === undefined) throw new CommandError("missing optstring argument", 2);
  const [, order, calm, short] = /^([-+]?)(:?)(.*)$/s.exec(given)!;
  const long = options.all("long").flatMap((text) => text.match(/[^,\s]+/g) ?? []);
  const show = options.has("unquoted") ? String : quote;
  const reader = new Reader(operands.reverse(), show);
  const rest: string[] = [];
  for (let arg; (arg = operands.pop()) !== undefined && arg !== "--";) {
    process.budget.spend(200 + arg.length * 50 + long.length * 50);
    if (arg.startsWith("--")) reader.long(arg, long);
    else if (/^-./s.test(arg)) reader.short(arg, short);
    else if (order === "-") reader.words.push(show(arg));
    else if (rest.push(arg) && order === "+") break;
  }
  for (const problem of options.has("quiet") || calm ? [] : reader.problems) {
    process.stderr.write(`${options.get("name") ?? "getopt"}: ${problem}\n`);
  }
  const words = [
    ...reader.words,
    "--",
    ...[...rest, ...operands.reverse()].map((arg) => show(arg)),
  ];
  if (!options.has("silent")) ctx.printLine(` ${words.join(" ")}`);
  ctx.status = +(reader.problems.length > 0);
});
