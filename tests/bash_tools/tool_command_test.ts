import { jsonSchema, tool } from "ai";
import { z } from "zod";
import { addToolCommand, offloadToolOutputs } from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
  assertThrows,
  test,
} from "../support/test.ts";
import { COWS, EVERY_BYTE, source, text, withSink } from "./support.ts";

async function shellWith(tools) {
  const calls = [];
  const listCows = tool({
    description: "List the cows. Four to a page.",
    inputSchema: z.object({ page: z.int().default(1) }),
    execute: ({ page }) => (calls.push(page), COWS.slice(4 * page - 4, 4 * page)),
  });
  return { calls, ...await withSink({}, { toolCommands: { listCows, ...tools } }) };
}

test("a loop over fifty pages is one step", async () => {
  const { run, sent, calls } = await shellWith();
  await run(`for p in $(seq 50); do tool listCows "{\\"page\\":$p}"; done |
    jq -s 'add | map(.id) | add' > sum.txt && send sum.txt`);
  assertEquals([sent[0].content, calls.length], ["19900\n", 50]);
});

test("input may be absent or come from stdin, which is otherwise left alone", async () => {
  const { run, calls } = await shellWith();
  await run(`echo '{"page":7}' | tool listCows -; seq 2 | while read n; do tool listCows; done`);
  assertEquals(calls, [7, 1, 1]);
});

test("piped or redirected input needs no dash, and an empty pipe is an error", async () => {
  const { run, calls } = await shellWith();
  await run(`echo '{"page":7}' | tool listCows; tool listCows <<< '{"page":8}'
    tool listCows < /dev/null; echo '{"page":7}' | tool listCows '{"page":9}'`);
  const { exitCode, stderr } = await run("jq -n empty | tool listCows");
  assertEquals([calls, exitCode], [[7, 8, 1, 9], 2]);
  assertStringIncludes(stderr, "not usable JSON");
});

test("a loop's input is left alone while its writer is still running", async () => {
  const { run, calls } = await shellWith();
  await run(`{ echo '{"page":7}'; sleep 0.5; echo '{"page":8}'; } |
    while read -r line; do tool listCows; done`);
  assertEquals(calls, [1, 1]);
});

test("--help lists the tools, and gives one tool's schema", async () => {
  const { run, tools } = await shellWith();
  assertStringIncludes(tools.bash.description, "listCows");
  assertMatch((await run("tool --help")).stdout, /\nlistCows: List the cows\.\n$/);
  const [description, schema] = (await run("tool listCows --help")).stdout.split("\n");
  assertEquals(description, "List the cows. Four to a page.");
  assertEquals(JSON.parse(schema).properties.page.type, "integer");
  assertEquals((await run("tool constructor")).exitCode, 127);
});

test("bad input never reaches the tool", async () => {
  const properties = { barn: { type: "integer" } };
  const execute = () => calls.push("ran");
  const { run, calls } = await shellWith({
    plain: tool({ inputSchema: jsonSchema({ type: "object", properties }), execute }),
    branching: tool({
      inputSchema: jsonSchema({ type: "object", properties, required: ["barn"], if: {}, then: {} }),
      execute,
    }),
  });
  const reasons = {
    [`listCows '{"page":"1"}'`]: "invalid input: page:",
    [`listCows '{page:1}'`]: "not usable JSON",
    [`listCows --page 1`]: "one JSON argument",
    [`plain '{"barn":9007199254740993}'`]: "9007199254740993 would be rounded",
    [`plain '{"barn":"3"}'`]: "invalid input: barn:",
    [`branching '{}'`]: "invalid input: barn:",
    [`branching '{"barn":"3"}'`]: "invalid input: barn:",
  };
  for (const [args, reason] of Object.entries(reasons)) {
    const { stderr, exitCode } = await run(`tool ${args}`);
    assertStringIncludes(stderr, reason, args);
    assertEquals(exitCode, 2);
  }
  assertEquals(calls, []);
});

