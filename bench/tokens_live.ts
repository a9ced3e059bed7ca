// usage: OPENAI_API_KEY=... deno task bench:live [--model ID] [--records N] [--runs N]
//
// This spends money. OPENAI_BASE_URL selects another server that speaks OpenAI's chat API.
import process from "node:process";
import { parseArgs } from "node:util";
import { openai } from "@ai-sdk/openai";
import { checkNumber } from "../src/core/values.ts";
import { liveReport } from "./tokens/live.ts";

const { values } = parseArgs({
  options: {
    model: { type: "string", default: "gpt-4.1-mini-2025-04-14" },
    records: { type: "string", default: "300" },
    runs: { type: "string", default: "3" },
  },
});
const [records, runs] = [Number(values.records), Number(values.runs)];
checkNumber("--records", records);
checkNumber("--runs", runs);
if (!process.env.OPENAI_API_KEY) {
  console.error("Set OPENAI_API_KEY. Without a key, `deno bench` uses a scripted model.");
  process.exit(2);
}

console.log(`${values.model}, medians of ${runs} runs\n`);
console.log(await liveReport(openai.chat(values.model), records, runs));
