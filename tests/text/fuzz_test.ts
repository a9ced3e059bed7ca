// Every parser meets token soup. It may answer or refuse, but never break or hang.
import { PROGRAMS } from "../../sandboxes/virtual/commands/mod.ts";
import { LimitError, resolveLimits } from "../../sandboxes/virtual/limits.ts";
import { Stopped } from "../../sandboxes/virtual/process/budget.ts";
import { CommandError } from "../../sandboxes/virtual/process/process.ts";
import { MemorySource } from "../../sandboxes/virtual/process/sources.ts";
import { toBytes } from "../../src/core/bytes.ts";
import { bareProcess } from "../support/process.ts";
import { seeded } from "../support/random.ts";
import { assert, test } from "../support/test.ts";

const ROUNDS = 400;
const TEXT = toBytes("a,b 1\n\té 2.5K\n\n-3,x\r\n1");
const NUMBERS = "0 1 2 10 99999999999 - + , . K / x";
const limits = resolveLimits({ maxSteps: 300_000, maxMemoryBytes: 1e6, maxOutputBytes: 1e6 });

/** Each entry: the tool, its arguments with `_` for the soup, and the soup's tokens. */
const TARGETS = [
  [
    "sed",
    "-e _",
    "s/a/b/ s y / / / \\ \n ; { } ! , 0 1 $ ~ + a i c b t : p n N D G x l q r w I M g & [ ] \\( \\) \\1 \\U \\x é #",
  ],
  ["sed", "-E -e _", "s/ / /g a . * ( ) [ ] [: :] | \\ \\1 \\u \\d9 \\c & {1} ^ $ \n 😀"],
  ["sort", "-k _", `${NUMBERS} 1,1 n r b g h V M f`],
  ["cut", "-f _", NUMBERS],
  ["tr", "-- _ _", "a z - [ ] [: :] alpha = * 0 9 \\ \\n \\400 é"],
  ["join", "-o _ f f", "0 1.1 2.2 1 . , auto 3"],
  ["head", "-c _", NUMBERS],
  ["split", "-n _", `${NUMBERS} l/`],
  ["csplit", "f _ _", "/a/ /x/ % / { } * 1 2 + - {*}"],
  ["expand", "-t _", NUMBERS],
  ["od", "-t _", "a c d o u x f z 1 2 8 3 C L"],
  ["rg", "-g _ -r _ a", "* ** / ? [ ] ! ^ { } , \\ a - f $ $1"],
  ["grep", "-r --include _ a", "* ? [ ] ! ^ \\ a - [:alpha:] f"],
  ["iconv", "-f _ -t _", "UTF -8 -16 32 LE // TRANSLIT IGNORE ASCII CP1252"],
  [
    "patch",
    "f <",
    "---\tf\n +++\tf\n @@\t-1\t+1\t@@\n @@\t-0,0\t+1,2\t@@\n @@\t-9,1\t+0,0\t@@\n -\n +a\n \n \\\n -1\n",
  ],
  ["xxd", "-r <", "0 1 ff : \t \n g ffffffff"],
  ["base64", "-d <", "a QQ = == \n * /"],
  ["md5sum", "-c <", `${"0".repeat(32)} \t * f \\ \n MD5 ( ) =`],
];

for (const [index, [name, shape, alphabet]] of TARGETS.entries()) {
  test(`${name} ${shape} survives random input`, async () => {
    const { int, pick } = seeded(index);
    const tokens = alphabet.split(" ").map((token) => token.replaceAll("\t", " "));
    const soup = () => Array.from({ length: int(1, pick([3, 9])) }, () => pick(tokens)).join("");
    const program = await PROGRAMS[name]();
    let accepted = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const args = shape.replace(" <", "").split(" ").map((word) => word === "_" ? soup() : word);
      const input = shape.endsWith("<") ? soup() : undefined;
      const stdin = new MemorySource(input === undefined ? TEXT : toBytes(input));
      const process = bareProcess([name, ...args], stdin, limits);
      process.fs.writeFile("/f", TEXT);
      try {
        await program(process);
        accepted++;
      } catch (error) {
        const isOrderly = [CommandError, Stopped, LimitError].some((kind) => error instanceof kind);
        assert(isOrderly, `${name} ${JSON.stringify([args, input])}: ${error.stack}`);
      }
    }
    assert(accepted > 0, "no input got past the parser");
  });
}
