// Random sed scripts over small inputs: every command and address form, in both regex dialects.
import { quote } from "../../../src/core/quote.ts";
import { seeded } from "../../support/random.ts";

const WORDS = [
  "a",
  "b",
  "ab",
  "abc",
  "Zoé",
  "x1",
  "42",
  "foo bar",
  "",
  "",
  "a,b,c",
  "b\\r",
  " c ",
  "日本",
];
const ATOMS = [
  "a",
  "b",
  "c",
  "o",
  ".",
  "[a-c]",
  "[^,]",
  "[[:digit:]]",
  "\\w",
  "\\s",
  "é",
  ",",
  "\\n",
];
const PIECES = [
  "X",
  "",
  "&",
  "[&]",
  "\\n",
  "\\t",
  "\\U&",
  "\\u&",
  "\\L&\\E-",
  "\\&",
  "\\/",
  "é",
  "\\x41",
];
const PLAIN = [
  ..."dDgGhHnNpPxzl=",
  "l 4",
  "y/abé/BAe/",
  "q",
  "q3",
  "Q",
  "w /dev/stdout",
  "R two",
  "r two",
];
const TEXTS = ["a tail", "i head", "c swap", "a\\  indented", "i\\\none\\\ntwo", "a x\\ty"];

export default function cases(seed = 1, count = 150) {
  const { int, pick, chance } = seeded(seed);
  const some = (low, high, make) => Array.from({ length: int(low, high) }, make);
  return Array.from({ length: count }, (_, index) => {
    const extended = chance(0.5);
    // After an empty match, GNU sed steps one byte and so splits a character. We do not follow it.
    const isAscii = chance(0.5);
    const words = WORDS.filter((word) => !isAscii || /^[ -~]*$/.test(word));
    const pieces = PIECES.filter((piece) => !isAscii || piece !== "é");
    const mark = extended ? "" : "\\";
    const term = () =>
      pick(ATOMS) +
      pick(["", "", "", `${mark}+`, `${mark}{1,2${mark}}`, ...isAscii ? ["*", `${mark}?`] : []]);
    const group = () => `${mark}(${term()}${chance(0.3) ? `${mark}|${term()}` : ""}${mark})`;
    const regex = (head = term()) =>
      pick(["", "", "", "^", "\\<"]) + head + some(0, 1, term).join("") + pick(["", "", "", "$"]);
    const address = () =>
      pick([
        `${int(1, 6)}`,
        "$",
        `/${regex()}/`,
        `/${regex()}/${pick("IM")}`,
        `${int(0, 2)}~${int(1, 3)}`,
      ]);
    const range = () =>
      pick([
        "",
        "",
        address(),
        `${address()}!`,
        `${address()},${address()}${pick(["", "", "!"])}`,
        `${address()},${pick("+~")}${int(0, 3)}`,
        `0,/${regex()}/`,
      ]);
    const substitution = () => {
      const grouped = chance(0.4);
      const right = some(1, 2, () => pick(pieces)).join("") +
        (grouped ? pick(["\\1", "\\u\\1", ""]) : "");
      return `s/${regex(grouped ? group() : term())}/${right}/${
        pick(["", "g", "g", "2", "2g", "p", "gI", "Mg"])
      }`;
    };
    const command = (depth = 0) => {
      const kind = int(0, 9);
      const body = kind < 3
        ? substitution()
        : kind < 7
        ? pick(PLAIN)
        : kind < 8
        ? pick(TEXTS)
        : kind < 9 || depth > 1
        ? `${pick("btT")} end`
        : `{\n${some(1, 3, () => command(depth + 1)).join("\n")}\n}`;
      // D can restart for ever after a command that adds a newline.
      return body === "D" ? "$!N;P;D" : (/^[qQ]/.test(body) ? address() : range()) + body;
    };
    const commands = some(1, 4, () => command());
    const script = commands.some((one) => one.includes("P;D"))
      ? `${pick(["", "/a/d;"])}$!N;${range()}P;D`
      : [...commands, ":end", ...some(0, 1, substitution)].join("\n");
    const file = (name) =>
      `printf '${some(1, 6, () => pick(words)).join("\\n")}${chance(0.8) ? "\\n" : ""}' > ${name}`;
    const flags = [
      extended && "-E",
      chance(0.25) && "-n",
      pick(["", "", "", "", "-s", "-z", "-i"]),
    ];
    const run = ["sed", ...flags.filter(Boolean), quote(script), pick(["one", "one two"])].join(
      " ",
    );
    return {
      id: `script-${index}`,
      command: `${file("one")}; ${file("two")}; ${run}${
        flags.includes("-i") ? "; cat one two" : ""
      }`,
    };
  });
}
