import { parse, stringify } from "../../src/core/yaml.ts";
import { seeded } from "../support/random.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";

async function edit(text, filter, { name = "f.yaml", flags = "" } = {}) {
  const sandbox = testSandbox({ files: { [name]: text }, env: { FILTER: filter } });
  const result = await sandbox.exec(`yq -i ${flags} "$FILTER" ${name}`);
  return { ...result, text: await sandbox.readFile(`/workspace/${name}`) };
}

const ODD = `%YAML 1.2
---
# head

zip:   007   # aligned
big: 123456789012345678901234567890
v: [1.10, 1e3, 0x1F, -0.0, .nan, +1, 1_000]
flag: no
day: 2026-01-31 10:00:00
'quoted': 'it''s'
empty:
ref: !Ref Bucket
text: >- # folded
    one
    two

200: ok
n: 1
...
`;
const ANCHORS = "base: &b\n  x: 1\n  y: 2\none:\n  <<: *b\n  y: 3\ntwo: *b\n";

const EDITS = [
  [ODD, ".", ODD],
  [ODD, ".n += 1", ODD.replace("n: 1", "n: 2")],
  [
    ODD,
    '.quoted = "a\'b" | .empty = 1 | .ref = "Queue"',
    ODD.replace("it''s", "a''b").replace("empty:", "empty: 1").replace("Bucket", "Queue"),
  ],
  [ODD, ".v[0] = 1.1", ODD.replace("1.10", "1.1")],
  [ODD, ".text = 1", ODD.replace(">- # folded\n    one\n    two", "1 # folded")],
  ["a: 1 # one\n", ".a = {b: [1]}", "a: # one\n  b:\n    - 1\n"],
  [
    "a: # one\n    b: 1\nc: 2\n",
    '.a.d = {e: 1} | .f = "x\\ny"',
    "a: # one\n    b: 1\n    d:\n        e: 1\nc: 2\nf: |-\n    x\n    y\n",
  ],
  ["a:\n  b: 1\nc: 2", "del(.a.b)", "a: {}\nc: 2"],
  ["a: 1\n# about b\nb: 2 # b\nc: 3\n", "del(.b)", "a: 1\n# about b\nc: 3\n"],
  [
    "l:\n- b # B\n# above a\n- a # A\n",
    '.l |= sort + ["no"]',
    'l:\n# above a\n- a # A\n- b # B\n- "no"\n',
  ],
  [
    "- k: 1 # one\n  v: 007\n- k: 2 # two\n  v: 008\n",
    "del(.[0]) | .[0].k = 3",
    "- k: 3 # two\n  v: 008\n",
  ],
  ["- a: 1\n  b: 2\n", "del(.[0].a)", "- b: 2\n"],
  ["old: 007 # kept\nz: 1\n", 'with_entries(.key |= sub("old"; "new"))', "new: 007 # kept\nz: 1\n"],
  [
    "a:\n  on: no # c\n  r: !Ref X\nb: {}\n",
    ".b.c = .a | del(.a)",
    "b:\n  c:\n    on: no # c\n    r: !Ref X\n",
  ],
  [
    'a: ["x", "y"] # c\nb: {k: 1}\n',
    '.a += ["z"] | .b.l = "p, q"',
    'a: ["x", "y", "z"] # c\nb: {k: 1, l: "p, q"}\n',
  ],
  ["a: [\n  1, # one\n  2, # two\n  3\n]\n", ".a -= [2]", "a: [\n  1, # one\n  3\n]\n"],
  [ANCHORS, ".one.x = 5", ANCHORS.replace("y: 3\n", "y: 3\n  x: 5\n")],
  [ANCHORS, "(.base, .one, .two).x = 9", ANCHORS.replace("x: 1", "x: 9")],
  [ANCHORS, ".two.x = 5", ANCHORS.replace("two: *b", "two:\n  x: 5\n  y: 2")],
  ["k: A\n---\n# b\nk: B\n", '(select(.k == "B") | .v) = 1', "k: A\n---\n# b\nk: B\nv: 1\n"],
  ["k: A\n---\n# b\nk: B\n---\nk: C\n", 'select(.k != "B")', "k: A\n---\nk: C\n"],
  ["\ufeffa: 1\r\nb: |\r\n  x\r\n", ".c = [1]", "\ufeffa: 1\r\nb: |\r\n  x\r\nc:\r\n  - 1\r\n"],
  ["# only a comment", ".a = 1", "# only a comment\na: 1\n"],
  ["", ".a = 1", "a: 1\n"],
];

