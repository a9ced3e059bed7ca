// The README's samples run as they stand. So do those of the docs that assert something, and the
// other fragments are type-checked.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../support/binaries.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, test } from "../support/test.ts";

const OUT = join(ROOT, ".cache", "manual");
const docs = fs.readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const pages = new Map(
  ["README.md", ...docs.map((name) => `docs/${name}`)]
    .map((page) => [join(ROOT, page), fs.readFileSync(join(ROOT, page), "utf8")]),
);

fs.rmSync(OUT, { recursive: true, force: true });
fs.mkdirSync(OUT, { recursive: true });
const samples = [...pages].flatMap(([page, text]) =>
  Array.from(text.matchAll(/^```ts\n(.*?)^```/gms), ([, code], index) => {
    const file = join(OUT, `${/([^/\\]+)\.md$/.exec(page)[1]}_${index + 1}.ts`);
    const isFragment = !page.endsWith("README.md") && !code.includes("node:assert");
    // A fragment may `return`, and may name what globals.d.ts declares.
    const imports = code.match(/^import [^;]* from "[^.][^;]*;\n/gm)?.join("") ?? "";
    const wrapped = `import type {} from "../../tests/manual/globals.d.ts";\n${imports}` +
      `export async function sample(prompt: string) {\n${
        code.replace(/^import [^;]*;\n/gm, "")
      }}\n`;
    fs.writeFileSync(file, isFragment ? wrapped : code);
    return { file, isFragment };
  })
);

function deno(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(Deno.execPath(), args, {
    cwd: OUT,
    encoding: "utf8",
  });
  assert(status === 0, stderr);
  return stdout;
}

test("every sample type-checks", () => {
  deno("check", "--quiet", "--unstable-kv", ...samples.map(({ file }) => file));
});

test("the README's samples do what it says, with the permissions that it names", async () => {
  const gateway = pathToFileURL(join(import.meta.dirname, "scripted_gateway.ts")).href;
  const permissions = ["--allow-read", "--allow-sys=hostname"];
  const run = (name: string, ...more: string[]) =>
    deno("run", ...permissions, ...more, "--preload", gateway, name);
  const sandbox = testSandbox();
  await sandbox.exec(`seq 0 899 | jq -c '{id: ., litres: .}' | table -o milk.xlsx`);
  fs.writeFileSync(join(OUT, "milk.xlsx"), await sandbox.readBytes("milk.xlsx"));
  run("README_1.ts", "--allow-write=reply.xlsx");
  await sandbox.writeBytes("reply", fs.readFileSync(join(OUT, "reply.xlsx")));
  assertEquals(
    (await sandbox.exec("head -c 2 reply; table reply")).stdout,
    "PKbarn,median(litres)\n0,448.5\n1,449.5\n2,450.5\n",
  );
  assertEquals(run("README_2.ts"), "12\n\n");
  assertEquals(samples.filter(({ file }) => file.includes("README")).length, 2);
});

test("the docs' whole samples pass their assertions", async () => {
  const whole = samples.filter(({ file, isFragment }) => !isFragment && !file.includes("README"));
  assert(whole.length > 0);
  for (const { file } of whole) await import(pathToFileURL(file).href);
});

test("every link leads somewhere, and the README lists every page", () => {
  const anchorsOf = (text = "") =>
    Array.from(
      text.matchAll(/^#+ (.*)/gm),
      ([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"),
    );
  const broken = [...pages].flatMap(([page, text]) =>
    Array.from(text.replace(/^```.*?^```/gms, "").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g))
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !fs.existsSync(target) || (anchor && !anchorsOf(pages.get(target)).includes(anchor));
      }).map(([link]) => `${page}: ${link}`)
  );
  assertEquals(broken, []);
  const readme = pages.get(join(ROOT, "README.md"));
  assertEquals(docs.filter((name) => !readme.includes(`(docs/${name})`)), []);
});
