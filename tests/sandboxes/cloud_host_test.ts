// The real SDKs, against loopback servers.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { createAgentTools, setupAgentEnvironment } from "../../mod.ts";
import { createE2BSandbox } from "../../sandboxes/e2b.ts";
import { createVercelSandbox, ensureSandboxTools } from "../../sandboxes/vercel.ts";
import { FakeE2B } from "../support/fake_e2b.ts";
import { FakeVercel } from "../support/fake_vercel.ts";
import { assert, assertEquals, assertMatch, assertRejects, test } from "../support/test.ts";

const PROVIDERS = {
  vercel: { Fake: FakeVercel, create: createVercelSandbox, run: /\/cmd$/, read: /fs\/read/ },
  e2b: { Fake: FakeE2B, create: createE2BSandbox, run: /\/Start$/, read: /GET \/files/ },
};
const CREATE = /POST \/v\d\/sandboxes$/;

function onClouds(name: string, body, kinds = Object.keys(PROVIDERS)) {
  for (const kind of kinds) {
    test(`${name} [${kind}]`, async () => {
      const { Fake, create, ...routes } = PROVIDERS[kind];
      const cloud = await new Fake().listen();
      const open = (config = {}) => create({ ...cloud.config, ensureTools: false, ...config });
      await body({ cloud, open, routes }).finally(() => cloud.close());
    });
  }
}

const creationBody = (cloud) => JSON.parse(cloud.requests[0].body);

onClouds("an id reconnects to the same files, until destroy", async ({ cloud, open }) => {
  const first = await open({ cwd: "new/folder" });
  await first.writeFile("kept.txt", "kept");
  const again = await open({ sandboxId: first.id });
  assertEquals([again.id, await again.readFile("new/folder/kept.txt")], [first.id, "kept"]);
  await again.destroy();
  await first.destroy();
  await assertRejects(() => open({ sandboxId: first.id }), Error, "Could not reconnect");
  assertEquals(cloud.requests.filter(({ route }) => CREATE.test(route)).length, 1);
  assertEquals(cloud.machines.size, 0);
});

onClouds("a sandbox also works before it is awaited", async ({ cloud, open }) => {
  const sandbox = open();
  await sandbox.writeFile("a.txt", "early");
  assertEquals((await sandbox.exec("cat a.txt")).stdout, "early");
  await sandbox.destroy();
  assertEquals(cloud.machines.size, 0);
});

onClouds("tools on a sandbox that was never awaited keep their promises", async ({ open }) => {
  const sandbox = open();
  const config = { cache: true, tools: { Write: { allowedPaths: ["out"] } } };
  const { Bash, Glob, Write } = createAgentTools(sandbox, config).tools;
  const count = async () => (await Glob.execute({ pattern: "*/" })).count;
  assertEquals([await count(), sandbox.id], [0, (await sandbox).id]);
  await setupAgentEnvironment(sandbox, { workspace: { notes: "notes" } });
  assertEquals(await count(), 1);
  await Bash.execute({ command: "cd notes" });
  assertMatch((await Write.execute({ file_path: "out/f", content: "" })).error, /allowed paths/);
  await sandbox.destroy();
});

onClouds("a failed start leaves no machine, and is not remembered", async (context) => {
  const { cloud, open, routes } = context;
  cloud.fail(routes.run, 400);
  await assertRejects(open);
  assertEquals(cloud.machines.size, 0);
  assertEquals((await (await open()).exec("echo up")).stdout, "up\n");
});

onClouds("429 and 5xx are retried", async ({ cloud, open, routes }) => {
  cloud.fail(CREATE, 429);
  const sandbox = await open();
  cloud.fail(routes.run, 429, 503);
  assertEquals((await sandbox.exec("echo once >> log")).exitCode, 0);
  cloud.fail(routes.read, 500);
  assertEquals(await sandbox.readFile("log"), "once\n");
});

onClouds("a lasting failure rejects, and the next call works", async ({ cloud, open, routes }) => {
  const sandbox = await open();
  cloud.fail(routes.run, 500, 500, 500);
  await assertRejects(() => sandbox.exec("touch ran"), Error, "500");
  assertEquals(await sandbox.fileExists("ran"), false);
});

onClouds("a request that is sent twice runs its command once", async (context) => {
  const { cloud, open, routes } = context;
  const sandbox = await open();
  cloud.fail(routes.run, "lost reply");
  const { exitCode, stderr } = await sandbox.exec("echo once >> log");
  assert(exitCode !== 0);
  assertMatch(stderr, /may have run/);
  assertEquals(await sandbox.readFile("log"), "once\n");
  cloud.fail(routes.run, "lost reply");
  await sandbox.writeFile("log", "written");
  assertEquals(await sandbox.readFile("log"), "written");
});

onClouds("a download that is cut off never passes for the file", async (context) => {
  const { cloud, open, routes } = context;
  const sandbox = await open();
  await sandbox.writeFile("a.txt", "whole");
  cloud.fail(routes.read, "drop");
  assertEquals(await sandbox.readFile("a.txt").catch(() => "whole"), "whole");
});

