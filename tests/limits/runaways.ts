// Work for every engine and every command that loops. The stopping tests and the benchmark of the
// step budget share it.
import { quote } from "../../src/core/quote.ts";

const python = (code: string): string => `python3 -c ${quote(code)}`;
const js = (code: string): string => `js-exec -c ${quote(code)}`;
const awk = (code: string): string => `awk ${quote(`BEGIN { ${code} }`)}`;
const COUNT = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

/** The file `big`, with so many lines. */
export function bigFile(lines: number): string {
  const line = (_: unknown, i: number) => `${(i * 7919) % 100_003},word ${i % 97}\té ${i}\n`;
  return Array.from({ length: lines }, line).join("");
}

/** Commands that never end. */
export const ENDLESS: Record<string, string> = {
  "shell loop": "while :; do :; done",
  "shell substitution": "while :; do x=$(echo a | cat); done",
  "shell recursion": "f() { (($1)) && { f $(($1 - 1)); f $(($1 - 1)); }; }; f 60",
  "python3 loop": python("while True: n = {str(i): i / 3 for i in range(99)}"),
  "python3 C loop": python("sum(range(10**13))"),
  "python3 regex": python("import re; re.match('(a+)+$', 'a' * 50 + 'b')"),
  "python3 power": python("while True: 7 ** 10**5"),
  "python3 hash": python("import hashlib\nwhile True: hashlib.sha256(b'x' * 99999)"),
  "python3 files": python("import os\nwhile True: os.stat('.'); open('t', 'w').write('x')"),
  "python3 SQLite": python(
    "import sqlite3; db = sqlite3.connect('')\nwhile True: db.execute('SELECT 1').fetchone()",
  ),
  "python3 starts": "while :; do python3 -c 1; done",
  "js-exec loop": js("for (;;) JSON.stringify({ a: [Math.random()] })"),
  "js-exec regex": js("/^(a+)+$/.test('a'.repeat(60) + 'b')"),
  "js-exec files": js("for (;;) fs.existsSync('x')"),
  "js-exec Intl": js("for (let n = 0; ; n++) n.toLocaleString('de')"),
  "js-exec zlib": js("const b = fs.readFileSync('big'); for (;;) zlib.gzipSync(b)"),
  "js-exec starts": "while :; do js-exec -c 1; done",
  "jq range": "jq -n 'last(range(1e13))'",
  "jq objects": "jq -n 'range(1e13) | {a: tostring} | tojson | empty'",
  "jq dates": "jq -n 'range(1e12) | todate | fromdate | empty'",
  "jq starts": "while :; do jq -n 1; done",
  "sqlite3 recursion": `sqlite3 :memory: '${COUNT} SELECT count(*) FROM n'`,
  "sqlite3 rows": `sqlite3 :memory: '${COUNT} SELECT i, i / 3.0 FROM n'`,
  "sqlite3 series": "sqlite3 :memory: 'SELECT sum(value) FROM generate_series(1)'",
  "sqlite3 starts": "while :; do sqlite3 :memory: 'SELECT 1'; done",
  "awk loop": awk("for (;;) for (i = 0; i < 1e9; i++) n++"),
  "awk arrays": awk('for (;;) a["k" n++ % 99999]++'),
  "awk printf": awk('for (;;) printf "%.2f %s\\n", n++ / 3, n / 7'),
  "awk sorts": awk("while (n < 2e5) a[n++] = rand(); for (;;) asort(a, b)"),
  "awk dates": awk('for (;;) strftime("%F %T", n++)'),
  "sed loop": "echo x | sed ':a;s/x/x/;ta'",
  "bc loop": "echo 'while (1) n = 2 ^ 999 / 7' | bc",
  "bc -l": "echo 'scale = 999; while (1) n = a(1)' | bc -l",
  "seq": "seq 1e15",
  "seq -f": "seq -f %.3f 0 0.1 1e12",
  "yes": "yes",
  "shuf -r": "shuf -r -e a b",
  "join": "join -t, -j9 big big",
  "grep backtracking":
    "printf '%060d\\n' 0 | grep -P '^(0*)*\\1\\1\\1\\1\\1\\1\\1\\1\\1\\1\\1[^0]'",
  "find": "mkdir -p d/{1..99}; while :; do find . -name '*x'; ls -lR; du; done",
};

/** Commands whose work grows with the file `big`. */
export const LONG: string[] = [
  ...[
    ...["awk -F, '{ n[$1]++ }'", "sed s/o/0/g", "grep -o '[0-9]'", "rg -n o", "rg --json o"],
    ...["sort", "sort -V", "uniq -c", "cut -c2-", "wc", "tac", "rev", "nl", "fold -w9", "fmt"],
    ...["column -t", "expand", "unexpand -a", "paste big", "shuf", "cat -A", "od -c", "xxd"],
    ...["hexdump -C", "base64", "sha256sum", "iconv -t UTF-16", "unix2dos <", "tr a-z A-Z <"],
    ...["gzip -c", "tar czf -", "zip -q z", "xargs -n99 echo <", "jq -R ."],
  ].map((tool) => `${tool} big`),
  "sqlite3 :memory: '.import --csv big t'",
  "gzip -1 < big | gunzip",
  "rev big | diff big -",
  "cut -d, -f1 big | numfmt --to=si",
  "sed 's/^/@/; s/,.*//' big | date -f -",
  "while read -r a b; do :; done < big",
  "mapfile lines < big",
  "printf '%s\\n' $(< big)",
];
