import { asSchema } from "ai";
import { z } from "zod";
import { defineTool } from "../../src/core/tool.ts";
import { wrapTools } from "../../src/core/wrap_tools.ts";
import { assert, assertEquals, assertRejects, test } from "../support/test.ts";

const tagging = (tag: string) => ({
  async run(_call, next) {
    await Promise.resolve();
    return `${tag}(${await next()})`;
  },
});

test("layers run outside in, and the tool gets its options and its this", async () => {
  const options = { toolCallId: "1" };
  const tool = {
    name: "own",
    execute(input, given) {
      assert(given === options);
      return `${this.name} ${input}`;
    },
  };
  const wrapped = wrapTools({ tool }, [tagging("a"), tagging("b")]);
  assertEquals(await wrapped.tool.execute("x", options), "a(b(own x))");
});

test("a generator streams through layers that wait, also when wrapped twice", async () => {
  async function* execute() {
    yield 1;
    yield 2;
  }
  const { tool } = wrapTools(wrapTools({ tool: { execute } }, [tagging("a")]), [tagging("b")]);
  assertEquals(await Array.fromAsync(tool.execute()), [1, 2, "a(2)", "b(a(2))"]);
  const late = wrapTools({ tool: { execute: () => execute() } }, [tagging("a")]);
  assertEquals(await late.tool.execute(), "a(2)");
});

test("a reader that stops ends the tool, and no layer takes progress for the result", async () => {
  const ended = Promise.withResolvers();
  let isClosed = false;
  async function* execute() {
    try {
      while (true) yield "working";
    } finally {
      isClosed = true;
    }
  }
  const layer = { run: (_call, next) => next().then(ended.reject, ended.resolve) };
  for await (const _ of wrapTools({ tool: { execute } }, [layer]).tool.execute()) break;
  await ended.promise;
  assert(isClosed);
});

test("an optional input is required and nullable for the model, and may be absent", async () => {
  const schema = asSchema(
    defineTool({
      description: "",
      input: z.object({ count: z.int().nullish(), mode: z.enum(["a"]).nullish() }),
      execute: () => 1,
    }).inputSchema,
  );
  assertEquals(await schema.jsonSchema, {
    type: "object",
    properties: {
      count: { type: ["integer", "null"] },
      mode: { type: ["string", "null"], enum: ["a", null] },
    },
    required: ["count", "mode"],
    additionalProperties: false,
  });
  const results = await Promise.all([{}, { count: null }, { count: "1" }].map(schema.validate));
  assertEquals(results.map(({ success }) => success), [true, true, false]);
});

test("a built-in tool returns what it throws, but an abort rejects", async () => {
  const execute = () => Promise.reject(new Error("no such cow"));
  const tool = defineTool({ description: "", input: z.object({}), execute });
  assertEquals(await tool.execute({}), { error: "no such cow" });
  const abortSignal = AbortSignal.abort(new Error("cancelled"));
  await assertRejects(() => tool.execute({}, { abortSignal }), Error, "cancelled");
});
