// Seeded scripts that mix quoting, expansions, arithmetic, tests and control flow.
import { seeded } from "../../support/random.ts";

const VALUES = [
  "",
  "a",
  "a b",
  " x  y ",
  "é😀z",
  "a,b,,c",
  "*.tsv",
  "a/b.c.d",
  "it's",
  "A\\b",
  "1\n2",
  "-n",
];
const PATTERNS = [
  "a",
  "*",
  "?",
  "*/",
  ".*",
  "[a-c]",
  "[!a]",
  "*,",
  '" "',
  "é",
  "[[:space:]]",
  '"$a"',
  "\\*",
  "$e",
];
const NUMBERS = [
  "0",
  "1",
  "3",
  "-7",
  "255",
  "0x1f",
  "4611686018427387905",
  "n",
  "$n",
  "k[1]",
  "${#a}",
];
const OPERATORS = "+ - * / % << >> & | ^ < <= == != && ||".split(" ");

function script(seed: number): string {
  const { int, pick, chance } = seeded(seed);
  const choose = (...choices: (() => string)[]) => pick(choices)();
  const some = (make: () => string, most: number, separator: string) =>
    Array.from({ length: int(1, most) }, make).join(separator);
  const literal = () => `'${pick(VALUES).replaceAll("'", `'\\''`)}'`;
  const name = () => pick(["a", "b", "c", "e", "u", "1", "l[1]", "l[@]", "l[*]", "@", "m[x]"]);

  const sum = (depth: number): string =>
    depth === 0 ? pick(NUMBERS) : choose(
      () => `${sum(depth - 1)} ${pick(OPERATORS)} (${sum(depth - 1)} | 1)`,
      () => `${sum(depth - 1)} ${pick(["+", "*", "-", "<"])} ${sum(depth - 1)}`,
      () => `(${sum(depth - 1)} ? ${sum(depth - 1)} : ${pick(["n++", "--n", "(n += 2)"])})`,
      () => `${pick(["!", "~", "- "])}${sum(depth - 1)}`,
    );
  const expansion = (depth: number): string =>
    choose(
      () => `\${${name()}}`,
      () => `\${#${name()}}`,
      () => `\${${name()}${pick([":-", "-", ":+", "+"])}${pick(["x", "p q", '"$b"', "$c"])}}`,
      () => `\${${name()}${pick(["#", "##", "%", "%%"])}${some(() => pick(PATTERNS), 2, "")}}`,
      () =>
        `\${${name()}${pick(["/", "//", "/#", "/%"])}${pick(PATTERNS.slice(4))}/${
          pick(["", "_", "[&]", '"$b"'])
        }}`,
      () => `\${${pick(["a", "b", "l[@]"])}:${pick(["0", "1", " -2"])}:${int(0, 3)}}`,
      () => `\${${name()}${pick(["^", "^^", ",,"])}}`,
      () => `$((${sum(2)}))`,
      () => depth > 0 ? `$( ${command(depth - 1)})` : "$?",
    );
  const word = (depth: number) =>
    some(
      () =>
        choose(literal, () =>
          expansion(depth), () =>
          `"${expansion(depth)}"`, () =>
          pick(["w", "\\ ", "{1,2}"])),
      2,
      "",
    );
  const test = () =>
    choose(
      () => `[[ $${pick("abc")} ${pick(["==", "!="])} ${some(() => pick(PATTERNS), 2, "")} ]]`,
      () => `[ ${pick(["-n", "-z"])} "$${pick("abceu")}" ]`,
      () => `(( ${sum(1)} ))`,
    );
  const list = (depth: number) => some(() => command(depth), 2, "; ");
  const command = (depth: number): string =>
    depth === 0 || chance(0.3)
      ? choose(
        () => `show ${some(() => word(depth), 2, " ")}`,
        () => `echo "${expansion(depth)}"`,
        () => `${pick("abc")}${pick(["=", "+="])}${choose(literal, () => `"${expansion(depth)}"`)}`,
        () => `l+=(${word(0)})`,
        () =>
          `IFS=${pick([",", "' '", "', '", ""])} read ${
            pick(["-r", ""])
          } b c <<< ${literal()}; show "$b" "$c"`,
      )
      : choose(
        () => `if ${test()}; then ${list(depth - 1)}; else ${list(depth - 1)}; fi`,
        () =>
          `for c in ${word(0)}; do ${list(depth - 1)}; ${test()} && ${
            pick(["break", "continue"])
          }; done`,
        () =>
          `case $a in ${pick(PATTERNS)}*) ${list(depth - 1)} ${pick([";;", ";&"])} *) ${
            list(depth - 1)
          };; esac`,
        () => `${test()} ${pick(["&&", "||"])} { ${list(depth - 1)}; }`,
        () => `( ${list(depth - 1)}; exit ${int(0, 2)} ); echo $?`,
        () => `{ ${list(depth - 1)}; } | while read -r line; do show "$line"; done`,
        () => `f${depth}() { local a=${literal()}; ${list(depth - 1)}; }; f${depth} ${word(0)}`,
        () => `{ ${list(depth - 1)}; } > out${depth} 2>&1; cat out${depth}`,
      );

  return [
    `show() { printf '<%s>' "$@"; echo " $#"; }`,
    `a=${literal()} b=${literal()} c=${literal()} e= n=${
      int(0, 9)
    } k=(4 5) l=(${literal()} ${literal()})`,
    `declare -A m=([x]=${literal()}); set -- ${literal()} ${literal()}`,
    ...Array.from({ length: 5 }, () => command(2)),
    'show "$a" "$b" "$c" "$n" "${l[@]}"',
  ].join("\n");
}

export default () =>
  Array.from({ length: 150 }, (_, seed) => ({ id: `script-${seed}`, command: script(seed) }));
