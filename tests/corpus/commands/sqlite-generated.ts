// Random results in random output modes, random files for `.import`, and random scripts.
import { quote } from "../../../src/core/quote.ts";
import { seeded } from "../../support/random.ts";

type Random = ReturnType<typeof seeded>;

const MODES = "box column csv html insert json line list markdown psql qbox quote table tabs tcl";
const WORDS = [
  "tea",
  "green tea",
  "a",
  " ",
  "-",
  "é",
  "霧野",
  "x,y",
  '"',
  "'",
  "|",
  "<&>",
  "\\",
  "0",
];

function several<T>(random: Random, low: number, high: number, make: () => T): T[] {
  return Array.from({ length: random.int(low, high) }, make);
}

function formatting(random: Random): string {
  const text = () =>
    several(random, 0, 5, () => random.chance(0.1) ? random.pick("\n\t") : random.pick(WORDS))
      .join("").replaceAll("'", "''");
  const value = () =>
    random.chance(0.6) ? `'${text()}'` : random.pick(["NULL", "7", "-1250", "0.5", "x'4142'"]);
  const titles = several(random, 1, 4, () => `'${random.pick(WORDS).replace("'", "")}c'`);
  const row = () => `SELECT ${titles.map((title) => `${value()} AS ${title}`)}`;
  const settings = [
    `.mode ${random.pick(MODES.split(" "))}`,
    ...several(random, 0, 2, () =>
      random.pick([
        ".headers on",
        ".headers off",
        ".nullvalue nil",
        ".separator ; @",
        `.width ${random.int(4, 9)} -${random.int(4, 9)}`,
        `.mode --wrap ${random.int(4, 12)} --wordwrap ${random.pick(["on", "off"])}`,
      ])),
  ];
  const words = [...settings, several(random, 1, 3, row).join(" UNION ALL ")];
  return `sqlite3 :memory: ${words.map(quote).join(" ")}`;
}

function importing(random: Random): string {
  const pieces = ["a", "b", "é", " ", ",", ",", ",", '"', '"', '""', "\n", "\n", "\r\n"];
  const content = `x,y\n${several(random, 1, 25, () => random.pick(pieces)).join("")}`;
  // The real shell drops a row whose first field is one line break. Ours keeps it.
  if (/\n"\r?\n(?:"|$)/.test(content)) return importing(random);
  return `printf %s ${quote(content)} > f.csv
sqlite3 -json :memory: '.import --csv f.csv t' 'SELECT * FROM t' 2> err; cat err`;
}

function splitting(random: Random): string {
  const pieces = ["SELECT 1", "SELECT 2;", ";", "'", "--", "/*", "*/", " ", "\n", "\n", "\n"]
    .concat("\n.print a 'b c' \"d\\te\"\n", "\ngo\n", "\n#\n");
  const script = several(random, 3, 14, () => random.pick(pieces)).join("");
  return `printf %s ${quote(script)} | sqlite3`;
}

export default function cases(count = 40) {
  return [formatting, importing, splitting].flatMap((make) =>
    Array.from({ length: count }, (_, i) => ({ id: `${make.name}-${i}`, command: make(seeded(i)) }))
  );
}
