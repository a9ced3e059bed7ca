// Stop, retry, an edit, two tabs and expiry.
import * as sdk from "ai";
import { scriptedModel } from "../../examples/scripted_model.ts";
import {
  createMemoryStore,
  openVirtualSandbox,
  sweepWorkspaces,
  WorkspaceConflictError,
} from "../../mod.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  test,
} from "../support/test.ts";
import {
  answered,
  appOn,
  bash,
  call,
  chunksOf,
  COWS,
  CSV,
  filePart,
  notesIn,
  pause,
  receiptsIn,
  toolOf,
  userMessage,
  userTexts,
} from "./support.ts";

const go = () => [userMessage("Go.")];
const then = (history, text = "More.") => [...history, userMessage(text)];
const list = toolOf(() => COWS);

async function later(milliseconds, body) {
  const { now } = Date;
  Date.now = () => now() + milliseconds;
  try {
    return await body();
  } finally {
    Date.now = now;
  }
}

test("a chat that only goes forward gets no notes, also across an approval", async () => {
  const tools = { list, pay: toolOf(() => "paid") };
  const { reply } = appOn(sdk, { tools, toolApproval: { pay: "user-approval" } });
  let { history } = await reply([userMessage("Yes.", filePart("a.csv", CSV))], [
    [call("list"), call("writeFile", { content: "1", path: "w" })],
    [bash("cd data; echo 1 > n"), call("pay")],
  ]);
  ({ history } = await reply(answered(history, true), [bash("echo 2 >> n"), "Ok."]));
  for (
    const steps of [["Ok."], ["Ok."], [call("bash", { wrong: 1 }), bash("rm n"), "Ok."], ["Ok."]]
  ) {
    const next = await reply(then(history, "Yes."), steps);
    assertEquals(notesIn(next.seen), []);
    history = next.history;
  }
});

for (const how of ["a Stop", "a hang-up"]) {
  test(`${how} saves the files so far, and the next turn is told`, async () => {
    const [wait, stop] = [pause(), new AbortController()];
    const { start, reply, inspect } = appOn(sdk, { tools: { wait: wait.tool } });
    const steps = [bash("echo half > out.csv; tool wait; echo rest >> out.csv"), "Never."];
    const { response, ended, model } = await start(go(), steps, { signal: stop.signal });
    await wait.reached;
    if (how === "a Stop") stop.abort();
    else await response.body.cancel();
    const history = await ended;
    assertEquals([await inspect("cat out.csv"), model.requests.length], ["half\n", 1]);

    const { seen, outputs } = await reply(then(history));
    assertMatch(outputs[0].value, /stopped before its result arrived/);
    assertMatch(notesIn(seen)[0], /It called wait\. .*unchecked: \/workspace\/out\.csv\./);
  });
}

test("an aborted generateText is saved without a call of close", async () => {
  const [wait, stop] = [pause(), new AbortController()];
  const { sluice, inspect } = appOn(sdk, { tools: { wait: wait.tool } });
  const turn = await sluice.open({ id: "c", messages: go(), signal: stop.signal });
  const model = scriptedModel([bash("echo 1 > a"), call("wait"), "Never."]);
  wait.reached.then(() => stop.abort());
  await sdk.generateText({ model, ...turn.settings }).catch(() => {});
  for (let tries = 0; tries < 500 && await inspect("cat a") === ""; tries++) {
    await new Promise((resume) => setTimeout(resume, 10));
  }
  assertEquals(await inspect("cat a"), "1\n");
});

test("a streaming tool's last progress is not taken for its result, nor is an open approval", async () => {
  const { reply } = appOn(sdk, { tools: { list } });
  const part = { type: "tool-list", toolCallId: "t", input: {} };
  const parts = [{ ...part, state: "output-available", preliminary: true, output: "3 so far" }];
  const stopped = await reply(then([...go(), { id: "m", role: "assistant", parts }]));
  assertMatch(stopped.outputs[0].value, /stopped before/);
  const open = await reply([
    { role: "user", content: "Go." },
    {
      role: "assistant",
      content: [
        { type: "tool-call", toolCallId: "t", toolName: "list", input: {} },
        { type: "tool-approval-request", toolCallId: "t", approvalId: "a" },
        {
          type: "tool-call",
          toolCallId: "p",
          toolName: "search",
          input: {},
          providerExecuted: true,
        },
      ],
    },
    { role: "user", content: "Never mind." },
  ]);
  assertMatch(open.outputs[0].value, /did not answer/);
  assertEquals(open.seen.prompt[2].content.map(({ toolCallId }) => toolCallId), ["t"]);
});

test("a retry starts from the upload as it came, and hears what the first try left", async () => {
  const { reply, inspect } = appOn(sdk, { tools: { list } });
  const messages = [userMessage("Go.", filePart("a.csv", CSV))];
  await reply(messages, [call("list"), bash("sed -i 1d uploads/a.csv; echo 1 >> out.csv"), "Ok."]);
  const retry = await reply(messages, [call("list"), "Ok."]);
  const [{ path }] = receiptsIn(retry.seen);
  assertEquals(await inspect(`cat ${path}`), CSV);
  assertEquals(retry.outputs[0].value.path, "/workspace/data/list_2.json");
  assertMatch(
    notesIn(retry.seen)[0],
    /It called list\..*a\.csv, .*list_1\.json, \/workspace\/out\.csv/,
  );
  // The note stays where it was and comes only once, so the start of the prompt does not change.
  const next = await reply(then(retry.history));
  assertEquals([next.seen.prompt[1], notesIn(next.seen).length], [retry.seen.prompt[1], 1]);
});

