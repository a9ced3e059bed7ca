// Clients that hang up on a real workerd in the middle of a command.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../support/binaries.ts";
import { bundle, withWorker } from "../support/prepared_worker.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { ENDLESS } from "./runaways.ts";

let files;

async function inWorker(body) {
  const directory = join(ROOT, ".cache", "hang_up");
  files ??= await bundle("tests/limits/hang_up_worker.ts", { directory });
  // Optimised code can hold on to one earlier run for a while. These tests look for our own leaks.
  await withWorker(files, body, ["--no-opt", "--no-maglev"]);
}

/** Looks at the Worker until `isReached`, and gives the last look either way. */
async function lookUntil(client, isReached) {
  for (let tries = 0;; tries++) {
    const seen = await client.send({});
    if (isReached(seen) || tries === 300) return seen;
    await sleep(50);
  }
}

/** Hangs up once the command has an engine, and has handed the event loop back. */
async function hangUp(client, task) {
  const { started } = await client.send({});
  await client.hangUp(task, () => lookUntil(client, (now) => now.started > started && now.engines));
}

const isEmpty = ({ workspaces, engines }) => workspaces + engines === 0;

const BUSY = {
  ...Object.fromEntries(
    ["python3 loop", "jq range", "sqlite3 recursion", "js-exec loop"]
      .map((name) => [name, ENDLESS[name]]),
  ),
  "python3 asleep": "python3 -c 'import time; time.sleep(1)'",
  "python3 and its child": `python3 -c 'import os; os.system("jq -n \\"last(range(1e13))\\"")'`,
  "js-exec and its child": `js-exec -c 'child_process.execSync("sleep 1")'`,
  "js-exec asleep": "js-exec -c 'setTimeout(() => {}, 1e6)'",
};

test("a request whose client hangs up gives back its sandbox and its engines", () =>
  inWorker(async (client) => {
    for (const [name, command] of Object.entries(BUSY)) {
      await hangUp(client, { command, maxSteps: 1.2e8 });
      const { workspaces, engines, wentOn } = await lookUntil(client, isEmpty);
      assertEquals({ workspaces, engines, wentOn }, { workspaces: 0, engines: 0, wentOn: 0 }, name);
    }
  }));

test("later requests do not queue behind those that have ended", () =>
  inWorker(async (client) => {
    for (let i = 0; i < 3; i++) await hangUp(client, { command: BUSY["js-exec asleep"] });
    await sleep(1100);
    const { stdout, timers } = await client.send({ command: "js-exec -c 'console.log(1)'" });
    assert(stdout === "1\n" && timers < 10, `${timers} turns`);
  }));

test("when the platform ends a held request, its sandbox goes and its engine is used again", () =>
  inWorker(async (client) => {
    const command = "python3 -c 'import json, time; json.mark = 1; time.sleep(600)'";
    for (let i = 0; i < 3; i++) {
      await hangUp(client, { command, isNotHeld: true });
      const { workspaces, engines } = await lookUntil(client, (now) => now.workspaces === 0);
      assertEquals({ workspaces, engines }, { workspaces: 0, engines: 1 });
    }
    const probe =
      "python3 -c 'import json, time; time.sleep(0.01); print(hasattr(json, \"mark\"))'";
    assertEquals((await client.send({ command: probe })).stdout, "False\n");
  }));

test("requests take turns with a global sandbox and with the memory, also after a hang-up", () =>
  inWorker(async (client) => {
    const send = (command) => client.send({ command, isKept: true });
    async function hangUpAsleep() {
      const { started } = await client.send({});
      const hasStarted = () => lookUntil(client, (now) => now.started > started);
      await client.hangUp({ command: "sleep 60", isKept: true }, hasStarted);
    }
    const add = "n=$(cat n); sleep 0.05; echo $((n + 1)) > n";
    await send("echo 0 > n");
    await Promise.all([1, 2, 3].map(() => send(add)));
    const command =
      "js-exec -c 'globalThis.held = new ArrayBuffer(6e7); setTimeout(() => {}, 1e6)'";
    await hangUp(client, { command, isKept: true });
    await hangUpAsleep();
    const { stdout, stderr } = await send(`cat n; jq -n '"x" * 6e7 | length'`);
    assertEquals(stdout + stderr, "3\n60000000\n");

    const hold = (ms) =>
      `js-exec -c 'const held = new ArrayBuffer(6e7), from = Date.now();
        setTimeout(() => console.log(from, Date.now(), held.byteLength), ${ms})'`;
    const replies = await Promise.all([1, 2, 3].map(() => client.send({ command: hold(200) })));
    const spans = replies.map(({ stdout }) => stdout.split(" ").map(Number)).sort();
    assertEquals(spans.map(([, , bytes]) => bytes), [6e7, 6e7, 6e7]);
    assert(spans.slice(1).every(([from], i) => from > spans[i][0] + 150), `${spans.join("; ")}`);
  }));
