// The jobs of the speed benchmark, their targets, and the seeded data that they run on.
import { seeded } from "../../tests/support/random.ts";

/** A command that leaves its result in the file `out`. */
export interface Job {
  name: string;
  input?: "data.csv" | "data.json";
  command: (bytes: number) => string;
  /** How many times faster than stock just-bash we aim to be. */
  faster?: number;
  /** How many times the native tool's time we aim to stay within. */
  within?: number;
  /** The share of stock's memory that we aim to stay within. */
  memoryShare?: number;
}

export const JOBS: Job[] = [
  {
    name: "awk group-by",
    input: "data.csv",
    command: () =>
      `awk -F, 'NR > 1 { n[$3]++; s[$3] += $5 } END { for (k in s) print k, n[k], s[k] }' data.csv | sort > out`,
    faster: 5,
    within: 1.5,
  },
  {
    name: "awk printf table",
    input: "data.csv",
    command: () =>
      String
        .raw`awk -F, 'NR > 1 { printf "| %s | %-10s | %5d | %.2f |\n", $1, $4, $5, $6 }' data.csv > out`,
    faster: 30,
  },
  {
    name: "awk print > file",
    input: "data.csv",
    command: () => `awk -F, 'NR > 1 { print > ("part_" $3) }' data.csv; cat part_* > out`,
    faster: 30,
  },
  {
    name: "jq reduce",
    input: "data.json",
    command: () => `jq -c 'reduce .[] as $r ({}; .["n\\($r.id)"] = $r.qty)' data.json > out`,
    faster: 30,
  },
  {
    name: "sort -t, -k",
    input: "data.csv",
    command: () => "sort -t, -k5,5n -k1,1n data.csv > out",
    faster: 4,
  },
  {
    name: "sed s///g",
    input: "data.csv",
    command: () => "sed 's/,/ | /g' data.csv > out",
    faster: 3,
  },
  {
    name: "jq group_by",
    input: "data.json",
    command: () =>
      `jq -c 'group_by(.region) | map({region: .[0].region, qty: (map(.qty) | add)})' data.json > out`,
    within: 2.5,
    memoryShare: 1 / 3,
  },
  {
    name: "jq @csv",
    input: "data.json",
    command: () => `jq -r '.[] | [.id, .region, .product, .qty] | @csv' data.json > out`,
    within: 2.5,
    memoryShare: 1 / 3,
  },
  {
    name: ">> in a loop",
    command: (bytes) =>
      `: > out; for i in $(seq ${Math.ceil(bytes / 400)}); do echo "$i ${
        "x".repeat(394)
      }" >> out; done`,
  },
];

/** About `bytes` of synthetic sales records. */
export function generate(name: "data.csv" | "data.json", bytes: number): string {
  const random = seeded(1);
  const lines: string[] = [];
  for (let size = 0; size < bytes; size += lines.at(-1)!.length + 1) {
    const record = {
      id: lines.length + 1,
      date: `2026-${random.int(10, 12)}-${random.int(10, 28)}`,
      region: random.pick(["north", "south", "east", "west", "centre"]),
      product: random.pick(["tea", "mug", "kettle", "teapot", "strainer", "saucer"]),
      qty: random.int(1, 500),
      price: random.int(100, 9999) / 100,
    };
    lines.push(name === "data.csv" ? Object.values(record).join(",") : JSON.stringify(record));
  }
  return name === "data.csv"
    ? `id,date,region,product,qty,price\n${lines.join("\n")}\n`
    : `[${lines.join(",\n")}]\n`;
}
