import { Bash, defineCommand, InMemoryFs } from "just-bash";
import { run, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, assertThrows, test } from "../support/test.ts";

test("sandbox.bash is a Bash on the same files, shell and commands", async () => {
  const sandbox = testSandbox();
  const { bash } = sandbox;
  assert(bash instanceof Bash && bash.sandbox === sandbox);
  await sandbox.exec("mkdir d; cd d; v=kept");
  await bash.writeFile("new/f", "é\n");
  const script = "cat new/f - > g; echo $v $X $((2**62 + 1)); v=lost; cd /";
  const result = await bash.exec(script, { env: { X: "x" }, stdin: "in\n" });
  assertEquals([result.stdout, result.env.v], ["kept x 4611686018427387905\n", "lost"]);
  assertEquals(await sandbox.readFile("g"), "é\nin\n");
  assertEquals([bash.getCwd(), bash.getEnv().v], ["/workspace/d", "kept"]);
  assertEquals((await bash.exec("echo", { args: ["a  *"] })).stdout, "a  *\n");
});

test("sandbox.bash has the budget, and runs transform plugins", async () => {
  const { bash } = testSandbox({ limits: { maxSteps: 1e6 } });
  assertStringIncludes((await bash.exec("while :; do :; done")).stderr, "limits.maxSteps");
  bash.registerTransformPlugin({
    name: "first",
    transform: ({ ast }) => ({ ast: { ...ast, statements: ast.statements.slice(0, 1) } }),
  });
  assertEquals((await bash.exec("echo a; echo b")).stdout, "a\n");
});

test("custom commands get files, input, exec and the command that they shadow", async () => {
  const ok = (stdout) => ({ stdout, stderr: "", exitCode: 0 });
  const customCommands = [
    defineCommand("show", async ([name], { fs, cwd, exec }) => {
      const { stdout } = await exec("echo $WHO", { cwd });
      return ok(await fs.readFile(fs.resolvePath(cwd, name)) + stdout);
    }),
    defineCommand("sort", (args, { origCommand }) => origCommand(["-r", ...args])),
    {
      name: "late",
      load: () => Promise.resolve(defineCommand("late", (_, { stdin }) => ok(stdin))),
    },
  ];
  const sandbox = testSandbox({ bashOptions: { customCommands, env: { WHO: "é" } } });
  sandbox.bash.registerCommand(defineCommand("echo2", (args) => ok(args.join("+"))));
  const { stdout } = await sandbox.exec("seq 2 | sort | late > f; show f; echo2 a b");
  assertEquals(stdout, "2\n1\né\na+b");
  assert(sandbox.commands.includes("late") && sandbox.commands.includes("echo2"));
});

test("bashOptions are merged last", async () => {
  const files = {
    a: "late",
    run: { content: "echo ran", mode: 0o755 },
    lazy: () => Promise.resolve("!"),
  };
  const { stdout } = await run("pwd; echo $A $B; ./run; cat a lazy", {
    cwd: "/first",
    env: { A: "1", B: "1" },
    files: { a: "early" },
    bashOptions: { cwd: "/last", env: { B: "2" }, files },
  });
  assertEquals(stdout, "/last\n1 2\nran\nlate!");
});

test("bashOptions.commands narrows the commands", async () => {
  const sandbox = testSandbox({ bashOptions: { commands: ["cat"] } });
  assertEquals((await sandbox.exec("echo a | cat; rm x")).exitCode, 127);
  assert(sandbox.commands.includes("cat") && !sandbox.commands.includes("rm"));
});

test("executionLimits bind the shell", async () => {
  for (
    const [executionLimits, script, message] of [
      [{ maxLoopIterations: 5 }, "for i in {1..6}; do :; done", "maxLoopIterations"],
      [{ maxCommandCount: 2 }, ":; :; :", "maxCommandCount"],
      [{ maxCallDepth: 5 }, "f() { f; }; f", "limit 5"],
      [{ maxExecutionTimeMs: 10 }, "sleep 5", "timed out"],
    ]
  ) {
    const { exitCode, stderr } = await run(script, { bashOptions: { executionLimits } });
    assert(exitCode !== 0);
    assertStringIncludes(stderr, message);
  }
});

test("curl exists only with a network, and keeps to its list", async () => {
  const url = "https://allowed.invalid/data";
  const fetch = (url) =>
    Promise.resolve({
      status: 200,
      statusText: "OK",
      headers: {},
      body: new Uint8Array([0xc3, 0xa9]),
      url,
    });
  assertStringIncludes((await run(`curl ${url}`)).stderr, "no network");
  const fetched = await run(`curl -s ${url} | wc -c; curl -s -o f ${url}; cat f`, {
    bashOptions: { fetch },
  });
  assertEquals(fetched.stdout, "2\né");
  const denied = await run("curl https://other.invalid/", {
    network: { allowedUrlPrefixes: [url] },
  });
  assertStringIncludes(denied.stderr, "denied");
});

