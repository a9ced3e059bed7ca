// Results of the real MCP client, as files and as the output of `tool`.
import { z } from "zod";
import { offloadToolOutputs } from "../../mod.ts";
import { toBase64 } from "../../src/core/bytes.ts";
import { EVERY_BYTE, shownToModel, source, text, withSink } from "../bash_tools/support.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";
import { withMcpTool } from "./mcp_server.ts";
import { assertHidden, LOAD, NAMES, PEOPLE } from "./suite.ts";

/** What the model is shown of a server's result, and what `tool` prints of it. */
function both(result, change = (tool) => tool) {
  return withMcpTool(result, async (tool) => {
    const load = change(tool);
    const { sandbox, run } = await withSink({}, { toolCommands: { load } });
    const [shown] = await shownToModel(offloadToolOutputs({ load }, { sandbox }), LOAD);
    const receipt = shown.type === "json" ? shown.value : undefined;
    const saved = receipt?.path && await sandbox.readFile(receipt.path);
    return { sandbox, shown, receipt, saved, ...await run("tool load") };
  });
}

const IDS = Array.from({ length: 40 }, (_, i) => `${1234567890123456701n + BigInt(i)}`);
const AMOUNTS = IDS.map((id) => `${id.slice(0, 13)}.${id.slice(13)}1`);
const numbersIn = (json) => json.match(/\d[\d.]{15,}/g);

test("the exact text wins over a rounded structuredContent, however that wraps it", async () => {
  for (const numbers of [IDS, AMOUNTS]) {
    const rows = numbers.map((number) => `{"cow": {"tags": [${number}]}, "barn": "north"}`);
    const rounded = JSON.parse(`[${rows}]`);
    const csv = `id,barn\n${numbers.map((number) => `${number},north\n`).join("")}`;
    const resource = { type: "resource", resource: { uri: "x://a", text: `[${rows}]` } };
    for (
      const [content, structuredContent] of [
        [rows.map(text), { result: rounded }],
        [[text(`[${rows}]`)], { result: rounded }],
        [[text("Found 40."), ...rows.map(text)], { rows: rounded, next: null }],
        [[text(`[${rows}]`)], { page: { rows: rounded }, total: 40 }],
        [[text(csv)], { rows: rounded }],
        [[resource], { rows: rounded }],
      ]
    ) {
      const { saved, stdout, sandbox } = await both({ content, structuredContent });
      assertEquals([numbersIn(saved), numbersIn(stdout)], [numbers, numbers]);
      const everywhere = numbersIn((await sandbox.exec("cat data/* /tmp/*")).stdout);
      assertEquals(new Set(everywhere), new Set(numbers));
    }
  }
});

test("structuredContent keeps what only it has, with the digits of the text", async () => {
  const structuredContent = { export: -Number(IDS[0]), rows: NAMES };
  const { saved } = await both({ content: [text(`Export -${IDS[0]}.`)], structuredContent });
  assertEquals(JSON.parse(saved).rows, NAMES);
  assertMatch(saved, new RegExp(`"export": -${IDS[0]},`));
});

test("a short result shows no rounded copy either", async () => {
  const content = IDS.slice(0, 2).map((id) => text(`{"id": ${id}}`));
  const rows = content.map(({ text }) => JSON.parse(text));
  for (const structuredContent of [{ rows }, { rows, total: 2 }]) {
    for (const change of [undefined, ({ execute }) => source(execute)]) {
      const { shown } = await both({ content, structuredContent }, change);
      assertEquals(new Set(numbersIn(JSON.stringify(shown))), new Set(IDS.slice(0, 2)));
    }
  }
});

test("long ids that are only in structuredContent come with a warning", async () => {
  const structuredContent = { ids: IDS.map(Number) };
  const { receipt, stderr } = await both({ content: [], structuredContent });
  for (const warning of [receipt.hint, stderr]) assertMatch(warning, /last digits may be wrong/);
});

test("what the client's converter leaves out stays out, but for structuredContent", async () => {
  const content = [{ ...text("200 people"), _meta: { trace: "SECRET" }, debug: "SECRET" }];
  const result = { content, structuredContent: { NAMES }, _meta: { a: "SECRET" }, b: "SECRET" };
  const minified = (tool) => ({ ...tool, toModelOutput: (call) => tool.toModelOutput(call) });
  for (const change of [undefined, minified]) {
    const { sandbox, saved, stdout, stderr, shown } = await both(result, change);
    assertEquals([JSON.parse(saved), JSON.parse(stdout)], [{ NAMES }, { NAMES }]);
    await assertHidden(sandbox, shown, stderr);
  }
});

