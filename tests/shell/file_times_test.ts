// The clock stands still here, as on deployed Workers, so only the order of changes can decide.
import { createMemoryStore, openVirtualSandbox } from "../../sandboxes/virtual/persistence/mod.ts";
import { testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assertEquals, test } from "../support/test.ts";

const WRITES = "echo 1 > b; echo 2 > c; echo 3 > a";
const python = (code) => `python3 - <<'PY'\n${code}\nPY`;
const node = (code) => `node - <<'JS'\nconst fs = require("fs");\n${code}\nJS`;

const CASES = {
  "ls -t": ["ls -t; echo 4 >> b; ls -t | head -1", "a c b b"],
  "find -newer": ["touch mark; sed -i s/2/4/ c; find . -type f -newer mark", "./c"],
  "find -newermt": ['t=$(date -Ins); touch b; find . -type f -newermt "$t"', "./b"],
  "find -printf": ["find . -type f -printf '%T@ %f\\n' | sort -n | cut -d' ' -f2", "b c a"],
  "find's ages": ["find . -type f -mtime 0 -mmin -1 | wc -l", "3"],
  "test -nt and -ot": ["[ a -nt c ] && [ b -ot c ] && ! [ a -nt a ] && echo yes", "yes"],
  "cp -u and mv -u": ["cp -u b c; cp -u a b; cat c b; touch c; mv -u c a; cat a", "2 3 2"],
  "rg --sort": ["rg --files --sort modified", "b c a"],
  "a directory's time": ["mkdir d; touch mark; touch d/f; [ d -nt mark ] && echo yes", "yes"],
  "ls -l, which shows the hour of a new file": ["ls -l a | grep -c :", "1"],
  "names made from the time": ["for i in 1 2 3; do date +%s%N; done | uniq | wc -l", "3"],
  "a copied time": [
    `cp -p a p; touch -r a q; touch -d "$(stat -c %y a)" r
    python3 -c 'import shutil; shutil.copy2("a", "s")'
    { stat -c %y a p q r s; diff -u a b | head -1 | cut -f2; } | uniq | wc -l`,
    "1",
  ],
  "Python's times": [
    python(`import filecmp, os, time
print(*sorted("abc", key=os.path.getmtime), filecmp.cmp("a", "b"))
open("d", "w").close()
print(int((time.time() - os.path.getmtime("d")) // 86400))`),
    "b c a False 0",
  ],
  "a time that Python copies as a float": [
    python(`import os
def copies():
    os.utime("a"); os.utime("b", (0, os.path.getmtime("a")))
    return os.stat("a").st_mtime_ns == os.stat("b").st_mtime_ns
print(all(copies() for _ in range(50)))`),
    "True",
  ],
  "Python's names made from the time": [
    "touch {1..2000}; " + python(`import datetime, time
print(len({time.time_ns() for _ in range(2000)}), len({datetime.datetime.now() for _ in range(2000)}))`),
    "2000 2000",
  ],
  "Python's sleep": [
    python(`import time
def lasts(clock):
    start = clock(); time.sleep(0.001)
    return clock() - start >= 0.001
print(all(lasts(clock) for clock in [time.time, time.monotonic] * 10))`),
    "True",
  ],
  "Python's import of a module that was just written": [
    python(`for name in "mn":
    open(f"{name}.py", "w").write("print(__name__)")
    __import__(name)`) + "\necho 'print(1234567+1)' > m.py; python3 -c 'import m'",
    "m n 1234568",
  ],
  "JavaScript's times": [
    node(`const time = (name) => fs.statSync(name).mtimeMs;
console.log(...["a", "b", "c"].sort((x, y) => time(x) - time(y)));
fs.writeFileSync("d", "");
console.log(Math.floor((Date.now() - time("d")) / 864e5));`),
    "b c a 0",
  ],
};

for (const [name, [command, expected]] of Object.entries(CASES)) {
  test(`changes within a millisecond keep their order for ${name}`, () =>
    withFrozenClock(async () => {
      const { stdout, stderr } = await testSandbox().exec(`${WRITES}; ${command}`);
      assertEquals([stdout.trim().replaceAll("\n", " "), stderr], [expected, ""]);
    }));
}

test("a change after reopening is newer than all that were saved", () =>
  withFrozenClock(async () => {
    const place = { id: "chat", store: createMemoryStore() };
    const first = await openVirtualSandbox(place);
    await first.exec(`for i in {1..500}; do echo > b; done; ${WRITES}; touch -d tomorrow z`);
    await first.save();
    const { stdout } = await (await openVirtualSandbox(place)).exec("touch d; ls -t");
    assertEquals(stdout, "z\nd\na\nc\nb\n");
  }));
