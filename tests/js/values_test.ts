import { sortKey } from "../../sandboxes/virtual/engines/quickjs/host/sort_key.ts";
import { Journal } from "../../sandboxes/virtual/engines/quickjs/journal.ts";
import { decode, encode } from "../../sandboxes/virtual/engines/quickjs/serialization.ts";
import { seeded } from "../support/random.ts";
import { assertEquals, assertThrows, test } from "../support/test.ts";
import { inline, outputOf } from "./support.ts";

test("values survive the wire", () => {
  const texts = ["", "a\0é", "\ud800字", "é".repeat(200), "字\udc00".repeat(200)];
  const value = [undefined, null, true, false, -0, NaN, 2 ** 53, Uint8Array.of(0, 255), texts];
  assertEquals(decode(encode(value)), value);
});

test("text with NULs and a BOM is read and written unchanged", async () => {
  const files = { small: "\ufeffa\0b", large: "\ufeff字\0".repeat(5000) };
  const code = `for (const name of ["small", "large"]) console.log(fs.readFileSync(name, "utf8"))`;
  assertEquals(await outputOf(inline(code), { files }), `${files.small}\n${files.large}\n`);
});

test("a reviver and JSON.rawJSON keep 64-bit ids exact", async () => {
  const files = { "a.json": '{"id" : 12345678901234567891,"rows":[{"a:":"x\\":","n":1.50},null]}' };
  const code = `const text = fs.readFileSync("a.json", "utf8");
    const data = JSON.parse(text, (key, value, { source }) => key === "id" ? BigInt(source) : value);
    console.log(JSON.stringify(data, (_, v) => typeof v === "bigint" ? JSON.rawJSON(v + 1n) : v));
    console.log(JSON.stringify(JSON.parse(text, (_, v, { source }) => source ? JSON.rawJSON(source) : v)))`;
  assertEquals((await outputOf(inline(code), { files })).split("\n"), [
    '{"id":12345678901234567892,"rows":[{"a:":"x\\":","n":1.5},null]}',
    files["a.json"].replace(" : ", ":"),
    "",
  ]);
});

test("sort keys order ASCII as the host's collator does", () => {
  const random = seeded(7);
  const printable = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i));
  const word = () =>
    Array.from({ length: random.int(0, 5) }, () => random.pick([..."aAbB 1-_"])).join("");
  const words = [...printable, ...Array.from({ length: 2000 }, word)];
  const byKey = (a, b) => sortKey(a) < sortKey(b) ? -1 : Number(sortKey(a) > sortKey(b));
  assertEquals(words.toSorted(byKey), words.toSorted(new Intl.Collator("en-US").compare));
  assertEquals(sortKey("é"), false);
});

test("a journal repeats values and errors, until it has no room", () => {
  const journal = new Journal(1000);
  const bytes = Uint8Array.of(1);
  const fail = () => {
    throw new Error("once");
  };
  journal.record(() => bytes);
  assertThrows(() => journal.record(fail));
  bytes[0] = 2;
  journal.rewind();
  assertEquals(journal.record(fail), Uint8Array.of(1));
  assertThrows(() => journal.record(() => 0), Error, "once");
  assertEquals([journal.isReplaying, journal.isWhole], [false, true]);
  journal.record(() => "x".repeat(1000));
  assertEquals(journal.isWhole, false);
});
