// The jobs whose memory is read in workerd and on Deno, under the default limits.
import type { Task } from "./worker.ts";

const python = (code: string): string => `python3 -c 'import csv, sys\n${code}' $f`;
const DICTS = "csv.DictReader(open(sys.argv[1]))";
const GROUP = "group_by(.region) | map({region: .[0].region, qty: (map(.qty) | add)})";
const FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
const FILL = "for n in 1 2 3; do cp $f $n; done";

/** Each must succeed. */
export const ORDINARY: Record<string, Task> = {
  "`true`": { command: "true" },
  "10 MB CSV, awk group-by": {
    input: "csv",
    command: `awk -F, '{ s[$3] += $5 } END { for (k in s) print k, s[k] }' $f > o; send o`,
  },
  "10 MB CSV, awk keeps every line": {
    input: "csv",
    command: `awk -F, '{ a[$1] = $0 } END { for (k in a) print a[k] }' $f > o; send o`,
  },
  "10 MB CSV, awk to a table": {
    input: "csv",
    command: `awk -F, -v OFS=' | ' '{ $1 = $1; print "| " $0 " |" }' $f > o; send o`,
  },
  "10 MB CSV, sort and cut": {
    input: "csv",
    command: "sort -t, -k5n $f | cut -d, -f1-5 > o; send o",
  },
  "169 MB through a pipeline": { command: "seq 20000000 | tr 0 9 | wc -c" },
  "endless writers in front of `head`": {
    command: `yes | head -n 9; python3 -c 'while 1: print("x" * 99)' | head -c 200000000 | wc -c`,
  },
  "5 MB compact JSON, jq into jq": {
    input: "compact",
    command: `jq '.[]' $f | jq -s '${GROUP}' > o; send o`,
  },
  "10 MB CSV, python3 row by row": {
    input: "csv",
    command: `${python(`for r in ${DICTS}: print(*r.values(), sep=";")`)} > o; send o`,
  },
  "10 MB CSV, python3 `list(csv.reader(f))`": {
    input: "csv",
    command: `${python("print(len(list(csv.reader(open(sys.argv[1])))))")} > o; send o`,
  },
  "10 MB CSV, python3 `list(csv.DictReader(f))`": {
    input: "csv",
    command: `${python(`print(len(list(${DICTS})))`)} > o; send o`,
  },
  "10 MB CSV, sqlite3 `.import`": {
    input: "csv",
    command: `sqlite3 -csv :memory: ".import $f t" 'SELECT * FROM t ORDER BY qty' > o; send o`,
  },
  "5 MB compact JSON, jq `group_by`": { input: "compact", command: `jq '${GROUP}' $f > o; send o` },
  "5 MB compact JSON, jq `sort_by`": {
    input: "compact",
    command: "jq 'map(.total = .qty * .price) | sort_by(.total)' $f > o; send o",
  },
  "5 MB pretty JSON, jq `group_by`": { input: "pretty", command: `jq '${GROUP}' $f > o; send o` },
  "5 MB of records, saved pretty, jq `@csv`": {
    input: "records",
    command: "jq -r '.[] | [.[]] | @csv' $f > o; send o",
  },
  "four engines in turn, 50 MB each": {
    command: `for round in 1 2; do python3 -c '"x" * 50_000_000'; jq -n '"x" * 5e7 | length'
      sqlite3 :memory: 'SELECT length(randomblob(5e7))'; js-exec -c 'new ArrayBuffer(5e7)'; done`,
  },
  "four engines in turn, 25 MB each": {
    command: `for round in 1 2; do python3 -c '"x" * 15_000_000'; jq -n '"x" * 25e6 | length'
      sqlite3 :memory: 'SELECT length(randomblob(25e6))'; js-exec -c 'new ArrayBuffer(2e7)'; done`,
  },
};

