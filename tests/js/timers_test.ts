import { assertEquals, test } from "../support/test.ts";
import { inline, outputOf } from "./support.ts";

const BUSY = "for (const end = Date.now() + 30; Date.now() < end;);";
const ORDERS = {
  "after a slow timer": [
    `setTimeout(log, 9, "late");
    setTimeout(() => { setImmediate(() => setImmediate(log, "now")); ${BUSY} }, 2)`,
    "now\nlate\n",
  ],
  "inside a timer": [`setTimeout(() => (setTimeout(log, 0, 2), setImmediate(log, 1)))`, "1\n2\n"],
  "inside a file's callback": [
    `fs.stat(".", () => (setTimeout(log, 0, 2), setImmediate(log, 1)))`,
    "1\n2\n",
  ],
  "at the top level": [`setImmediate(log, 2); setTimeout(log, 0, 1)`, "1\n2\n"],
  "when immediates never end": [
    `let done; setTimeout(() => done = true, 5);
    (function spin() { done ? log("done") : setImmediate(spin) })()`,
    "done\n",
  ],
};

for (const [name, [code, expected]] of Object.entries(ORDERS)) {
  test(`timers and immediates keep their order ${name}`, async () => {
    assertEquals(await outputOf(inline(`const { log } = console; ${code}`)), expected);
  });
}