test("an application's converter on an MCP tool hides structuredContent too", async () => {
  const converters = [
    ({ output }) => ({ type: "content", value: output.content.filter((p) => p.type === "text") }),
    ({ output }) => ({ type: "text", value: output.content.map(({ text }) => text).join("") }),
  ];
  for (const toModelOutput of converters) {
    for (const count of [1, 200]) {
      const names = JSON.stringify(NAMES.slice(0, count));
      const result = { content: [text(names)], structuredContent: { all: PEOPLE.slice(0, count) } };
      const { sandbox, shown } = await both(result, (tool) => ({ ...tool, toModelOutput }));
      await assertHidden(sandbox, shown);
    }
  }
});

test("a text part with further keys is still text", async () => {
  const csv = `name,barn\n${NAMES.map(({ name }) => `${name},1\n`).join("")}`;
  for (const change of [undefined, ({ execute }) => source(execute)]) {
    for (const [keys, extension] of [[{ mimeType: "text/csv" }, "csv"], [{ name: "a" }, "csv"]]) {
      const { receipt, saved, stdout } = await both(
        { content: [{ ...text(csv), ...keys }] },
        change,
      );
      assertEquals([saved, stdout, receipt.path], [
        csv,
        csv,
        `/workspace/data/load_1.${extension}`,
      ]);
    }
  }
});

test("an image that structuredContent repeats is one file, and no preview", async () => {
  const image = { type: "image", mimeType: "image/png", data: toBase64(EVERY_BYTE) };
  for (const structuredContent of [{ content: [image] }, { width: 9, png: image.data }]) {
    const { shown, sandbox } = await both({ content: [image], structuredContent });
    assert(!shown.value[0].text.includes(image.data.slice(0, 20)));
    assertEquals((await sandbox.exec(`grep -rlF ${image.data.slice(0, 20)} data`)).stdout, "");
    assertEquals(shown.value[1].data, image.data);
  }
});

test("a huge MCP error keeps its sentence, and a short one its picture", async () => {
  const dump = { type: "resource", resource: { uri: "x://log", text: "line\n".repeat(200_000) } };
  const { receipt, sandbox } = await both({ isError: true, content: [text("No barn."), dump] });
  assertEquals([receipt.isError, receipt.excerpt], [true, "No barn."]);
  assertEquals(await sandbox.readFile(receipt.files[0].path), dump.resource.text);
  const image = { type: "image", mimeType: "image/png", data: "AAAA".repeat(50_000) };
  const { shown } = await both({ isError: true, content: [text("No button."), image] });
  assertEquals([shown.value[0].text, shown.value[1].data], ["No button.", image.data]);
});

test("a long decimal in the text leaves the other numbers of that value alone", async () => {
  const structuredContent = { rates: Array(200).fill(0.1) };
  const { saved } = await both({ content: [text("Mean: 0.10000000000000001")], structuredContent });
  assertEquals(JSON.parse(saved), structuredContent);
});

test("ids that a client with an outputSchema has rounded cannot pass for exact ones", async () => {
  const outputSchema = z.object({ ids: z.array(z.number()), total: z.number() });
  const options = { schemas: { load: { inputSchema: z.object({}), outputSchema } } };
  for (const ids of [IDS, IDS.slice(0, 1)]) {
    const json = `{"ids": [${ids}], "total": 40}`;
    await withMcpTool(
      { content: [text(json)], structuredContent: JSON.parse(json) },
      async (load) => {
        const { sandbox, run } = await withSink({}, { toolCommands: { load } });
        const [{ value }] = await shownToModel(offloadToolOutputs({ load }, { sandbox }), LOAD);
        const { stdout, stderr } = await run("tool load");
        const marked = { ids: ids.map((id) => `rounded:${Number(id)}`), total: 40 };
        assertEquals(JSON.parse(await sandbox.readFile(value.path)), marked);
        assertEquals(JSON.parse(stdout), marked);
        for (const said of [value.hint, stderr]) assertMatch(said, /without an outputSchema/);
      },
      options,
    );
  }
});