/** Jobs for a server, on 106 MB of CSV. */
export const LARGE: Record<string, Task> = Object.fromEntries(
  Object.entries({
    "awk group-by": `awk -F, '{ s[$3] += $5 } END { for (k in s) print k, s[k] }' $f > o`,
    "a pipe of it all": "cat $f | cut -d, -f3 | grep -c north",
    "a changed copy": "sed 's/,/;/g' $f > o",
    "sort": "sort -t, -k5n $f > o",
    "python3 row by row": python("print(sum(1 for _ in csv.reader(open(sys.argv[1]))))"),
    "js-exec reads it whole": `js-exec -c 'fs.readFileSync("data.csv", "utf8").length'`,
    "sqlite3 `.import`":
      `sqlite3 -csv :memory: ".import $f t" 'SELECT region, sum(qty) FROM t GROUP BY 1'`,
  }).map(([label, command]) => [label, { command }]),
);

/** Each must end, or meet a limit, within the isolate or the process. They start with 40 MB of files. */
export const ACCIDENTS: Record<string, Task> = Object.fromEntries(
  Object.entries({
    "endless output": "yes é€",
    "endless ASCII": "yes",
    "endless bytes that are no text": "yes $'\\xff\\xfe'",
    "endless output on both streams": "while :; do sed s/,/€/ $f | tee /dev/stderr; done",
    "an endless substitution": "s=$(yes é€)",
    "a growing pipe": "cat $f | sed p | sed p | sed p | sed p | tac",
    "a growing file": "while :; do cat $f >> big; done",
    "ever more files": "while :; do head -c 2000 $f > n$((++n)); done",
    "ever more large files": "while :; do cp $f n$((++n)); done",
    "doubling a shell string": 's=€; while :; do s=$s$s; echo "$s" > /dev/null; done',
    "a growing shell array": "while :; do a+=($(seq 9999)); done",
    "files in shell variables": 'while :; do a+=("$(cat $f)"); done',
    "doubling and counting emoji": "s=😀; while :; do s=$s$s; : ${#s}; done",
    "doubling and changing case": "s=é; while :; do s=${s^^}$s; done",
    "doubling bytes that are no text":
      "printf '\\xff' > b; while :; do cat b b > c; sed -n p c > b; done",
    "doubling in sed": "echo € | sed ':a;s/.*/&&/;ba'",
    "doubling in awk": `awk 'BEGIN { s = "€"; while (1) s = toupper(s s) }'`,
    "a growing awk array": `awk 'BEGIN { while (1) a["k" n++] = "v" n }'`,
    "an awk array of wide text": `awk 'BEGIN { while (1) a[n++] = toupper(sprintf("€%999d", n)) }'`,
    "a huge sort": "sort -t, -k3,3f -k5n $f 1 2 3",
    "a huge table": "column -ts, $f 1 2 3",
    "a huge diff": "tac $f | diff $f - | diff - 1",
    "a huge shuffle": "shuf -i 1-99999999",
    "a huge archive": "tar cz . | base64",
    "a growing Python list": python("a = []\nwhile 1: a.append(str(len(a)))"),
    "Python and its SQLite": python(`import sqlite3; a = "x" * 20_000_000
sqlite3.connect(":memory:").execute("CREATE TABLE t AS ${FOREVER} SELECT zeroblob(999) FROM n")`),
    "Python, then its output": python(`a = "x" * 30_000_000\nwhile 1: print("€" * 999)`),
    "a growing jq array": "jq -n '[range(1e9)]'",
    "a growing js-exec array": "js-exec -c 'for (const a = []; ;) a.push([a.length])'",
    "three engines at once": "for n in 1 2 3; do jq -n '[range(1e9)]' & done; wait $!",
    "an endless SQLite table": `sqlite3 -box :memory: '${FOREVER} SELECT i, hex(i) FROM n'`,
  }).map(([label, command]) => [label, { input: "csv", command: `${FILL}; ${command}` }]),
);
