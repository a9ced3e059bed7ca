import { equalBytes } from "../../src/core/bytes.ts";
import { engines, run, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { python } from "./script.ts";

test("the version that -V prints is the interpreter's", async () => {
  const { stdout } = await run(
    `python3 -V; python -c 'import platform; print("Python", platform.python_version())'`,
  );
  assertMatch(stdout, /^(Python 3\.13\.\d+\n)\1$/);
});

test("nothing that one call changes is there in the next", async () => {
  const sandbox = testSandbox();
  const look = python(`
import builtins, decimal, json, os, sys
print(hasattr(json, "mark"), hasattr(builtins, "mark"), "MARK" in os.environ, os.getcwd(),
      decimal.getcontext().prec, sys.getrecursionlimit(), sys.path, os.open(".", os.O_RDONLY))`);
  const before = await sandbox.exec(look);
  const change = await sandbox.exec(python(`
import builtins, decimal, json, os, sys
json.mark = builtins.mark = os.environ["MARK"] = "1"
os.chdir("/tmp"); os.open(".", os.O_RDONLY); sys.path.append("x"); sys.setrecursionlimit(77)
decimal.getcontext().prec = 3`));
  assertEquals(change.exitCode, 0);
  assertStringIncludes(before.stdout, "False False False /workspace 28 1000");
  assertEquals((await sandbox.exec(look)).stdout, before.stdout);
});

test("random numbers differ between calls", async () => {
  const draw = `python3 -c 'import random, uuid; print(random.random()); print(uuid.uuid4())'`;
  const lines = (await run(`${draw}; ${draw}`)).stdout.trimEnd().split("\n");
  assertEquals(new Set(lines).size, 4);
});

test("a changed local module is read anew, and leaves no cache folder", async () => {
  const load = `python3 -c 'import m; print(m.N)'`;
  const { stdout } = await run(`echo N=1 > m.py; ${load}; echo N=2 > m.py; ${load}; ls -A`);
  assertEquals(stdout, "1\n2\nm.py\n");
});

test("only the sandbox's files and variables are visible", async () => {
  const script = python(`
import os
print(os.path.exists("/etc/passwd"), os.environ["ONLY"])
print(sorted(os.environ))`);
  const { stdout } = await run(`${script}\nenv | cut -d= -f1`, { env: { ONLY: "this" } });
  const [files, variables, ...exported] = stdout.split("\n");
  assertEquals(files, "False this");
  for (const [, name] of variables.matchAll(/'(\w+)'/g)) assert(exported.includes(name), name);
});

test("the standard library cannot be changed", async () => {
  const { stderr } = await run(python(`import sys; open(sys.path[-1], "wb")`));
  assertStringIncludes(stderr, "PermissionError: [Errno 13]");
});

test("a 20 MB binary file goes in and comes out whole", async () => {
  const bytes = new Uint8Array(20e6).fill(0xff, 7e6).fill(0x0d, 19e6);
  const sandbox = testSandbox({ files: { "in.bin": bytes } });
  const result = await sandbox.exec(
    python(`open("out.bin", "wb").write(open("in.bin", "rb").read())`),
  );
  assertEquals(result.stderr, "");
  assert(equalBytes(await sandbox.readBytes("out.bin"), bytes));
});

test("files that only the collector would close are whole", async () => {
  const { stdout } = await run([
    python(`
import gzip, json, tempfile, zipfile
def cycle(): pass
packed = gzip.open("a.gz", "wt"); packed.write("one")
archive = zipfile.ZipFile("a.zip", "w"); archive.writestr("a", "two")
json.kept = open("a.txt", "w"); json.kept.write("three")
scratch = tempfile.TemporaryDirectory(dir=".")`),
    python(`
import gzip, os, zipfile
print(gzip.open("a.gz").read(), zipfile.ZipFile("a.zip").read("a"), open("a.txt").read(), os.listdir())`),
  ].join("\n"));
  assertEquals(stdout, "b'one' b'two' three ['a.gz', 'a.txt', 'a.zip']\n");
});

test("a traceback survives a workspace module that hides the library's", async () => {
  const files = { "traceback.py": "", "ast.py": "", "json.py": "" };
  const { stderr, exitCode } = await run("python3 -c '1 / 0'", { files });
  assertMatch(stderr, /^Traceback.*\n {2}File "<string>", line 1.*\nZeroDivisionError/s);
  assertEquals(exitCode, 1);
});

test("standard input is always ready for select", async () => {
  const command = `python3 -c 'import select; print(select.select([0], [1], [], 0))'`;
  assertEquals((await run(`echo | ${command}`)).stdout, "([0], [1], [])\n");
});

const WAYS_ROUND = {
  "python3 -c 'import pandas'": /No module named 'pandas'\nOnly Python's standard library is here/,
  "python3 -c 'from openpyxl.styles import Font'": /the shell has `sql` and `table`/,
  "python3 -c 'import duckdb'": /the shell has `sql` and `table`/,
  "python3 -m pytest": /Only Python's standard library is here/,
  "python3 -m pip install numpy": /Only Python's standard library is here/,
  "pip install numpy": /Only Python's standard library is here/,
  "python3 -c 'import lzma'": /gzip, bz2/,
  "python3 -c 'import venv'": /without venv/,
  "python3 -i": /option -i is not supported here; .*-c/,
  "python3 -c 'import socket; socket.socket()'": /no network here/,
  "python3 -c 'import urllib.request as u; u.urlopen(\"https://example.invalid\")'":
    /no network here/,
  "python3 -c 'import os; os.fork()'": /os.fork is not supported here; .*subprocess/,
  "python3 -c 'import multiprocessing as m; m.Process().start()'": /multiprocessing.Pool/,
  "python3 -c 'import queue, threading as t; t.Thread(target=queue.Queue().get).start()'":
    /waiting for another thread .* ThreadPoolExecutor/,
  "python3 -c 'import threading as t; l = t.Lock(); l.acquire(); t.Thread(target=l.acquire).start()'":
    /waiting for another thread/,
  "python3 -c 'import threading as t, time; t.Thread(target=time.sleep, args=[9], daemon=True).start()'":
    /background thread/,
  "python3 -c 'import asyncio; asyncio.run(asyncio.Event().wait())'": /deadlock/,
  "python3 -c 'import locale; locale.setlocale(locale.LC_ALL, \"de_DE\")'": /only C is here/,
  "python3 -c 'len(range(10**10))'": /32-bit/,
  "TZ=Mars/Olympus python3 -c 1": /time zone "Mars\/Olympus" .* IANA name/,
};

for (const [command, message] of Object.entries(WAYS_ROUND)) {
  test(`fails with a way round: ${command}`, async () => {
    const { stderr, exitCode } = await run(command);
    assertMatch(stderr, message);
    assert(exitCode !== 0 && !stderr.includes("<sluice>"), stderr);
  });
}

test("every standard module imports, but for those that need what is not here", async () => {
  const { stdout } = await run(python(`
import sys, warnings
warnings.simplefilter("ignore")
for name in sorted(sys.stdlib_module_names - {"antigravity", "this"}):
    try: name.startswith("_") or __import__(name)
    except ImportError: print(name, end=" ")`));
  assertEquals(
    stdout,
    "ctypes curses ensurepip fcntl grp idlelib lzma msvcrt nt pwd readline resource ssl syslog " +
      "tkinter turtle turtledemo venv winreg winsound ",
  );
});

test("every time zone loads, and its rule continues its data", async () => {
  const { stdout, stderr } = await run(python(`
from datetime import datetime, UTC
from zoneinfo import ZoneInfo, available_timezones
names = available_timezones()
for zone in map(ZoneInfo, names):
    for month, day in ((1, 15), (3, 27), (7, 15), (10, 27)):
        offsets = {datetime(y, month, day, tzinfo=UTC).astimezone(zone).utcoffset() for y in (2401, 2801)}
        assert len(offsets) == 1, zone
print(len(names) > 590)`));
  assertEquals(stdout + stderr, "True\n");
});

test("a snapshot from another version is passed over", async () => {
  const snapshot = new TextEncoder().encode('{"label":"older","isPresent":[]}\n');
  const stdlib = engines.python.stdlib.slice(0);
  const options = { engines: { python: { ...engines.python, stdlib, snapshot } } };
  assertEquals((await run("python3 -c 'print(1)'", options)).stdout, "1\n");
}, { skip: !engines });
