// Random options and small inputs for the other text tools, in turn.
import { seeded } from "../../support/random.ts";

const WORDS = [
  "a",
  "b",
  "c",
  "ab",
  "Ab",
  "é",
  "日本",
  "1",
  "10",
  "",
  "word.",
  "(long),",
  "The end.",
];

export default function cases(seed = 1, count = 150) {
  const { int, pick, chance } = seeded(seed);
  const some = (low, high, make) => Array.from({ length: int(low, high) }, make);
  const maybe = (...flags) => flags.filter(() => chance(0.3)).join(" ");
  const list = () =>
    some(1, 2, () => pick([`${int(1, 4)}`, `${int(1, 3)}-`, `-${int(1, 3)}`, "2-3"])).join();
  const context = () => maybe(`-A${int(0, 2)}`, `-B${int(0, 2)}`, `-m${int(1, 2)}`);
  const pattern = () =>
    pick(["a", "'^a'", "'b$'", "é", "'[0-9]+'", "'a|b'", "'a*'", "''", "'\\w+'", "'^$'"]);
  const tools = {
    cut: () =>
      `cut ${pick([`-d, -f${list()} ${maybe("-s")}`, `-f${list()}`, `-c${list()}`])} ${
        maybe("--complement", "--output-delimiter=::")
      } one`,
    uniq: () =>
      `uniq ${pick(["", "-c", "-cd", "-u", "-D", "--group", "--all-repeated=prepend"])} ${
        maybe("-i", "-f1", "-s1", "-w1")
      } one`,
    ends: () =>
      `${pick(["head", "tail"])} -${pick("nc")} ${pick(["", "-", "+"])}${int(0, 5)} ${
        maybe("-q", "-v", "two")
      } one`,
    wc: () => `wc ${maybe("-l", "-w", "-m", "-c", "-L", "two")} one`,
    cat: () => `cat ${maybe("-n", "-b", "-s", "-A", "-E", "-T", "-v", "two")} one`,
    tr: () =>
      `tr ${
        pick([
          "a-c A-B",
          "-s ' \\t,' _",
          "-d '[:punct:]\\r'",
          "-cs '[:alpha:]' '[\\n*]'",
          "-ds a ' '",
          "-t abc x",
          "-s '\\n'",
        ])
      } < one`,
    paste: () => `paste ${maybe("-s", "-d ',\\n\\0'", "two", "- -")} one < two`,
    table: () => `column -t ${maybe("-s,", "-o '|'", "-R 2", "-L", "-H 1", "-l 2", "two")} one`,
    grid: () => `column -c ${int(10, 90)} ${maybe("-x", "two")} one`,
    join: () =>
      `sort one > 1; sort two > 2; join ${
        maybe(
          "-t,",
          "-a1",
          "-a2",
          "-v2",
          "-e NA",
          pick(["-o auto", "-o 0,1.2,2.2"]),
          "--header",
          "-i",
          "-2 2",
        )
      } 1 2`,
    comm: () =>
      `sort one > 1; sort two > 2; comm ${maybe("-1", "-2", "-3", "--total")} 1 ${
        pick(["2", "two"])
      }`,
    nl: () =>
      `nl ${
        maybe(pick(["-ba", "-bpa"]), pick(["-nln", "-nrz"]), "-w2", "-s': '", "-v0", "-i5", "two")
      } one`,
    tac: () => pick([`tac ${maybe("-b", "-s,", "two")} one`, "rev one two"]),
    fold: () => `fold -w${int(1, 12)} ${maybe("-s", "-b")} one`,
    fmt: () => `fmt -w${int(5, 40)} ${maybe("-s", "-u")} one two`,
    tabs: () =>
      `${pick([`expand ${maybe("-i")}`, `unexpand ${maybe("-a")}`])} ${
        maybe(pick(["-t2", "-t4", "-t 2,5,9"]))
      } one`,
    split: () =>
      `split ${pick(["-l", "-b 1", "-C 1", "-n ", "-n l/"])}${int(1, 5)} ${
        maybe("-d", "-a3", "-e")
      } one p_; head -v p_*`,
    csplit: () =>
      `csplit ${maybe("-z", "-k", "-s", "--suppress-matched")} one ${
        pick(["/a/", "/b/+1", "/a/-1", "%a%", "2"])
      } ${maybe(pick(["'{*}'", "'{1}'"]))}; head -v xx*`,
    diff: () =>
      `diff ${pick(["", "-u", `-U${int(0, 2)}`, "-c", `-y -W${int(20, 70)}`, "-q"])} ${
        maybe(pick(["-i", "-w", "-b", "-B", "-Z"]))
      } -L old -L new one two`,
    cmp: () => `cmp ${maybe(pick(["-l", "-s"]), "-n3", "-i1")} one two`,
    od: () =>
      `od ${
        maybe("-c", "-tx1z", "-a", "-td2", "-x", "-tu8", `-A${pick("ndx")}`, "-j1", "-N9", "-w8")
      } one`,
    xxd: () => `xxd ${maybe(pick(["-p", "-b"]), "-u", "-c5", "-g3", "-l9", "-s1")} one`,
    hexdump: () => `hexdump ${maybe("-C", `-${pick("bcdox")}`, "-n9", "-s1")} one`,
    grep: () =>
      `grep -E ${maybe("-n", "-v", "-i", pick(["-w", "-x"]), "-b", "two")} ${
        pick(["", "", "-o", "-c", "-l", "-L"])
      } ${context()} -e ${pattern()} one`,
    rg: () =>
      `rg --sort path ${
        maybe(
          "-n",
          "-v",
          "-i",
          pick(["-w", "-x"]),
          pick([
            "-b",
            "--column",
            "--heading",
            "--trim",
            "--crlf",
            "-r '<$0>'",
            "-M5",
            "--vimgrep",
            "--passthru",
          ]),
          "two",
        )
      } ${pick(["", "", "-o", "-c", "-l", "--count-matches"])} ${context()} -e ${pattern()} one`,
  };
  const file = (name) => {
    const gaps = pick([[","], [" "], [" ", "  ", "\\t", ",", "    "]]);
    const line = () =>
      (chance(0.1) ? pick(gaps) : "") + some(1, pick([1, 4]), () => pick(WORDS)).join(pick(gaps));
    const pool = some(2, 6, line);
    const end = chance(0.15) ? "\\r\\n" : "\\n";
    return `printf '${some(2, 10, () => pick(pool)).join(end)}${chance(0.8) ? end : ""}' > ${name}`;
  };
  const names = Object.keys(tools);
  return Array.from({ length: count }, (_, index) => {
    const name = names[index % names.length];
    const run = tools[name]().replace(/ +(?=[-\w<])/g, " ");
    return { id: `${name}-${index}`, command: `${file("one")}; ${file("two")}; ${run}` };
  });
}