onClouds("a failed destroy can be tried again", async ({ cloud, open }) => {
  const sandbox = await open();
  cloud.fail(/^DELETE/, 400);
  await assertRejects(sandbox.destroy);
  await sandbox.destroy();
  assertEquals(cloud.machines.size, 0);
});

onClouds("an unknown option is rejected before any request", async ({ cloud, open }) => {
  await assertRejects(() => open({ size: "large" }), TypeError, '"size"');
  assertEquals(cloud.requests, []);
});

onClouds("a dropped stream is resumed without loss", async ({ cloud, open }) => {
  const sandbox = await open();
  cloud.fail(/\/logs$/, "drop");
  assertEquals((await sandbox.exec("echo 1; sleep 0.05; echo 2")).stdout, "1\n2\n");
}, ["vercel"]);

onClouds("a dropped stream rejects, and kills the command", async ({ cloud, open, routes }) => {
  const sandbox = await open();
  cloud.fail(routes.run, "drop");
  await assertRejects(() => sandbox.exec("sleep 600"), Error, "cut off");
  const { children } = cloud.machines.get(sandbox.id);
  while (children.size > 0) await new Promise((resume) => setTimeout(resume, 20));
}, ["e2b"]);

onClouds("runtime becomes an image, and the other options arrive", async ({ cloud, open }) => {
  const shape = { resources: { vcpus: 2 }, timeout: 60_000, persistent: false };
  await open({ ...shape, runtime: "node22", networkPolicy: "deny-all" });
  assertEquals(creationBody(cloud), {
    ...shape,
    image: "vercel/sandbox/node:22",
    networkPolicy: { mode: "deny-all" },
    projectId: "project",
    ports: [],
  });
  await assertRejects(() => open({ runtime: "python3.13" }), TypeError, "python3.14");
  await assertRejects(() => open({ projectId: "" }), TypeError, "Missing: projectId");
}, ["vercel"]);

onClouds("the template and the other options arrive", async ({ cloud, open }) => {
  await open({
    template: "mine",
    timeout: 60_000,
    metadata: { a: "b" },
    allowInternetAccess: false,
  });
  assertEquals(creationBody(cloud), {
    templateID: "mine",
    timeout: 60,
    metadata: { a: "b" },
    allow_internet_access: false,
  });
}, ["e2b"]);

// The machines' curl is a script that serves the file ~/download, so nothing is fetched.
onClouds("ripgrep is installed only with the right checksum, and once", async ({ cloud, open }) => {
  const sandbox = await open();
  const { root } = cloud.machines.get(sandbox.id);
  await sandbox.writeFile("release/rg", "#!/bin/sh\necho ripgrep");
  await sandbox.exec("chmod +x release/rg && tar -czf ~/download release");
  await assertRejects(() => ensureSandboxTools(sandbox), Error, "wrong checksum");
  assertEquals([sandbox.rgPath, fs.readdirSync(`${root}/.cache/sluice`)], [undefined, []]);

  const sha256 = createHash("sha256").update(fs.readFileSync(`${root}/download`)).digest("hex");
  await ensureSandboxTools(sandbox, { ripgrep: { url: `${cloud.url}/rg.tar.gz`, sha256 } });
  assertEquals(sandbox.rgPath, `${root}/.cache/sluice/rg`);
  const again = await open({ sandboxId: sandbox.id, ensureTools: undefined });
  assertEquals(again.rgPath, sandbox.rgPath);
  assertMatch(fs.readFileSync(`${root}/requested`, "utf8"), /^.*14\.1\.1.*\n.*\/rg\.tar\.gz\n$/);
});

onClouds("a sandbox that cannot get ripgrep starts with a warning", async ({ open }) => {
  const { warn } = console;
  const warnings = [];
  console.warn = (message) => warnings.push(message);
  const sandbox = await open({ ensureTools: true }).finally(() => console.warn = warn);
  assertEquals(sandbox.rgPath, undefined);
  assertMatch(warnings.join(), /Could not install ripgrep: curl: no network/);
});

const RENEW = /timeout$/;
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

onClouds("a machine lives on while it is in use, and no longer", async ({ cloud, open }) => {
  const sandbox = await open({ timeout: 1000 });
  const machine = cloud.machines.get(sandbox.id);
  const start = Date.now();
  await sandbox.exec("sleep 1.2");
  assert(machine.endsAt > start + 1200, "renewed during a command");
  await pause(300);
  const renewals = () => cloud.requests.filter(({ route }) => RENEW.test(route)).length;
  const whenIdle = renewals();
  await pause(300);
  assertEquals(renewals(), whenIdle);
  const used = Date.now();
  await sandbox.writeFile("a", "");
  assert(machine.endsAt >= used + 1000, "renewed by a later call");
});

onClouds("a renewal shortens no life, and its failure stops no command", async (context) => {
  const { cloud, open } = context;
  const { id } = await open({ timeout: 3_000_000 });
  const { endsAt } = cloud.machines.get(id);
  await open({ sandboxId: id });
  assertEquals(cloud.machines.get(id).endsAt, endsAt);
  cloud.fail(RENEW, 400);
  const longer = await open({ sandboxId: id, timeout: 9_000_000 });
  assert(cloud.requests.some(({ route }) => RENEW.test(route)));
  assertEquals((await longer.exec("echo up")).stdout, "up\n");
});