test("a call that needs approval is refused, never run", async () => {
  const inputSchema = z.object({ amount: z.number() });
  const execute = ({ amount }) => calls.push(amount);
  const { run, calls } = await shellWith({
    always: tool({ inputSchema, execute, needsApproval: true }),
    large: tool({
      inputSchema,
      execute,
      needsApproval: ({ amount }) => Promise.resolve(amount > 9),
    }),
  });
  for (const name of ["always", "large"]) {
    assertMatch((await run(`tool ${name} '{"amount":10}'`)).stderr, /needs the user's approval/);
  }
  await run(`tool large '{"amount":1}'`);
  assertEquals(calls, [1]);
});

test("a failure goes to stderr and stops the chain", async () => {
  const failures = {
    thrown: source(() => Promise.reject(new Error("barn closed"))),
    mcp: source(() => ({ isError: true, content: [text("barn closed")] })),
    returned: source(() => ({ error: "barn closed" })),
    http: source(() => new Response("barn closed", { status: 500 })),
  };
  const { run } = await shellWith(failures);
  for (const name of Object.keys(failures)) {
    const { stdout, stderr, exitCode } = await run(`tool ${name} && echo after`);
    assertEquals([stdout, exitCode], ["", 1]);
    assertStringIncludes(stderr, "barn closed");
  }
});

test("send holds a file back after a failed call, until it is asked again", async () => {
  const { run, sent } = await shellWith();
  for (
    const fetch of [
      "tool listCows $p | cat",
      "echo $(tool listCows $p)",
      "echo listCows | xargs -I_ tool _ $p",
    ]
  ) {
    const { stderr, exitCode } = await run(
      `for p in {} bad {}; do ${fetch}; done > r && send r; send r`,
    );
    assertMatch(stderr, /Not sent: a tool call .* failed/);
    assertEquals([exitCode, sent], [1, []]);
  }
  assertEquals((await run("send r")).exitCode, 0);
});

test("stdout has the data alone, and exactly", async () => {
  const { run, sandbox } = await shellWith({
    bytes: source(() => EVERY_BYTE),
    streaming: source(async function* () {
      yield "working";
      yield 2n ** 64n;
    }),
    parts: source(() => ({
      content: [text("One cow."), { type: "image", mimeType: "image/png", data: "AAEC" }],
      structuredContent: [1],
    })),
  });
  await run("tool bytes | cat > b");
  assertEquals(await sandbox.readBytes("b"), EVERY_BYTE);
  assertEquals((await run("tool streaming")).stdout, "18446744073709551616\n");
  const { stdout, stderr } = await run("tool parts");
  assertEquals(JSON.parse(stdout), [1]);
  assertStringIncludes(stderr, "One cow.");
  assertEquals(await sandbox.readFile(/saved as (\S+)/.exec(stderr)[1]), "\0\x01\x02");
});

test("a tool that is wrapped for offloading gives the shell its data", async () => {
  const sandbox = testSandbox();
  addToolCommand(sandbox, offloadToolOutputs({ all: source(() => COWS) }, { sandbox }));
  assertEquals(JSON.parse((await sandbox.exec("tool all")).stdout), COWS);
});

test("a timeout reaches a tool that hangs", async () => {
  const sandbox = testSandbox();
  let signal;
  addToolCommand(sandbox, {
    hang: source((_, options) => new Promise(() => signal = options.abortSignal)),
  });
  assert((await sandbox.exec("tool hang", { timeout: 300 })).interrupted && signal.aborted);
});

test("what cannot be a command is refused at once", async () => {
  const { tools, sandbox } = await withSink();
  assertThrows(() => addToolCommand({}, {}), TypeError, "defineCommand");
  assertThrows(() => addToolCommand(sandbox, { ask: source() }), TypeError, "no execute");
  assertThrows(() => addToolCommand(sandbox, tools), TypeError, "uses a sandbox");
});

test("every JSON part of a result reaches stdout, also among prose", async () => {
  const content = [text("Found two:"), text('{"id":1}'), text('{"id":22}')];
  const { run } = await shellWith({ find: source(() => ({ content })) });
  assertEquals((await run("tool find | jq .id")).stdout, "1\n22\n");
});

test("an API's error object is a failure, and holds back any send on that sandbox", async () => {
  const { sandbox, sent, run } = await withSink();
  addToolCommand(sandbox, { page: source(() => ({ error: { code: 429, message: "Slow down" } })) });
  assertMatch(
    (await run("{ echo id; timeout 9 tool page; } > f; send f")).stderr,
    /Slow down[^]*Not sent/,
  );
  assertEquals(sent, []);
});

test("a resource is the data, and the sentence above it is not", async () => {
  const resource = { uri: "file:///a.csv", mimeType: "text/csv", text: "a,b\n" };
  const content = [text("Here is the export."), { type: "resource", resource }];
  const { run } = await shellWith({ find: source(() => ({ content })) });
  assertEquals((await run("tool find")).stdout, "a,b\n");
});

test("pages of text never run into each other", async () => {
  const { run } = await shellWith({ page: source(() => "a,1\nb,2") });
  assertEquals((await run("tool page; tool page")).stdout, "a,1\nb,2\na,1\nb,2\n");
});

test("stdout gets a table before the JSON about it, and every value and resource", async () => {
  const csv = "id,kg\n1,20\n2,30\n3,40\n";
  const resource = (text) => ({ type: "resource", resource: { uri: "page", text } });
  const markdown = "| id | kg |\n|---|---|\n| 1 | 20 |\n";
  for (
    const [result, stdout] of [
      [{ content: [text(csv), text('{"next":2}')] }, csv],
      [{ content: [text(csv)], structuredContent: { rows: 3 } }, csv],
      [{ content: [text(markdown), text("[[1,20]]")] }, "[[1,20]]\n"],
      [{ content: ["pear", "42", "true"].map(text) }, "pear\n42\ntrue\n"],
      [{ content: [text("Two pages."), resource("[1]"), resource("[2,3]")] }, "[1]\n[2,3]\n"],
    ]
  ) {
    const { run } = await shellWith({ find: source(() => result) });
    assertEquals((await run("tool find")).stdout, stdout);
  }
});

test("a failure fails the command in whichever form it comes", async () => {
  for (
    const execute of [
      () => Promise.reject({ code: 429, message: "Slow down" }),
      () => ({ data: null, errors: [{ message: "Slow down" }] }),
      () => ({ content: [text('{"error":"Slow down"}')] }),
      () => [Response.json(COWS), new Response("Slow down", { status: 429 })],
    ]
  ) {
    const { stdout, stderr, exitCode } = await (await shellWith({ page: source(execute) }))
      .run("tool page");
    assertEquals([stdout, exitCode], ["", 1]);
    assertStringIncludes(stderr, "Slow down");
  }
});

test("input that a JSON Schema allows is not refused", async () => {
  const properties = {
    name: { type: "string", pattern: "^\\p{L}+$" },
    link: { type: "string", format: "uri-reference" },
    barn: { type: "integer", nullable: true },
    sort: { enum: [{ by: "id" }] },
    format: { type: "string" },
  };
  const echo = tool({ inputSchema: jsonSchema({ type: "object", properties }), execute: (x) => x });
  const { run } = await shellWith({ echo });
  const input = { name: "Zoë", link: "a/b", barn: null, sort: { by: "id" } };
  assertEquals(JSON.parse((await run(`tool echo '${JSON.stringify(input)}'`)).stdout), input);
  assertEquals((await run(`tool echo '{"barn":"3"}'`)).exitCode, 2);
  assertEquals((await run(`tool echo '{"format":3}'`)).exitCode, 2);
});

test("a key that the tool would drop is refused, and one that it renames is not", async () => {
  const inputSchema = z.object({
    where: z.array(z.object({ barn: z.int() })).optional(),
    extra: z.looseObject({}).optional(),
    per_page: z.int().optional(),
  }).transform(({ per_page, ...rest }) => ({ ...rest, size: per_page }));
  const { run, calls } = await shellWith({
    find: tool({ inputSchema, execute: ({ size }) => size }),
  });
  assertMatch((await run(`tool listCows '{"pgae":2}'`)).stderr, /invalid input: .*"pgae"/);
  assertMatch(
    (await run(`tool find '{"where":[{"barn":1,"age":2}]}'`)).stderr,
    /where\.0: .*"age"/,
  );
  assertEquals([(await run(`tool find '{"per_page":3,"extra":{"a":1}}'`)).stdout, calls], [
    "3\n",
    [],
  ]);
});
