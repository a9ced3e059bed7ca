import { RecordReader } from "../../sandboxes/virtual/engines/sqlite/shell/records.ts";
import { Script } from "../../sandboxes/virtual/engines/sqlite/shell/script.ts";
import { splitWords } from "../../sandboxes/virtual/engines/sqlite/shell/words.ts";
import { toBytes, toText } from "../../src/core/bytes.ts";
import { seeded } from "../support/random.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, test } from "../support/test.ts";

const AWKWARD = [..."ab é霧,;\"'\\\t\n\r-/*.#[]`", '""', "\r\n"];
const CSV = { column: 0x2c, row: 0x0a, quotes: true };

function texts(seed: number) {
  const random = seeded(seed);
  const list = (most: number, make) => Array.from({ length: random.int(1, most) }, make);
  const text = (most = 8) => list(most, () => random.pick(AWKWARD)).slice(1).join("");
  return { random, list, text };
}

function readAll(content: string, dialect, warn) {
  const reader = new RecordReader(toBytes(content), dialect, warn);
  const records = [];
  for (let fields; (fields = reader.next());) records.push(fields.map(toText));
  return records;
}

test("well-formed CSV is read back exactly, with no warning", () => {
  const { random, list, text } = texts(1);
  const field = (value: string) =>
    /[",\r\n]/.test(value) || random.chance(0.2) ? `"${value.replaceAll('"', '""')}"` : value;
  for (let i = 0; i < 1000; i++) {
    const records = list(4, () => list(4, () => text()));
    const lines = records.map((fields) => fields.map(field) + random.pick(["\n", "\r\n"]));
    const content = random.pick(["", "\ufeff"]) + lines.join("");
    assertEquals(readAll(content, CSV, (_, message) => assert(false, message)), records);
  }
});

test("whatever the bytes, the CSV reader ends and loses no letter", () => {
  const { random, text } = texts(2);
  const letters = (content: string) => content.replace(/\P{L}/gu, "");
  for (let i = 0; i < 2000; i++) {
    const content = text(30);
    const escape = random.pick([undefined, 0x5c]);
    const dialect = { ...CSV, quotes: random.chance(0.8), escape, quotedEscape: escape };
    assertEquals(letters(readAll(content, dialect, () => {}).join()), letters(content));
  }
});

test("quoted words of a dot command come back as they were", () => {
  const { list, text } = texts(3);
  for (let i = 0; i < 1000; i++) {
    const words = list(4, () => text());
    const line = `.${words.map((word) => JSON.stringify(word)).join(" ")}`;
    assertEquals(splitWords(line).map((word) => word.text), words);
  }
});

test("a script is cut between statements, never inside a quote or a comment", async () => {
  const { random, list, text } = texts(4);
  const token = () =>
    random.pick([
      `'${text().replaceAll("'", "''")}'`,
      `[${text().replaceAll("]", "")}]`,
      `/*${text().replaceAll("*", "")}*/`,
      `--${text().replaceAll("\n", "")}\n`,
    ]).replaceAll("\r", "");
  for (let i = 0; i < 1000; i++) {
    const pieces = list(4, () => random.pick([".print ';", `SELECT ${list(3, token).join(" ")};`]));
    const lines = pieces.join("\n").split(/(?<=\n)/);
    const script = new Script(() => lines.shift(), () => true);
    for (const piece of pieces) assertEquals((await script.next())?.text, piece);
    assertEquals(await script.next(), undefined);
  }
});

test("dot commands with random arguments fail cleanly or work", async () => {
  const { random, list, text } = texts(5);
  const names =
    ("backup bail cd changes databases dbconfig dump echo headers import indexes mode " +
      "nullvalue once open output parameter print read restore schema separator show tables width")
      .split(" ");
  const words =
    "f.csv t on box insert set list --csv --skip --wrap --widths --schema --indent -3 0 %"
      .split(" ").concat("constructor", "''");
  const argument = () => random.chance(0.8) ? random.pick(words) : text();
  for (let i = 0; i < 150; i++) {
    const lines = list(6, () => `.${random.pick(names)} ${list(4, argument).slice(1).join(" ")}`);
    const script = `CREATE TABLE t(a, b);\n${lines.join("\n")}\nSELECT 'a b', 1;`;
    const files = { "/workspace/f.csv": text(30), "/workspace/script": script };
    const { stderr, exitCode } = await testSandbox({ files }).exec("sqlite3 < script");
    // The shell's own messages have no prefix, so one with a prefix is an exception that escaped.
    assert(exitCode <= 2 && !/^sqlite3: (?!.*not supported)/m.test(stderr), `${script}\n${stderr}`);
  }
});
