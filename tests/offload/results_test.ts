// A result says when it is less than whole and exact, and never shows more than it should.
import { createMemoryStore, offloadToolOutputs, openVirtualSandbox } from "../../mod.ts";
import { toBase64, toBytes } from "../../src/core/bytes.ts";
import { assertBounded, COWS, offload, source, withSink } from "../bash_tools/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";

const range = (range) =>
  new Response("a,b\n1,2\n", { status: 206, headers: range && { "content-range": range } });

test("a body with status 206 is called a part, unless its range is everything", async () => {
  const serialize = async (response) => ({ text: await response.text(), extension: "csv" });
  for (
    const { hint } of [
      await offload(range("bytes 0-7/900")),
      await offload(range("bytes 892-899/900"), { serialize }),
      await offload(range("0-7/*")),
      await offload(range()),
      await offload({ pages: [range("bytes 0-7/900")] }),
    ]
  ) assertMatch(hint, /^This is only a part of the data \(HTTP 206/);
  assertMatch((await offload(range("bytes 0-7/8"))).hint, /^The full result/);
  const { run } = await withSink({}, { toolCommands: { get: source(() => range("bytes 0-7/9")) } });
  const { stdout, stderr } = await run("tool get");
  assertEquals(stdout, "a,b\n1,2\n");
  assertMatch(stderr, /only a part of the data \(HTTP 206, bytes 0-7\/9\)/);
});

test("an error beside the data is in the receipt, wherever it stands", async () => {
  const receipt = await offload({ rows: COWS, error: `page 9 failed${"\n".repeat(900)}` });
  assertMatch(receipt.hint, /has an error: page 9 failed/);
  assertBounded(receipt);
});

test("ids that arrive as floats are not passed off as exact", async () => {
  const hintFor = async (id) => (await offload(COWS.map(() => ({ id })))).hint;
  assertMatch(await hintFor(Number("1234567890123456789")), /last digits may be wrong/);
  for (const exact of [1234567890123456789n, 2 ** 53 - 1, 5e18, 6.02214076e23]) {
    assertMatch(await hintFor(exact), /^The full result/);
  }
});

test("a preview stops where a picture's base64 begins", async () => {
  const png = toBase64(Uint8Array.of(0x89, ...toBytes(`PNG\r\n\x1a\n${"x".repeat(3000)}`)));
  for (const shot of [png, `data:image/png;base64,${png}`]) {
    const { preview, previewTruncated } = await offload({ title: "Barn", shot });
    assert(preview.includes("Barn") && preview.length < 70 && previewTruncated, preview);
  }
});

test("a call that has an id but no messages gets a number that no history holds", async () => {
  for (const fileName of [undefined, () => "cows.json"]) {
    const pathOf = async (options) => {
      const settings = { sandbox: testSandbox(), fileName };
      const { load } = offloadToolOutputs({ load: source(() => COWS) }, settings);
      return (await load.execute({}, options)).path;
    };
    const paths = await Promise.all([{}, { toolCallId: "a" }, { toolCallId: "a" }].map(pathOf));
    assertEquals(new Set(paths).size, 3);
  }
});

test("in a stored workspace, a bare call never gets the path of a file whose save was lost", async () => {
  const store = createMemoryStore();
  const pathOf = async () => {
    const sandbox = await openVirtualSandbox({ id: "chat", store });
    const { load } = offloadToolOutputs({ load: source(() => COWS) }, { sandbox });
    return (await load.execute({})).path;
  };
  assert(await pathOf() !== await pathOf());
});

test("long output never gets the path that it had in another sandbox", async () => {
  const pathOf = async () => {
    const { stdout } = await (await withSink()).run("seq 20000");
    return /Full output: (\S+)\]/.exec(stdout)[1];
  };
  assert(await pathOf() !== await pathOf());
});

test("tool prints only what toModelOutput shows, also of a failure or through wrappers", async () => {
  const toModelOutput = ({ output }) => ({ type: "json", value: { name: output.name } });
  const cow = (more) =>
    source(() => ({ name: "Bess", owner: "SECRET", ...more }), { toModelOutput });
  const { wrapped } = offloadToolOutputs({ wrapped: cow() }, { sandbox: testSandbox() });
  const raw = { ...cow(), toModelOutput: undefined };
  const toolCommands = { plain: cow(), wrapped, failed: cow({ error: "SECRET" }), raw };
  const { run } = await withSink({}, { toolCommands });
  for (const [name, code] of [["plain", 0], ["wrapped", 0], ["failed", 1]]) {
    const { stdout, stderr, exitCode } = await run(`tool ${name}`);
    assertMatch(stdout + stderr, /^(tool failed: )?\{\s*"name": "Bess"\s*\}\n$/);
    assertEquals(exitCode, code);
  }
  assertMatch((await run("tool raw")).stdout, /SECRET/);
});
