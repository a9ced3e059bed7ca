// The examples' job: a month of synthetic milk yields, summarised for each barn.

export interface Milking {
  cowId: number;
  barn: string;
  date: string;
  litres: number;
}

const BARNS = ["Alder", "Birch", "Cedar", "Hazel", "Maple", "Rowan"];

/** One record a day for each cow, the same on every call. */
export function listMilkings(cows: number): Milking[] {
  return Array.from({ length: cows * 30 }, (_, i) => {
    const [cow, day] = [Math.floor(i / 30), i % 30 + 1];
    return {
      cowId: 1001 + cow,
      barn: BARNS[cow % 17 % BARNS.length],
      date: `2026-11-${String(day).padStart(2, "0")}`,
      litres: (180 + (cow * 37 + day * 11) % 140) / 10,
    };
  });
}

export const PROMPT = "Summarise this month's milk yield per barn as a Markdown table.";

/** A command that turns the JSON records in a file into `report.md`, and sends that. */
export const summarise = (path: string) =>
  `python3 - ${path} > report.md <<'PY' && send report.md
import json, sys
from collections import defaultdict
barns = defaultdict(list)
for row in json.load(open(sys.argv[1])):
    barns[row["barn"]].append(row)
print("| Barn | Cows | Litres |\\n| --- | ---: | ---: |")
for barn, rows in sorted(barns.items()):
    cows, litres = len({r["cowId"] for r in rows}), sum(r["litres"] for r in rows)
    print(f"| {barn} | {cows} | {litres:,.1f} |")
PY`;