test("after an edit, the model hears of the dropped turns and gets a changed upload back", async () => {
  const { reply, inspect } = appOn(sdk, { tools: { list } });
  const first = await reply([userMessage("Go.", filePart("a.csv", CSV))], [call("list"), "Ok."]);
  await reply(then(first.history, "Clean up."), [
    bash("touch {1..50}; : > uploads/a.csv; rm data/*; cd /tmp"),
    "Ok.",
  ]);
  const [note] = notesIn((await reply(then(first.history, "Sum it."))).seen);
  assertStringIncludes(note, "These files are gone: /workspace/data/list_1.json.");
  assertStringIncludes(note, "and 32 more. The shell is now in /tmp.");
  assertStringIncludes(note, "as the user uploaded it is now in /workspace/uploads/a_2.csv");
  assertEquals(await inspect("cat /workspace/uploads/a_2.csv"), CSV);
});

test("two tabs at once keep both their files, and each is told whose is where", async () => {
  const wait = pause();
  let calls = 0;
  const rows = toolOf(() => `${++calls}\n`.repeat(500));
  const { reply, inspect, get } = appOn(sdk, { tools: { rows, wait: wait.tool } });
  const { history } = await reply(go(), [bash("echo 0 | tee kept edited dropped"), "Ok."]);
  const slow = reply(then(history, "Slow."), [
    call("rows"),
    bash("echo slow | tee slow.txt > both.txt; rm edited dropped; echo same > same; send both.txt"),
    call("wait"),
    "Ok.",
  ]);
  await wait.reached;
  const quick = await reply(then(history, "Quick."), [
    call("rows"),
    bash("echo quick | tee quick.txt edited > both.txt; echo same > same; send both.txt"),
    "Ok.",
  ]);
  wait.release();
  const { conflicts } = await (await slow).turn.close();
  assertEquals(conflicts.map(({ path }) => path), [
    "/workspace/both.txt",
    "/workspace/data/rows_1.txt",
  ]);
  assertEquals(
    await inspect(
      `cat kept edited dropped slow.txt quick.txt both.txt ${
        conflicts[0].keptAs
      }; head -qn1 data/*`,
    ),
    "0\nquick\nslow\nquick\nslow\nquick\n2\n1\n",
  );
  for (
    const [tab, name, words] of [[await slow, "slow", "Yours are in place"], [
      quick,
      "quick",
      "replaced these files",
    ]]
  ) {
    const [note] = notesIn((await reply(then(tab.history))).seen);
    assertStringIncludes(note, words);
    for (const { path, keptAs } of conflicts) assertStringIncludes(note, `${path} (${keptAs})`);
    assertEquals(await (await get(tab.files[0].url)).text(), `${name}\n`);
  }
});

test("many first turns at once lose nothing, even where files and folders collide", async () => {
  const { sluice, inspect } = appOn(sdk);
  const turns = await Promise.all(
    Array.from({ length: 8 }, () => sluice.open({ id: "c", messages: go() })),
  );
  for (const [n, { sandbox }] of turns.entries()) {
    await sandbox.exec(
      n % 2 ? `echo ${n} > x` : `mkdir -p x/y; echo ${n} > x/y/z; ln -s ${n} link`,
    );
  }
  await Promise.all(turns.map((turn) => turn.close()));
  assertEquals(
    await inspect("find . -type f | xargs cat | sort | tr -d '\\n'; ls -d link* | wc -l"),
    "012345674\n",
  );
});

test("after expiry the model is told what is gone, and no old path gets new data", async () => {
  const { reply, get, store } = appOn(sdk, { tools: { list }, ttl: 60_000 });
  const message = userMessage("Go.", filePart("a.csv", CSV));
  const first = await reply([message], [
    call("list"),
    bash("seq 9000 > n.txt && send n.txt"),
    "Ok.",
  ]);
  first.history[1].parts.splice(1, 0, { type: "reasoning", text: "Hm." });
  await later(61_000, async () => {
    assertEquals((await get(first.files[0].url)).status, 404);
    const { seen, outputs, history } = await reply(then(first.history), [call("list"), "Ok."]);
    assertMatch(userTexts(seen)[0], /"a.csv" is gone/);
    assertMatch(
      notesIn(seen)[0],
      /has expired.*These files are gone: \/workspace\/data\/list_1\.json/,
    );
    assertEquals(outputs.at(-1).value.path, "/workspace/data/list_2.json");
    assert(!JSON.stringify(seen.prompt).includes("Hm."));
    assertEquals((await get(first.files[0].url)).status, 404);
    assertEquals(notesIn((await reply(then(history))).seen), notesIn(seen));
    // A client that still has the bytes gets its upload back.
    const kept = await reply(then([message, first.history[1]]));
    assertEquals(receiptsIn(kept.seen)[0].path, "/workspace/uploads/a.csv");
  });
  await later(200_000, () => sweepWorkspaces(store));
  for (const prefix of ["head/", "data/", "extra/"]) {
    assertEquals(await Array.fromAsync(store.list(prefix)), []);
  }
});

