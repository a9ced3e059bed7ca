import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createMemoryStore, createSluice, openVirtualSandbox } from "../../mod.ts";
import { toBase64, toBytes } from "../../src/core/bytes.ts";
import { engines } from "../support/sandbox.ts";

export const bash = (command) => ({ tool: "bash", input: { command } });
export const call = (tool, input = {}) => ({ tool, input });
export const COWS = Array.from({ length: 300 }, (_, id) => ({ id, litres: id % 40 }));
export const CSV = `id,litres\n${COWS.map(({ id, litres }) => `${id},${litres}\n`).join("")}`;
export const PNG = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 0);

export const toolOf = (execute, shape = {}, rest = {}) => ({
  inputSchema: z.object(shape),
  execute,
  ...rest,
});

export function filePart(filename, content, mediaType = "text/csv") {
  const url = `data:${mediaType};base64,${toBase64(toBytes(content))}`;
  return { type: "file", filename, mediaType, url };
}

export function userMessage(text, ...files) {
  return { id: crypto.randomUUID(), role: "user", parts: [...files, { type: "text", text }] };
}

/** The chunks of a UI message stream response, as they arrive. */
export async function* chunksOf(response) {
  let rest = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const events = (rest + text).split("\n\n");
    rest = events.pop();
    for (const event of events) if (event !== "data: [DONE]") yield JSON.parse(event.slice(6));
  }
}

/** The texts beside the user's messages in a request: receipts, notes and the words. */
export function userTexts({ prompt }) {
  return prompt.filter(({ role }) => role === "user")
    .flatMap(({ content }) => content.flatMap(({ text }) => text ?? []));
}

export const notesIn = (request) => userTexts(request).filter((text) => /^\[Workspace/.test(text));
export const receiptsIn = (request) =>
  userTexts(request).filter((text) => text.startsWith("{")).map((text) => JSON.parse(text));

/** An application on one version of the SDK. */
export function appOn(sdk, options = {}) {
  const store = options.store ?? createMemoryStore();
  const sluice = createSluice({ engines, ...options, store });

  /** Starts a reply. `ended` gives the history that the server would store. */
  async function start(messages, steps, request = {}) {
    const model = scriptedModel(steps);
    const turn = await sluice.open({ id: "c", messages, ...request });
    const { promise: ended, resolve } = Promise.withResolvers();
    const response = turn.respond(sdk.streamText({ model, ...turn.settings }), {
      onEnd: ({ messages }) => resolve(JSON.parse(JSON.stringify(messages))),
    });
    return { model, turn, response, ended };
  }

  return {
    sluice,
    store,
    start,
    async reply(messages, steps = ["Done."], request = {}) {
      const { model, turn, response, ended } = await start(messages, steps, request);
      const chunks = await Array.fromAsync(chunksOf(response));
      const history = await ended;
      const parts = (type) => history.at(-1).parts.filter((part) => part.type === type);
      const seen = model.requests.at(-1);
      const outputs = seen?.prompt.filter(({ role }) => role === "tool")
        .flatMap(({ content }) => content.map(({ output }) => output));
      const files = parts("data-file").map(({ data }) => data);
      return { model, turn, chunks, history, parts, files, seen, outputs };
    },
    /** What a command prints in the saved workspace. */
    async inspect(command, id = "c") {
      return (await (await openVirtualSandbox({ id, store, engines })).exec(command)).stdout;
    },
    get: (url, owner = { id: "c" }) => sluice.serveFiles(new Request(`http://app${url}`), owner),
  };
}

/** The history after the user has answered each request for approval. */
export function answered(history, approved) {
  const parts = history.at(-1).parts.map((part) =>
    part.state === "approval-requested"
      ? { ...part, state: "approval-responded", approval: { ...part.approval, approved } }
      : part
  );
  return [...history.slice(0, -1), { ...history.at(-1), parts }];
}

/** A tool that waits until the test lets it go. */
export function pause() {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const tool = toolOf(() => (reached.resolve(), released.promise));
  return { tool, reached: reached.promise, release: () => released.resolve("ok") };
}
