// The examples' job: a month of synthetic milk yields, summarised for each barn.
import { isReceipt } from "@sluice/sluice";
import { scriptedModel, type Step } from "./scripted_model.ts";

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

const summarise = (path: string) =>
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

export const FOLLOW_UP = "Which three cows gave the most?";

const rank = (path: string) =>
  `jq -r 'group_by(.cowId) | map({id: .[0].cowId, litres: (map(.litres * 10 | round) | add / 10)})
    | sort_by(-.litres, .id)[:3][] | "- Cow \\(.id): \\(.litres) litres"' ${path} > best.md &&
  send best.md`;

/** The steps that run a command on the file in the latest receipt, and then answer. */
function processReceipt(command: (path: string) => string): Step[] {
  return [
    (results) => {
      const receipt = results.findLast(isReceipt);
      if (!receipt) throw new Error(`No receipt: ${JSON.stringify(results.at(-1))}`);
      return { tool: "bash", input: { command: command(receipt.path) } };
    },
    (results) => {
      const { exitCode, stderr } = results.at(-1) as { exitCode: number; stderr: string };
      if (exitCode !== 0) throw new Error(`The command failed: ${stderr}`);
      return "I have sent you the result.";
    },
  ];
}

/** Makes the calls that answer {@linkcode PROMPT}, whatever it is asked. */
export function scriptedAnalyst() {
  return scriptedModel([{ tool: "listMilkings", input: {} }, ...processReceipt(summarise)]);
}

/** Answers {@linkcode FOLLOW_UP} from the file that an earlier turn left, without a new fetch. */
export function scriptedFollowUp() {
  return scriptedModel(processReceipt(rank));
}