test("a link lasts as long as its chat, and a sweep spares a first turn that still runs", async () => {
  const wait = pause();
  const { reply, get, store } = appOn(sdk, { tools: { wait: wait.tool }, ttl: 60_000 });
  const first = reply(go(), [bash("seq 9000 > n.txt && send n.txt"), call("wait"), "Ok."]);
  await wait.reached;
  await sweepWorkspaces(store);
  wait.release();
  const { history, files } = await first;
  await later(50_000, () => reply(then(history)));
  assertEquals((await later(100_000, () => get(files[0].url))).status, 200);
});

test("a chat that expires during a turn is saved, and one that is deleted stays deleted", async () => {
  const { sluice, reply, store, inspect } = appOn(sdk, { ttl: 60_000 });
  await reply(go(), [bash("echo 1 > a"), "Ok."]);
  const long = await sluice.open({ id: "c", messages: go() });
  await later(61_000, () => sweepWorkspaces(store).then(long.close));
  assertEquals(await inspect("cat a"), "1\n");
  const doomed = await sluice.open({ id: "c", messages: go() });
  await sluice.delete({ id: "c" });
  await assertRejects(doomed.close, WorkspaceConflictError);
  assertEquals(await inspect("cat a"), "");
});

test("a failed save is an error for the user, and the next turn knows what was lost", async () => {
  const real = createMemoryStore();
  let failures = 0;
  const store = {
    ...real,
    put: (...args) => failures-- > 0 ? Promise.reject(new Error("down")) : real.put(...args),
  };
  const { reply, inspect } = appOn(sdk, { store });
  failures = 1;
  const first = await reply(go(), [bash("echo 1 > a"), "Ok."]);
  failures = Infinity;
  const [{ error }, logged] = [console, []];
  console.error = (...args) => logged.push(args);
  const second = await reply(then(first.history), [bash("echo 2 > a"), "Ok."]).finally(() =>
    console.error = error
  );
  assertEquals(second.chunks.slice(-2).map(({ type }) => type), ["error", "finish"]);
  assertEquals([logged[0][1].message, await inspect("cat a")], ["down", "1\n"]);
  failures = 0;
  assertMatch(
    notesIn((await reply(then(second.history))).seen)[0],
    /was not saved: "echo 2 > a"\.\]$/,
  );
});

test("the workspace is saved before the client reads the finish, and after a model's error", async () => {
  const { start, inspect } = appOn(sdk);
  const { response } = await start(go(), [bash("echo 1 > a"), "Ok."]);
  const types = [];
  for await (const { type } of chunksOf(response)) {
    if (types.push(type) && type === "finish") assertEquals(await inspect("cat a"), "1\n");
  }
  assertEquals([types[0], types.at(-1)], ["start", "finish"]);

  const { error } = console;
  console.error = () => {};
  await (await start(go(), [bash("echo 2 > a")])).ended.finally(() => console.error = error);
  assertEquals(await inspect("cat a"), "2\n");
});

test("a workspace from openVirtualSandbox opens as a chat, and keeps its journal there", async () => {
  const { reply, store } = appOn(sdk);
  const edit = async (command) => {
    const sandbox = await openVirtualSandbox({ id: "c", store });
    await sandbox.exec(command);
    await sandbox.save();
  };
  await edit("echo 1 > a");
  const output = { stdout: "", stderr: "", exitCode: 0 };
  const part = {
    type: "tool-bash",
    toolCallId: "t",
    state: "output-available",
    input: { command: "echo 1 > a" },
    output,
  };
  const first = await reply([
    ...go(),
    { id: "m", role: "assistant", parts: [part] },
    userMessage("Add.", filePart("b.csv", CSV)),
  ]);
  await edit("echo 2 >> a");
  const { seen, outputs } = await reply(then(first.history), [bash("cat a; ls uploads"), "Ok."]);
  assertEquals([notesIn(seen), outputs[1].value.stdout], [[], "1\n2\nb.csv\n"]);
});

test("a compacted history keeps its held paths, and hears when they are gone", async () => {
  const { sluice } = appOn(sdk, { tools: { list } });
  const providerOptions = { sluice: { heldPaths: ["/workspace/data/list_1.json"] } };
  const messages = [{ role: "user", content: "A summary.", providerOptions }];
  const turn = await sluice.open({ id: "c", messages });
  const model = scriptedModel([call("list"), "Ok."]);
  const { toolResults } = await sdk.generateText({ model, ...turn.settings });
  await turn.close();
  assertEquals([turn.messages, toolResults[0].output.path], [
    messages,
    "/workspace/data/list_2.json",
  ]);
  assertMatch(notesIn(model.requests[0])[0], /are gone: \/workspace\/data\/list_1\.json/);
});