for (const [before, filter, after] of EDITS) {
  test(`yq -i changes only what the filter does: ${filter}`, async () => {
    const { stderr, text } = await edit(before, filter);
    assertEquals([stderr, text], ["", after]);
  });
}

test("yq -i keeps a JSON file JSON, unless it is told otherwise", async () => {
  const json = '{"a": 1.50}';
  assertEquals(
    (await edit(json, '.b = "x"', { name: "f.json" })).text,
    '{\n  "a": 1.50,\n  "b": "x"\n}\n',
  );
  assertEquals((await edit(json, ".", { flags: "-P" })).text, "a: 1.50\n");
});

const REFUSALS = [
  [ANCHORS, ".base.x = 9", /an anchor's value but not \.one\.x, \.two/],
  [ANCHORS, "del(.base)", /an anchor's value but not \.one, \.two/],
  ["k: A\n---\nk: B\n", 'select(.k == "B") | .n = 1', /would be lost/],
  ["k: A\n", "empty", /would be lost/],
  ["l: [1, 2]\n", ".l[] | . + 1", /one result for each document/],
  ["k: 1\n---\nk: a\n---\nk: 2\n", ".k += 1", /cannot be added/],
  ["a: !Ref X\nb: X\n", ".c = [.a]", /the tag !Ref/],
  ["l:\n- &a {k: 2}\n- [*a]\n", ".l |= reverse", /unchanged/],
];

for (const [before, filter, message] of REFUSALS) {
  test(`yq -i leaves the file alone rather than lose something: ${filter}`, async () => {
    const { exitCode, stderr, text } = await edit(before, filter);
    assert(exitCode > 0);
    assertMatch(stderr, message);
    assertEquals(text, before);
  });
}

test("yq -i writes none of several files unless it can write all", async () => {
  const sandbox = testSandbox({ files: { a: "k: 1\n", b: "k: x\n" } });
  assertEquals((await sandbox.exec("yq -i '.k += 1' a b; cat a")).stdout, "k: 1\n");
});

test("after random edits, another parser reads what jq gives", async () => {
  const random = seeded(15);
  const TEXTS = [
    "a",
    "no",
    "007",
    "",
    " x",
    "a: b",
    "#",
    "x\ny\n",
    "x\n y",
    "- z",
    "é\u0085",
    "1.10",
    "[",
    "'",
    "null",
    "a\n\n",
  ];
  const value = (depth) => {
    const some = () => Array.from({ length: random.int(0, 3) }, () => value(depth - 1));
    const kind = random.int(0, depth > 0 ? 5 : 1);
    if (kind < 2) return random.pick(kind ? TEXTS : [1, -2.5, true, null]);
    return kind < 4
      ? some()
      : Object.fromEntries(some().map((inner) => [random.pick(TEXTS), inner]));
  };
  for (let round = 0; round < 40; round++) {
    const before = { a: value(3), b: value(3), c: [value(2), value(2)] };
    const yaml = random.chance(0.2)
      ? JSON.stringify(before, null, random.int(0, 2))
      : stringify(before);
    const path = `([paths] | .[${random.int(0, 99)} % length])`;
    const filter = random.pick([
      `setpath(${path}; ${JSON.stringify(value(2))})`,
      `delpaths([${path}])`,
      `.c += [getpath(${path})] | .c |= reverse`,
      `walk(if type == "object" then .k = ${JSON.stringify(value(1))} end)`,
    ]);
    const sandbox = testSandbox({
      files: { f: yaml, j: JSON.stringify(before) },
      env: { FILTER: filter },
    });
    const { stdout, stderr } = await sandbox.exec(`yq -i "$FILTER" f && jq "$FILTER" j`);
    assertEquals(stderr, "", `${filter}\n${yaml}`);
    assertEquals(
      parse(await sandbox.readFile("/workspace/f")),
      JSON.parse(stdout),
      `${filter}\n${yaml}`,
    );
  }
});
