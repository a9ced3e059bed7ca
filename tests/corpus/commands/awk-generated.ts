// Random awk programs, which mix types, side effects and calls in ways that nobody would type.
import { quote } from "../../../src/core/quote.ts";
import { seeded } from "../../support/random.ts";

const INPUT = String.raw`printf '10 9 abc 1e2\n-3.50 é😀 007 x,y\n\n0 B b .5 +4 2025-01-09\n'`;
const ATOMS = `0 1 2 7 2.5 0.125 1000000 "" "a" "10" "9" "3x" "é" x y z u $1 $2 $3 $4 $NF $0 NF NR`
  .split(" ");
const REGEXES = String.raw`/[0-9]+/ /b*/ /^./ /a|ab|abc/ /\./ /[[:alpha:]]$/ /(.)(0)/`.split(" ");
const FORMATS = "%d %5.2f %-6s %.2s %g %e %05d %+.0f %10.3g %s".split(" ");
const FUNCTIONS = `function twice(v) { return v v }
function bump(n) { x = x + 1; return n }
function count(t,  k, n) { for (k in t) n++; return n + 0 }`;

function program({ pick, int }) {
  const target = () => pick(["x", "y", "z", "a[1]", "a[$1]", "a[NR, 2]", "$2", "$5"]);
  const expression = (depth: number) => {
    if (depth === 0) return pick(ATOMS);
    const e = () => expression(int(0, depth - 1));
    return pick([
      () => `(${e()} ${pick(["+", "-", "*"])} ${e()})`,
      () => `(${e()} ${pick(["/", "%"])} ${pick([2, 3, 0.7])})`,
      () => `(${e()} ${pick(["<", "<=", "==", "!=", ">"])} ${e()})`,
      () => `(${e()} ${pick(["&&", "||"])} ${e()})`,
      () => `(${e()} ${e()})`,
      () => `(${e()} ? ${e()} : ${e()})`,
      () => `(${pick(["!", "-", "+"])}${e()})`,
      () => `(${e()} ~ ${pick(REGEXES)})`,
      () => `(${e()} in a)`,
      () => `${pick(["length", "int", "toupper", "twice", "bump"])}(${e()})`,
      () => `substr(${e()}, ${int(0, 3)}, ${int(0, 4)})`,
      () => `index(${e()}, ${pick(['"0"', '"b"', '"😀"'])})`,
      () => `sprintf("${pick(FORMATS)}", ${e()})`,
      () => `gensub(${pick(REGEXES)}, "<&>", ${pick(['"g"', 1, 2])}, ${e()})`,
      () => `match(${e()}, ${pick(REGEXES)})`,
      () => `split(${e()}, parts, ${pick(['" "', '"0"', "/[.,-]/"])})`,
    ])();
  };
  const statement = (depth: number) => {
    const [e, s] = [() => expression(3), () => statement(depth - 1)];
    const simple = [
      () => `print ${e()}, ${e()}`,
      () => `${target()} ${pick(["=", "=", "+=", "-="])} ${e()}`,
      () => `print ${target()}${pick(["++", "--"])}`,
      () => `print ${pick(["sub", "gsub"])}(${pick(REGEXES)}, "[&]", ${target()})`,
      () => `printf "${pick(FORMATS)}|${pick(FORMATS)}\\n", ${e()}, ${e()}`,
      () => pick(["NF = 3", "$0 = $2 FS $1", "delete a[1]", 'OFS = "-"']),
    ];
    const i = `i${depth}`;
    const compound = [
      () => `if (${e()}) { ${s()} } else { ${s()} }`,
      () => `for (${i} = 0; bump(${i}) < 2; ${i}++) { if (${e()}) continue; ${s()} }`,
    ];
    return pick(depth > 0 ? [...simple, ...compound] : simple)();
  };
  const body = Array.from({ length: 6 }, () => statement(2)).join("\n  ");
  return `${FUNCTIONS}\n{\n  ${body}\n  print\n}\nEND { print x, y, z, count(a), RSTART }`;
}

export default function (count = 80, seed = 0) {
  return Array.from({ length: count }, (_, n) => ({
    id: String(n),
    command: `${INPUT} | awk ${quote(program(seeded(seed + n)))}`,
  }));
}
