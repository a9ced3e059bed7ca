// Tool results, uploads and deliveries that are larger than the sandbox's memory.
import { z } from "zod";
import { createBashTools, createSluice, downloadSink, offloadToolOutputs } from "../../mod.ts";
import { toBytes } from "../../src/core/bytes.ts";
import { LARGE_FILES } from "../../src/core/large_files.ts";
import { engines } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";
import { open, printed, remoteStore } from "./support.ts";

const limits = { maxTotalBytes: 1_500_000 };
const NOTE = "é".repeat(100);
const rowsOf = (cell) => Array.from({ length: 10_000 }, (_, id) => `${id},${cell(id)}\r\n`);
const csvOf = (quote = "") =>
  `id,note\r\n${rowsOf((id) => id % 1000 ? NOTE : `${quote}=A1`).join("")}`;
const CSV = csvOf();
const HEADERS = { "content-type": "text/csv" };

/** A source that fills one buffer again and again, and may fail at its end. */
async function* chunksOf(bytes: Uint8Array, failure?: Error) {
  const buffer = new Uint8Array(50_001);
  for (let at = 0; at < bytes.length; at += buffer.length) {
    const part = bytes.subarray(at, at + buffer.length);
    buffer.set(part);
    yield buffer.subarray(0, part.length);
  }
  if (failure) throw failure;
}

const CALL = { toolCallId: "1", messages: [] };
const toolOf = (execute) => ({ inputSchema: z.object({}), execute });

test("a stream gets the receipt that it would get in memory, and one that breaks leaves nothing", async () => {
  const tools = {
    rows: toolOf(() => new Response(CSV, { headers: HEADERS })),
    broken: toolOf(() => Promise.resolve(chunksOf(toBytes(CSV), new Error("reset")))),
  };
  const store = remoteStore();
  const sandbox = await open(store, { limits });
  const stored = offloadToolOutputs(tools, { sandbox });
  const inMemory = offloadToolOutputs(tools, {
    sandbox: (await createBashTools({ engines })).sandbox,
  });
  const receipt = await stored.rows.execute({}, CALL);
  assertEquals(receipt, await inMemory.rows.execute({}, CALL));
  assertMatch(receipt.shape, /10,?000 rows/);
  assert(await sandbox.readFile(receipt.path) === CSV);

  const failure = await stored.broken.execute({});
  assertMatch(failure.error, /its stream ended after \d+ bytes \(reset\)/);
  assertMatch(failure.excerpt, /^id,note/);
  assertEquals(await sandbox.readDir("data"), ["rows_1.csv"]);
  await sandbox.destroy();
  assertEquals(await store.keys(), []);
});

test("the tool command streams, as UTF-8, and a sink gets bytes and a stream", async () => {
  const latin1 = Uint8Array.from(CSV.replace(/é/g, "éé"), (character) => character.charCodeAt(0));
  const headers = { "content-type": "text/csv; charset=latin1" };
  const toolCommands = {
    rows: toolOf(() => Promise.resolve(chunksOf(toBytes(CSV)))),
    old: toolOf(() => new Response(latin1, { headers })),
  };
  const sent = [];
  const { sandbox } = await createBashTools({
    sandbox: await open(remoteStore(), { limits }),
    toolCommands,
    toolApproval: {},
    sink: { sink: (file) => void sent.push(file), attachments: true },
  });
  const output = await printed(
    sandbox,
    "tool old | sed 's/éé/é/g' > a.csv; tool rows | cmp - a.csv; tool rows | head -c 3; send a.csv",
  );
  const size = toBytes(csvOf("'")).length;
  assertMatch(
    output,
    new RegExp(`^id,Sent /workspace/a.csv \\(${size} bytes\\)\\. 10 cells would`),
  );
  assert(sent[0].content === csvOf("'"));
  assert(await new Response(sent[0].stream()).text() === sent[0].content);
  assertEquals([sent[0].size, structuredClone(sent[0]).bytes.length], [size, size]);
});

test("an upload goes through a chat's workspace to a link, and is never held whole", async () => {
  const store = remoteStore();
  const sluice = createSluice({ engines, store, limits });
  const owner = { id: "c" };
  const put = { method: "PUT", body: CSV, headers: HEADERS };
  const answer = await sluice.serveFiles(new Request("http://app/files?name=a.csv", put), owner);
  const messages = [{ id: "1", role: "user", parts: [await answer.json()] }];
  for (const command of ["cp uploads/a.csv b.csv", "ls uploads && send b.csv"]) {
    const turn = await sluice.open({ ...owner, messages });
    assertMatch(JSON.stringify(turn.settings.messages), /10,?000 rows/);
    const { stdout, stderr } = await turn.settings.tools.bash.execute({ command });
    await turn.close();
    assertEquals(stderr, "");
    if (turn.files.length === 0) continue;
    assertMatch(stdout, /^a\.csv\nSent/);
    const link = await sluice.serveFiles(new Request(`http://app${turn.files[0].url}`), owner);
    assert(await link.text() === csvOf("'"));
    assert(turn.files[0].content === csvOf("'"));
  }
  assertEquals(await store.keys("lease/"), []);
});

test("a file that is too large to hold reaches a sink as a stream alone", async () => {
  const size = 2_000_000;
  const download = downloadSink();
  const sandbox = await open(remoteStore());
  // It would take 256 MiB to get there.
  sandbox[LARGE_FILES].maxWholeBytes = size - 1;
  const errors = [];
  function sink(file) {
    download(file);
    try {
      file.bytes;
    } catch (error) {
      errors.push(error.message);
    }
  }
  const attachments = { maxBytes: size };
  await createBashTools({ sandbox, toolApproval: {}, sink: { sink, attachments } });
  const output = await printed(
    sandbox,
    `truncate -s ${size} a.bin; send a.bin; echo >> a.bin; send a.bin`,
  );
  assertMatch(output, /^Sent .*\n.*is too large \(2000001 bytes/);
  assertMatch(errors.join(), /too large to hold.*file\.stream\(\)/);
  await sandbox.exec("rm a.bin");
  await sandbox.save();
  let received = 0;
  for await (const chunk of (await download.response()).body) received += chunk.length;
  assertEquals(received, size);
});
