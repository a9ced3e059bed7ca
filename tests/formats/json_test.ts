import { toText } from "../../src/core/bytes.ts";
import { FormatError } from "../../src/formats/mod.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { assertReads, assertRefuses, convert, read, testMeter } from "./support.ts";

const CSV = "a,b\n1,x\n2.50,y\n";
const RECORDS = '{"a":1,"b":"x"},{"a":2.50,"b":"y"}';

for (
  const [name, text, format = "json", options] of [
    ["an array", `[${RECORDS}]`],
    ["lines", '{"a":1,"b":"x"}\r\n\r\n{"b":"y","a":2.50}', "jsonl"],
    ["indented documents in a row", '{\n "a": 1,\n "b": "x"\n}\n{"a": 2.50, "b": "y"}', "jsonl"],
    ["pages in a row", '[{"a":1,"b":"x"}]\n[]\n[{"a":2.50,"b":"\\u0079"}]'],
    ["comments, a fence and a last comma", `\`\`\`json\n// rows\n[${RECORDS}, /* end */]\n\`\`\``],
    ["a name that lies", `[${RECORDS}]`, "json", { name: "t.csv" }],
    ["an array in an object", `{"meta":{"tags":[1]},"data":[${RECORDS}],"errors":[]}`],
    ["an array further in", `{"ok":true,"result":{"orders":[${RECORDS}]}}`],
    ["an array with a usual name", `{"links":[{"u":1}],"items":[${RECORDS}]}`],
    ["a named array", `{"x":[{"u":1}],"y":{"z":[${RECORDS}]}}`, "json", { part: "y.z" }],
    ["rows under a header", '[["a","b"],[1,"x"],[2.50,"y"]]'],
    ["rows on lines", '["a","b"]\n[1,"x"]\n[2.50,"y"]\n', "jsonl"],
    ["rows beside their names", '{"columns":["a","b"],"index":[0,1],"data":[[1,"x"],[2.50,"y"]]}'],
    ["pandas' columns", '{"a":{"0":1,"1":2.50},"b":{"0":"x","1":"y"}}'],
    ["lists as columns", '{"a":[1,2.50],"b":["x","y"]}'],
  ]
) {
  test(`JSON as ${name}`, async () => {
    const { file } = await assertReads(text, CSV, { types: "decimal,text", ...options });
    assertEquals(file.format, format);
  });
}

for (
  const [name, text, csv, options] of [
    ["late and missing keys", '[{"a":1},{},{"b":true,"a":null}]', "a,b\n1,\n,\n,true\n"],
    ["escapes in a nested value", '[{"a":["Zo\\u00e9"]}]', 'a\n"[""Zoé""]"\n'],
    ["plain values", "[1,null,3]", "value\n1\n\n3\n"],
    ["one object", '{"a":1,"b":[1,2]}', 'a,b\n1,"[1,2]"\n'],
    ["one line", '{"a":1,"b":[{"c":2}]}', 'a,b\n1,"[{""c"":2}]"\n', { name: "t.jsonl" }],
    ["records under keys", '{"u1":{"n":1},"u2":{"n":2}}', "key,n\nu1,1\nu2,2\n"],
    ["pandas' columns with an index", '{"a":{"5":1,"7":2}}', "index,a\n5,1\n7,2\n"],
    ["no records", "[]", ""],
    ["no records in an object", '{"data":[],"total":0}', ""],
    [
      "a record that looks like a total",
      '[{"a":"x","n":1},{"a":"Total","n":1}]',
      "a,n\nx,1\nTotal,1\n",
    ],
    ["NaN and Infinity", '[{"a":NaN},{"a":-Infinity},{"a":1}]', "a\n\n-Infinity\n1\n"],
    ["numbers as strings", '[{"a":"99"},{"a":940},{"a":"n/a"}]', "a\n99\n940\n\n", {
      types: "integer",
    }],
    ["strings to preserve", '[{"a":"99","d":"2026-01-02"}]', "a,d\n99,2026-01-02\n", {
      preserve: true,
      types: "text,date",
    }],
    ["a number with three places", '[{"a":1.234,"b":"1,5"}]', "a,b\n1.234,1.5\n"],
  ]
) test(`JSON with ${name}`, () => assertReads(text, csv, options));

