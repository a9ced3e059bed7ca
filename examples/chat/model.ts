// The chat's model: a provider's if there is a key, and otherwise a scripted one.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import type { LanguageModel } from "ai";
import { summarise } from "../dairy.ts";
import { type ModelRequest, type Reply, scriptedModel, toolResults } from "../scripted_model.ts";
import { PROMPTS } from "./prompts.ts";
import { PAGES } from "./tools.ts";

/** The environment variables that choose the model. */
export interface ModelSettings {
  ANTHROPIC_API_KEY?: string;
  OPENAI_API_KEY?: string;
  /** Replaces the provider's default model. */
  MODEL?: string;
  /** Replaces the provider's address, for a gateway. */
  MODEL_BASE_URL?: string;
}

const bash = (command: string): Reply => ({ tool: "bash", input: { command } });

const FETCH = `for page in $(seq ${PAGES}); do tool listMilkings "{\\"page\\": $page}"; done |
  jq -s add > milkings.json`;
const EXPORT = `jq -r '(.[0] | keys_unsorted), (.[] | map(.)) | @csv' milkings.json > milkings.csv`;
const TOTALS =
  "group_by(.cowId) | map({id: .[0].cowId, litres: (map(.litres * 10 | round) | add / 10)})";

const SCRIPTS: Record<string, Reply[]> = {
  [PROMPTS.report]: [
    bash(FETCH),
    bash(`${summarise("milkings.json")}\n${EXPORT} && send milkings.csv`),
    "Here are the totals for each barn, and all the records as a file.",
  ],
  [PROMPTS.best]: [
    bash(`jq -r '${TOTALS} | sort_by(-.litres, .id)[:3][] |
  "- Cow \\(.id): \\(.litres) litres"' milkings.json > best.md && send best.md`),
    "These three gave the most.",
  ],
  [PROMPTS.vet]: [
    bash(
      `jq '${TOTALS} | {cows: map(select(.litres < 700))}' milkings.json | tool addToWatchList -`,
    ),
    { tool: "bookVet", input: { day: "Monday" } },
    "The cows are on the watch list, and the vet comes on Monday.",
  ],
};

const profile = (path: string): Reply[] => [
  bash(`python3 - ${path} > columns.md <<'PY' && send columns.md
import csv, sys
names, *rows = csv.reader(open(sys.argv[1], encoding="utf-8-sig", newline=""))
print("| Column | Filled | Distinct |\\n| --- | ---: | ---: |")
for at, name in enumerate(names):
    cells = [row[at] for row in rows if row[at:] and row[at]]
    print(f"| {name} | {len(cells):,} | {len(set(cells)):,} |")
PY`),
  "This is what your table's columns hold.",
];

/** Draws the first column of numbers in a document's first table, by the first column. */
const chart = (path: string): Reply[] => [
  bash(`table '${path}#1' -o rows.json && jq '(.[0] | keys_unsorted) as $names | {
  data: {url: "rows.json"}, mark: "bar", encoding: {
    y: {field: $names[0], type: "nominal", sort: "-x"},
    x: {field: first($names[1:][] as $name | select(any(.[]; .[$name] | type == "number")) | $name),
      aggregate: "sum"}}}' rows.json | chart - -o chart.png && send chart.png`),
  "This is the first table in your document.",
];

const HELP =
  "I am a scripted model. Choose one of the suggestions, or attach a CSV file or a PDF with a table.";

/** Follows the script for the user's last message, as far as the results since then have come. */
function answer(_: unknown, { prompt }: ModelRequest): Reply {
  const start = prompt.findLastIndex(({ role }) => role === "user");
  const texts = (prompt[start].content as { text?: string }[]).map(({ text }) => text ?? "");
  const upload = /^\{"offloaded":true,"path":"([^"]+\.(?:csv|pdf|docx))"/m.exec(texts.join("\n"))
    ?.[1];
  const script = upload
    ? (upload.endsWith(".csv") ? profile : chart)(upload)
    : SCRIPTS[texts.find((text) => Object.hasOwn(SCRIPTS, text))!];
  const results = toolResults({ prompt: prompt.slice(start) });
  const last = Object(results.at(-1));
  if (last.exitCode) return `That did not work: ${last.stderr}`;
  if (results.length > 0 && typeof results.at(-1) !== "object") {
    return "Then I will leave it there.";
  }
  return script?.[results.length] ?? HELP;
}

export function modelFor(settings: ModelSettings): LanguageModel {
  const { ANTHROPIC_API_KEY, OPENAI_API_KEY, MODEL, MODEL_BASE_URL: baseURL } = settings;
  if (ANTHROPIC_API_KEY) {
    return createAnthropic({ apiKey: ANTHROPIC_API_KEY, baseURL })(MODEL ?? "claude-haiku-4-5");
  }
  if (OPENAI_API_KEY) {
    return createOpenAI({ apiKey: OPENAI_API_KEY, baseURL }).chat(MODEL ?? "gpt-4.1-mini");
  }
  return scriptedModel(Array(3).fill(answer));
}
