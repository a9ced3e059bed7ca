import { run } from "../support/sandbox.ts";
import { assertEquals, assertMatch, runtime, test } from "../support/test.ts";

async function complaint(engines) {
  const { stderr, exitCode } = await run("python3 -c 1", { engines });
  assertEquals(exitCode, 127);
  return stderr;
}

test("on Workers, the error without engines gives the whole fix", async () => {
  assertMatch(
    await complaint(undefined),
    /deno run -A jsr:@sluice\/sluice\/prepare .*node -e .*import \{ engines \}.*createBashTools/,
  );
}, { skip: runtime !== "workerd" });

test("an engine that was left out, or not prepared, is named", async () => {
  assertMatch(await complaint({}), /the python engine was left out.*prepare/);
  const python = { module: {}, stdlib: new Uint8Array() };
  assertMatch(await complaint({ python }), /engines.python was not prepared by this version/);
});

test("no engine loads until it is used", async () => {
  const loaded = [];
  const lazy = (name) => () => (loaded.push(name), new Uint8Array());
  const engines = Object.fromEntries(
    ["python", "javascript", "jq", "sqlite"].map((name) => [
      name,
      { module: lazy(name), stdlib: lazy(name) },
    ]),
  );
  await run("echo a | awk 1 | sort; type python3 jq", { engines });
  assertEquals(loaded, []);
  await run("jq -n 1", { engines });
  assertEquals(loaded, ["jq"]);
});
