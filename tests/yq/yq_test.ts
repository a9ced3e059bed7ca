import { run } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";

const files = {
  "app.yaml": `# The app
name: web   # its name
zip: 007
version: 1.10
id: 12345678901234567890
on: no
since: 2026-01-31
ports:
  - 80 # http
  - 443
limits: {cpu: 2, note: "a, b"}
`,
  "many.yaml": "kind: A\nn: 1\n---\n# second\nkind: B\nn: 2\n---\n",
  "merge.yaml": "base: &b {x: 1, y: 2}\none:\n  <<: *b\n  y: 3\n",
  "data.json": '{"b": [1.50, {"c": "no"}], "2": null, "1": "a\\nb\\n"}',
};

const PRINTS = [
  ["yq .name app.yaml", "web\n"],
  [
    "yq e -r '.zip, .version, .id, .on, .since' app.yaml",
    "007\n1.10\n12345678901234567890\nno\n2026-01-31\n",
  ],
  ["yq eval .ports app.yaml", "- 80 # http\n- 443\n"],
  ["yq app.yaml", files["app.yaml"]],
  ["yq < app.yaml", files["app.yaml"]],
  [`yq '.name = "api"' app.yaml`, files["app.yaml"].replace("web", "api")],
  ["yq -y '{on, zip, new: \"no\"}' app.yaml", 'on: "no"\nzip: 007\nnew: "no"\n'],
  ["yq '[.on, .since, .limits]' app.yaml", "- no\n- 2026-01-31\n- cpu: 2\n  note: a, b\n"],
  [
    "yq -o=json -I=0 '{zip, version, id}' app.yaml",
    '{"zip":"007","version":1.10,"id":12345678901234567890}\n',
  ],
  ["yq -o json .ports app.yaml", "[\n  80,\n  443\n]\n"],
  ["yq -c .one merge.yaml", '{"x":1,"y":3}\n'],
  ["yq .kind many.yaml", "A\nB\n"],
  ["yq '{n: (.n * 2)} | [.n]' many.yaml", "- 2\n---\n- 4\n"],
  ["yq -N '[.n]' many.yaml", "- 1\n- 2\n"],
  ["yq -s 'map(.n) | add' many.yaml", "3\n"],
  ["yq -P data.json", 'b:\n  - 1.50\n  - c: "no"\n"2": null\n"1": |\n  a\n  b\n'],
  ["yq -n --arg a 1 --argjson b 1 '[$a, $b]'", '- "1"\n- 1\n'],
  [`A=5 B=007 yq -n '[env(A), strenv(A), env(B), "env(A)"]'`, '- 5\n- "5"\n- "007"\n- env(A)\n'],
  ["echo 'b: 1\na: {d: 1, c: 2}' | yq -S .", "a: {c: 2, d: 1}\nb: 1\n"],
  [
    "echo 'a: [0x1F, 1e3, .5, +1, ~, True, .inf, !!str 5]' | yq -c .a",
    '[31,1E+3,0.5,1,null,true,".inf","5"]\n',
  ],
  ["echo '__proto__: {a: 1}' | yq -c .", '{"__proto__":{"a":1}}\n'],
  ["yq -e .none app.yaml; echo $?", "null\n1\n"],
];

for (const [command, stdout] of PRINTS) {
  test(`yq prints: ${command}`, async () => {
    const result = await run(command, { files });
    assertEquals([result.stdout, result.stderr], [stdout, ""]);
  });
}

const FAILURES = [
  ["yq '.a style=\"flow\"' app.yaml", /syntax error[^]*takes jq's language/],
  ["yq .my-key app.yaml", /key\/0 is not defined[^]*\.\["a-b"\]/],
  ["yq ea . app.yaml", /eval-all is not supported here; use -s/],
  ["yq -o csv . app.yaml", /the format csv is not supported/],
  ["yq --front-matter=process . app.yaml", /option --front-matter is not supported/],
  [`yq '.. | select(type == "!!str")' app.yaml`, /jq's are "string"/],
  ["yq 'strenv(NONE)' app.yaml", /NONE is not exported/],
  ["yq '.zip + 1' app.yaml", /cannot be added/],
  [`yq 'if .n == 1 then error("first") end' many.yaml`, /first/],
  ["yq . none.yaml", /none\.yaml: No such file/],
  ["printf 'a: 1\nb: [\n' | yq .", /-: line 3: /],
  ["printf 'a: 1\na: 2\n' | yq .", /line 2: the key "a" is there twice/],
  ["echo '[a]: 1' | yq .", /this key is a list or a mapping/],
  ["echo 'a: &a [*a]' | yq .", /\*a comes before the end/],
  ["printf '%.0s[' {1..5000} | yq .", /nest|depth/i],
];

for (const [command, message] of FAILURES) {
  test(`yq fails: ${command}`, async () => {
    const { exitCode, stdout, stderr } = await run(command, { files });
    assert(exitCode > 0);
    assertEquals(stdout, "");
    assertMatch(stderr, message);
  });
}

test("yq refuses an alias bomb before it expands it", async () => {
  for (
    const level of [
      (i) => `[${Array(9).fill(`*a${i}`)}]`,
      (i) => `{x: *a${i}, y: *a${i}, <<: *a${i}}`,
    ]
  ) {
    const levels = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} ${level(i)}`);
    const bomb = ["a0: &a0 {k: lol}", ...levels].join("\n");
    const { stderr } = await run("yq .a0 f", { files: { f: bomb }, limits: { maxSteps: 5e6 } });
    assertMatch(stderr, /as in an alias bomb/);
  }
});

test("yq spends the step and memory budgets", async () => {
  const big = { f: "- {a: 1, b: 2}\n".repeat(50_000) };
  assertEquals((await run("yq length f", { files: big, limits: { maxSteps: 1e7 } })).exitCode, 124);
  assertEquals(
    (await run("yq length f", { files: big, limits: { maxMemoryBytes: 2e7 } })).exitCode,
    126,
  );
  assertEquals((await run("yq -n 'last(repeat(1))'", { limits: { maxSteps: 1e7 } })).exitCode, 124);
});
