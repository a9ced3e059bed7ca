// Long text is handled in pieces, to bound the memory. Their edges must not show.
import { decodeText, encodeText } from "../../sandboxes/virtual/process/text.ts";
import { run } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

// The second half of this letter looks like an escaped byte, and it has another case.
const [UPPER, LOWER] = ["\u{104b0}", "\u{104d8}"];

test("bytes that are not text survive, wherever a character lies in a piece", () => {
  for (const lead of ["", "a", "ab"]) {
    const text = lead + `${UPPER}\udcff`.repeat(70_000);
    const bytes = encodeText(text);
    assertEquals(bytes.length, lead.length + 5 * 70_000);
    assert(decodeText(bytes) === text);
  }
});

test("the case of a long line changes whole", async () => {
  const files = { f: `A${UPPER.repeat(70_000)}\n` };
  for (
    const command of ["awk '{ print tolower($0) }' f", "sed 's/.*/\\L&/' f", "s=$(<f); echo ${s,,}"]
  ) {
    assert((await run(command, { files })).stdout === `a${LOWER.repeat(70_000)}\n`, command);
  }
});

test("counting the characters of a long variable stays within the memory", async () => {
  const options = { files: { f: UPPER.repeat(500_000) }, limits: { maxTotalBytes: 20e6 } };
  assertStringIncludes((await run("s=$(<f); echo ${#s}", options)).stderr, "limits.maxTotalBytes");
});

test("one huge line counts as the text that it becomes", async () => {
  const line = (byte) => ({ f: new Uint8Array(2e6).fill(byte) });
  const limits = { maxMemoryBytes: 10e6 };
  for (const command of ["sed -n '$=' f", "awk 'END { print NR }' f"]) {
    assertEquals((await run(command, { files: line(0x61), limits })).stdout, "1\n");
    assertStringIncludes(
      (await run(command, { files: line(0xff), limits })).stderr,
      "maxMemoryBytes",
    );
  }
});
