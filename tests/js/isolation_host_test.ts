import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { assertEquals, runtime, test } from "../support/test.ts";
import { inline, outputOf } from "./support.ts";

/** The output of a script on a host with no JSPI, and with another zone and locale. */
function elsewhere(code: string) {
  const script = fileURLToPath(new URL("elsewhere.ts", import.meta.url));
  const flags = runtime === "deno" ? ["run", "-A"] : [];
  const env = { ...process.env, TZ: "Asia/Tokyo", LC_ALL: "de_DE.UTF-8", HOST_ONLY: "1" };
  const printed = execFileSync(process.execPath, [...flags, script, inline(code)], { env });
  const { stdout, stderr } = JSON.parse(String(printed));
  return stdout + stderr;
}

test("the host's zone, locale, variables and files do not show", () => {
  const code = `const date = new Date("2024-03-05 10:00");
    console.log(date.toISOString(), date.toLocaleString(), (1234.5).toLocaleString());
    console.log(process.env.HOST_ONLY, fs.existsSync(${JSON.stringify(process.cwd())}));
    console.log(typeof Deno, typeof Bun, typeof WebAssembly)`;
  assertEquals(
    elsewhere(code),
    "2024-03-05T10:00:00.000Z 3/5/2024, 10:00:00 AM 1,234.5\n" +
      "undefined false\nundefined undefined undefined\n",
  );
});

test("without JSPI a script still waits for commands, and nothing happens twice", () => {
  const code = `const mark = Math.random() + " " + Date.now() + " " + crypto.randomUUID();
    fs.writeFileSync("mark", mark);
    for (const step of [1, 2]) {
      fs.appendFileSync("log", "script ");
      console.log(step, child_process.execSync("printf 'shell ' >> log; cat mark") == mark);
      await new Promise((resume) => setTimeout(resume, 5));
      await util.promisify(child_process.exec)("printf 'async ' >> log");
    }
    console.log(fs.readFileSync("log", "utf8"))`;
  assertEquals(elsewhere(code), "1 true\n2 true\nscript shell async script shell async \n");
});

test("fetch reaches a server that the network option allows, and only that part of it", async () => {
  const server = createServer((request, response) => request.pipe(response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const network = {
    allowedUrlPrefixes: [`${origin}/open/`],
    allowedMethods: ["POST"],
    denyPrivateRanges: false,
  };
  const code = `const post = (path) => fetch("${origin}" + path, { method: "POST", body: "é" });
    console.log(await (await post("/open/echo")).text());
    await post("/closed").catch((error) => console.log(error.name))`;
  try {
    assertEquals(await outputOf(inline(code), { network }), "é\nTypeError\n");
  } finally {
    server.close();
  }
});
