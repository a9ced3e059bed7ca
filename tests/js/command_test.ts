import { run } from "../support/sandbox.ts";
import { assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { assertFails, inline, outputOf } from "./support.ts";

test("js-exec takes just-bash's flags", async () => {
  assertStringIncludes(await outputOf("js-exec --help"), "Usage: js-exec");
  assertMatch(await outputOf("js-exec -V; js-exec --version"), /^(QuickJS.*\n){2}$/);
  assertEquals(await outputOf("js-exec --module -c 'console.log(this)'"), "undefined\n");
  assertEquals(await outputOf("js-exec --strip-types -c 'console.log(1 as number)'"), "1\n");
  assertEquals(await outputOf("echo 'console.log(2)' | js-exec"), "2\n");
  const files = { "-a.js": "console.log(process.argv.slice(1).join())" };
  assertEquals(await outputOf("js-exec -- -a.js --help", { files }), "/workspace/-a.js,--help\n");
  assertEquals(await outputOf(`${inline(files["-a.js"])} -m x`), "-m,x\n");
});

test("a bad command line says what is wrong", async () => {
  await assertFails("js-exec", "no input provided", 2);
  await assertFails("js-exec -c", "option -c requires an argument", 2);
  await assertFails("js-exec -x", "option -x is not supported", 2);
  await assertFails("js-exec no.js", "can't open file 'no.js': No such file or directory", 2);
  await assertFails("node --inspect a.js", "option --inspect is not supported", 2);
});

test("a script may await and return at its top level, and has fs at hand", async () => {
  const code = `fs.writeFileSync("a", await (async () => "x")()); console.log(1); return; null.x`;
  assertEquals(await outputOf(`${inline(code)}; cat a`), "1\nx");
});

test("a chain of iterator helpers can stop early", async () => {
  const code = `const [first] = new Set([1, 2]).values().drop(1);
    console.log(first, [1, 2, 3].values().map((n) => n * 2).take(2).toArray())`;
  assertEquals(await outputOf(inline(code)), "2 [ 2, 4 ]\n");
});

test("imports are detected without -m, and require works beside them", async () => {
  const code = `import { sep } from "path"; console.log(sep, require("os").EOL.length)`;
  assertEquals(await outputOf(inline(code)), "/ 1\n");
});

test("TypeScript runs, imports and is required", async () => {
  const files = {
    "main.ts": `import { type Row, total } from "./lib.js";
      enum Unit { Piece, Box }
      const rows: Row[] = [{ n: 2 }, { n: 3 }];
      console.log(await total(rows), Unit.Box);`,
    "lib.ts": `export interface Row { n: number }
      export const total = (rows: Row[]): number => rows.reduce((sum, { n }) => sum + n, 0);`,
    "other.mts": `const url: string = import.meta.url; console.log(url);`,
    "user.cjs": `console.log(require("./lib.ts").total([{ n: 7 }]))`,
  };
  assertEquals(
    await outputOf("js-exec main.ts; js-exec other.mts; js-exec user.cjs", { files }),
    "5 1\nfile:///workspace/other.mts\n7\n",
  );
  await assertFails("echo 'let a: = 1' > a.ts; js-exec a.ts", "a.ts: Unexpected token (1:8)");
});

test("an uncaught error shows its line and only the script's frames", async () => {
  const files = { "a.js": "function load() {\n  require('fs').readFileSync('no');\n}\nload();" };
  const { stderr, exitCode } = await run("js-exec a.js", { files });
  assertEquals(exitCode, 1);
  assertStringIncludes(stderr, "/workspace/a.js:2\n  require('fs').readFileSync('no');\n");
  assertStringIncludes(stderr, "Error: ENOENT: no such file or directory, open 'no'");
  const frames = stderr.match(/^ +at .*?:\d+/gm).map((frame) => frame.trim());
  assertEquals(frames, ["at load (/workspace/a.js:2", "at /workspace/a.js:4"]);
});

test("a syntax error shows its line, in a script and in a module", async () => {
  for (const first of ["let a;", "import 'fs';"]) {
    await assertFails(inline(`${first}\nlet b = (;`), "[eval]:2\nlet b = (;");
  }
});

test("what is absent throws, and names itself", async () => {
  const absent = {
    "require('pandas')": "Cannot find module 'pandas'. There are no npm packages here",
    "import 'lodash'": "Cannot find module 'lodash'",
    "require('node:net')": 'The module "net" is not supported',
    "Buffer.alloc(2).swap16()": "buffer.swap16 is not supported",
    "import { fork } from 'child_process'; fork('a')": "child_process.fork is not supported",
    "fs.createReadStream('/dev/null').pipe(require('crypto').createHash('md5'))":
      "hash.end is not supported",
    "fs.watch('.')": "fs.watch is not supported",
    "fs.statSync('.', { bigint: true })": 'The option "bigint" of fs.stat is not supported',
    "require('crypto').createHash('sha3-256')": "The hash sha3-256 is not supported",
    "child_process.execSync('id', { uid: 0 })": 'The option "uid" of child_process',
    "new Intl.Locale('en')": "Intl.Locale is not supported",
    "(1).toLocaleString('zz')": "The locale zz is not supported",
    "process.env.TZ = 'Mars/Base'": 'the time zone "Mars/Base" is not supported',
    "await fetch('https://example.invalid')": "this sandbox has no network",
    "tools.search()": "tools is not defined",
  };
  for (const [code, words] of Object.entries(absent)) await assertFails(inline(code), words);
});

test("commands that run side by side keep their own output", async () => {
  const code = `const exec = util.promisify(child_process.exec);
    const results = await Promise.all([30, 1, 15].map((ms) => exec(\`sleep \${ms / 1000}; echo \${ms}\`)));
    console.log(results.map(({ stdout }) => Number(stdout)), child_process.execSync("node -p 1+1") + "")`;
  assertEquals(await outputOf(inline(code)), "[ 30, 1, 15 ] 2\n\n");
});

test("stdin that a script leaves unread stays for the next command", async () => {
  const code = "fs.readSync(0, Buffer.alloc(2))";
  assertEquals(await outputOf(`printf abcd | { ${inline(code)}; cat; }`), "cd");
});
