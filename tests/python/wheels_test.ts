import { createBashTools } from "../../mod.ts";
import { zipOf } from "../formats/support.ts";
import { engines, testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertStringIncludes, assertThrows, test } from "../support/test.ts";
import { wheel } from "./wheels.ts";

const herd = wheel("Herd", {
  "herd/__init__.py": "from barn import STALLS\nfrom . import cows\n",
  "herd/__main__.py": "print('moo')",
  "herd/cows.py": "def fail():\n    raise ValueError('no cows')\n",
  "herd/broken.py": "def (",
  "herd/data/names.txt": "Zoë",
}, { requires: ["barn>=1", 'lxml; extra == "xml"', 'tomli; python_version < "3.11"'] });
const barn = wheel("barn", { "barn-1.0.data/purelib/barn.py": "STALLS = 12" });
const python = { wheels: [herd, barn] };

const run = (script, files = {}) =>
  testSandbox({ python, files }).exec(`python3 - <<'PY'\n${script}\nPY`);

test("a wheel's modules, data and metadata can be used", async () => {
  const { stdout, stderr } = await run(`import herd, os, importlib.metadata, importlib.resources
print(herd.STALLS, importlib.metadata.version("herd"))
print(importlib.resources.files("herd").joinpath("data/names.txt").read_text())
print(os.listdir(os.path.dirname(herd.__file__) + "/../herd/data"))
herd.cows.fail()`);
  assertEquals(stdout, "12 1.0\nZoë\n['names.txt']\n");
  assertStringIncludes(stderr, "herd/cows.py\", line 2, in fail\n    raise ValueError('no cows')");
  assertEquals((await testSandbox({ python }).exec("python3 -m herd")).stdout, "moo\n");
  assertStringIncludes((await run("import herd.broken")).stderr, "SyntaxError");
});

test("one sandbox cannot change a package for another", async () => {
  const { stderr } = await run(`import builtins, marshal
builtins.compile = marshal.dumps = None
import barn
barn.STALLS = 0
open(barn.__file__, "w")`);
  assertStringIncludes(stderr, "PermissionError");
  const script = "import barn; print(barn.STALLS)";
  assertEquals((await run(script, { "barn.py": "STALLS = 1" })).stdout, "1\n");
  assertEquals((await run(script)).stdout, "12\n");
  const { stderr: without } = await testSandbox().exec("python3 -c 'import barn'");
  assertStringIncludes(without, "No module named 'barn'");
});

test("the model is told which packages there are", async () => {
  const { tools } = await createBashTools({ engines, python });
  assertStringIncludes(tools.bash.description, "python3 (stdlib, Herd, barn)");
  assertStringIncludes((await run("import numpy")).stderr, "library and Herd, barn are here");
});

test("a wheel that cannot work is refused by name", () => {
  for (
    const [wheels, message] of [
      [[wheel("fast", { "fast/_c.abi3.so": "" })], "fast has native code (fast/_c.abi3.so)"],
      [[wheel("ruff", {}, { tag: "py3-none-linux_x86_64" })], "ruff has native code"],
      [[herd], "Herd needs barn"],
      [[barn, wheel("Barn", {})], "two wheels of Barn"],
      [[barn.slice(0, 99)], "wheels[0] cannot be read as a wheel"],
      [[zipOf({ "a.py": "" })], "wheels[0] is not a wheel"],
      [["none.whl"], "none.whl cannot be read"],
      [[1], "must be the path of a .whl file"],
      ["a.whl", "must be an array"],
    ]
  ) {
    assertThrows(() => testSandbox({ python: { wheels } }), TypeError, message);
  }
  assertThrows(() => testSandbox({ python: { wheel: [] } }), TypeError, "wheel");
});