test("a caller's own filesystem is read and written", async () => {
  const fs = new InMemoryFs({ "/workspace/in.json": '{"n":1}', "/workspace/old/f": "" });
  const sandbox = testSandbox({ files: { given: "g" }, bashOptions: { fs } });
  await sandbox.exec("mkdir d; jq .n in.json > d/out; chmod 600 d/out; ln -s d/out l; rm -r old");
  assertEquals(await fs.readdir("/workspace"), ["d", "given", "in.json", "l"]);
  assertEquals([await fs.readFile("/workspace/l"), (await fs.stat("/workspace/l")).mode & 0o777], [
    "1\n",
    0o600,
  ]);
  await fs.writeFile("/workspace/in.json", '{"n":2}');
  await fs.rm("/workspace/given");
  assertEquals((await sandbox.exec("jq .n in.json; ls")).stdout, "2\nd\nin.json\nl\n");
  await sandbox.destroy();
  assertEquals(await fs.readFile("/workspace/d/out"), "1\n");
});

test("a write that the caller's filesystem refuses fails that call alone", async () => {
  const fs = new InMemoryFs({ "/workspace/f": "a" });
  fs.writeFile = () => Promise.reject(new Error("read-only"));
  const sandbox = testSandbox({ bashOptions: { fs } });
  assertStringIncludes((await sandbox.exec("echo b > f")).stderr, "read-only");
  assertEquals((await sandbox.exec("cat f")).stdout, "a");
});

test("the commands that are still just-bash's work, on input of any length", async () => {
  const sandbox = testSandbox({ files: { "d/a.html": "<b>é</b>" } });
  const { stdout } = await sandbox.exec("seq 100000 250000 | strings | wc -l");
  assertEquals(stdout, "150001\n");
  const converted = await sandbox.exec("html-to-markdown d/a.html");
  assertEquals([converted.stdout, converted.exitCode], ["**é**\n", 0]);
});

test("sleep, trace and processInfo are honoured", async () => {
  const [naps, traced] = [[], []];
  const { stdout } = await run("sleep 1h; echo $$ $PPID $UID | cat", {
    bashOptions: {
      sleep: (milliseconds) => Promise.resolve(void naps.push(milliseconds)),
      trace: ({ name }) => traced.push(name),
      processInfo: { pid: 7, ppid: 6, uid: 5 },
    },
  });
  assertEquals([stdout, naps, traced], ["7 6 5\n", [3_600_000], ["sleep", "cat"]]);
});

test("an engine's timeout stops that command, and fails the call", async () => {
  const bashOptions = { executionLimits: { maxJsTimeoutMs: 100 } };
  const result = await run("js-exec -c 'for (;;);' | cat; echo after", { bashOptions });
  assertEquals([result.stdout, result.exitCode], ["after\n", 124]);
  assertStringIncludes(result.stderr, "executionLimits.maxJsTimeoutMs");
});

test("the hardened profile lowers the limits, and superseded options are accepted", async () => {
  const { stderr } = await run("awk 'BEGIN { for (;i < 99;) i++ }' && f() { f; } && f", {
    bashOptions: {
      executionLimitProfile: "hardened",
      defenseInDepth: true,
      executionLimits: { maxAwkIterations: 5 },
    },
  });
  assertStringIncludes(stderr, "limit 100;");
});

test("curl takes grouped options and --json", async () => {
  const requests = [];
  const fetch = (url, { method, body, headers }) => {
    requests.push([method, body, new Headers(headers).get("content-type")]);
    return Promise.resolve({
      status: 200,
      statusText: "OK",
      headers: {},
      body: new Uint8Array([65]),
      url,
    });
  };
  const script =
    "curl -sSLo f --compressed --json '{}' https://a.invalid; curl -sXPUT -d -so https://a.invalid; cat f";
  assertEquals((await run(script, { bashOptions: { fetch } })).stdout, "AA");
  assertEquals(requests[0], ["POST", "{}", "application/json"]);
  assertEquals(requests[1].slice(0, 2), ["PUT", "-so"]);
});

test("curl and strings use up only the input that they read, whatever the workspace holds", async () => {
  const fetch = (url, { body = "-" }) =>
    Promise.resolve({
      status: 200,
      statusText: "OK",
      headers: {},
      body: new Uint8Array([255, body.length]),
      url,
    });
  const sandbox = testSandbox({
    files: { f: "\0text\0", "/usr/bin/other": "" },
    bashOptions: { fetch },
  });
  const { stdout, stderr } = await sandbox.exec(`
    seq 2 | while read n; do curl -s https://a.invalid | od -An -tu1; strings -n 3 f; done
    printf abc | curl -s -d @- https://a.invalid | od -An -tu1; strings -n 3 < f; ls / /usr/bin`);
  const listing = "/:\ntmp\nusr\nworkspace\n\n/usr/bin:\nother\n";
  assertEquals([stdout, stderr], [`${" 255   1\ntext\n".repeat(2)} 255   3\ntext\n${listing}`, ""]);
});

test("sandbox.bash transforms at once, and an allow-list without URLs is refused at once", () => {
  const { bash } = testSandbox();
  bash.registerTransformPlugin({
    name: "mark",
    transform: ({ ast }) => ({ ast, metadata: { a: 1 } }),
  });
  const { script, metadata } = bash.transform("echo   a");
  assertEquals([script, { ...metadata }], ["echo a", { a: 1 }]);
  const network = { allowedUrlPrefixes: ["example.invalid"] };
  assertThrows(() => testSandbox({ network }), TypeError, 'URLs, not "example.invalid"');
});