test("values of every kind come back as they were, in compact form", async () => {
  const text =
    '[{"id": 12345678901234567890, "v": {"p": 1.50, "s": "a  b\\"", "l": [ 1, NaN, ], "__proto__": {}}},' +
    '{"id": 2, "v": "1"}, {"id": 3, "v": 1e400}, {"id": 4, "v": ""}, {"id": 5, "v": false}]';
  const { bytes, table } = await convert(text, "t.jsonl", { preserve: true });
  assertEquals(table.columns.map(({ type }) => type), ["bigint", "mixed"]);
  assertEquals(toText(bytes).split("\n"), [
    '{"id":12345678901234567890,"v":{"p":1.50,"s":"a  b\\"","l":[1,null],"__proto__":{}}}',
    '{"id":2,"v":"1"}',
    '{"id":3,"v":1e400}',
    '{"id":4,"v":""}',
    '{"id":5,"v":false}',
    "",
  ]);
});

test("the array that was chosen is noted", () =>
  assertReads(`{"data":[${RECORDS}],"more":[{"u":1}]}`, CSV, {
    note: 'read only "#data", not "#more"',
  }));

for (
  const [name, text, parts, options] of [
    ["a cut", '[{"a":1},\n{"a":"x', "ends early, at line 2"],
    ["a cut between records", '[{"a":1},\n{"a":2}', "ends early"],
    ["a bad line", '{"a":1}\n{"a":2}\n{"a":oops}\n', ["line 3", "oops"]],
    ["a missing comma", '[{"a":1} {"a":2}]', "not valid at line 1"],
    ["a bad escape", '[{"a":["\\x"]}]', "invalid string"],
    ["text after it", '[{"a":1}] and more', "not valid"],
    ["Python's quotes", "[{'a': 1}]", "not valid"],
    ["two arrays", '{"x":[{"a":1}],"y":[{"a":2}]}', ['"x", "y"', "#x"]],
    ["no such array", '{"x":[{"a":1}]}', ['no "#z"', '"#x"'], { part: "z" }],
    ["deep nesting", "[".repeat(5000), "nested too deeply"],
    ["no JSON", "Not found", "not valid", { name: "t.json" }],
  ]
) test(`JSON with ${name} is refused`, () => assertRefuses(text, parts, options));

test("a changed document gives what JSON.parse finds in it, wherever a chunk ends", async () => {
  const { pick, int } = seeded(5);
  const pieces = [...'{}[]:" \n\\-.e01', "true", "null", '"a"', "\\u00e9", "é"];
  const valid = '{"a":[1,-0.5e+3,"x\\n",true,{"b":null}],"c":"é😀"}';
  let accepted = 0;
  for (let round = 0; round < 300; round++) {
    const at = int(1, 44);
    const value = valid.slice(0, at) + pick(pieces) + valid.slice(at + int(0, 1));
    const text = `[{"v":[0]},${" ".repeat(round % 4 ? 0 : 65_536 - int(10, 70))}{"v":${value}}]`;
    const expected = await Promise.try(() => JSON.parse(text)).catch(() => undefined);
    const result = await convert(text, "t.json", { name: "t.json" }).catch((error) => error);
    if (expected) assertEquals(JSON.parse(toText(result.bytes)), expected, value);
    else assert(result instanceof FormatError || /,\s*[\]}]/.test(value), value);
    if (expected) accepted++;
  }
  assert(accepted > 20);
});

test("an array that is larger than the memory streams", async () => {
  const text = `{"n":1,"data":[${Array(60_000).fill(`{"a":1,"b":"${"x".repeat(130)}"}`)}]}`;
  const { table } = await read(text, { meter: testMeter({ maxBytes: 6e6 }) });
  assertEquals(table.rowCount, 60_000);
});
