// A command gives the same result however its input is cut, and when each piece has to be waited for.
import { PROGRAMS } from "../../../sandboxes/virtual/commands/mod.ts";
import { SERVER_LIMITS } from "../../../sandboxes/virtual/limits.ts";
import { GeneratedSource, MemorySource } from "../../../sandboxes/virtual/process/sources.ts";
import { concat, toBytes, toLatin1 } from "../../../src/core/bytes.ts";
import { bareProcess } from "../../support/process.ts";
import { seeded } from "../../support/random.ts";
import { assert, assertEquals, test } from "../../support/test.ts";

const TEXT = 'b,"x\ny" 12\n\n\n\tZoë 😀 東京,3\r\na a a\na a a\n7 last';
const BYTES = concat([toBytes(TEXT), Uint8Array.of(0xff, 0xe2, 0x82)]);

async function output(argv, source) {
  const process = bareProcess(argv, source, SERVER_LIMITS);
  process.fs.writeFile("/f", BYTES);
  const status = await (await PROGRAMS[argv[0]]())(process);
  return { status, bytes: process.stdout.sink.take() };
}

const made = async (line, bytes = BYTES) =>
  (await output(line.split(" "), new MemorySource(bytes))).bytes;

/** Command lines, each with what makes its input if that is not the text. */
const CASES = [
  ...[
    ...[
      "cat -n",
      "cut -d, -f2",
      "tr -s a",
      "wc -lwmcL",
      "uniq -c",
      "rev",
      "tac",
      "tac -s aa",
      "nl",
    ],
    ...[
      "head -n 3",
      "head -c 20",
      "head -n -2",
      "head -c -5",
      "tail -n 2",
      "tail -c +9",
      "fold -w3",
    ],
    ...[
      "paste - f -",
      "sort",
      "column -t",
      "expand",
      "fmt",
      "od -c -j3",
      "xxd -s -20",
      "hexdump -C",
    ],
    ...[
      "base64 -w7",
      "base32",
      "cksum",
      "md5sum",
      "cmp - f",
      "diff - f",
      "comm --nocheck-order - f",
    ],
    ...["sed $!N;P;D", "sed -n $p", "grep -anb -C1 a", "rg -nU x.y|7", "rg --json a", "unix2dos"],
    ...["iconv -c -t UTF-16", "dd bs=3 skip=2 count=5", "tee", "envsubst", "awk {print+NF}"],
    ...["awk --csv {print$2}", "awk -vRS= {print$1,RT}", "awk -vRS=a+|ë {print$0,RT}"],
    'awk BEGIN{while((getline<"-")>0)print$1}',
  ].map((line) => [line]),
  ["base64 -d", "base64 -w7"],
  ["base32 -d", "base32"],
  ["gunzip", "gzip"],
  ["tar xOf -", "tar czf - f"],
  ["iconv -f UTF-16", "iconv -c -t UTF-16"],
  ["iconv -f GB18030", "iconv -c -t GB18030"],
  ["rg 東", "iconv -c -t UTF-16"],
];

for (const [index, [line, maker]] of CASES.entries()) {
  test(`${line} does not depend on how its input arrives`, async () => {
    const { int } = seeded(index);
    const bytes = maker ? await made(maker) : BYTES;
    async function* trickle(most) {
      for (let at = 0; at < bytes.length;) yield bytes.slice(at, at += int(1, most));
    }
    const expected = await output(line.split(" "), new MemorySource(bytes));
    assert(expected.bytes.length > 0 || /^(cmp|diff)/.test(line), "it printed nothing");
    for (const most of [1, 3, 9]) {
      const { status, bytes } = await output(line.split(" "), new GeneratedSource(trickle(most)));
      assertEquals([status, toLatin1(bytes)], [expected.status, toLatin1(expected.bytes)]);
    }
  });
}
