// What the scripted model can answer, besides an uploaded table or document. The page offers them in this order.
import { PROMPT } from "../dairy.ts";

export const PROMPTS = {
  report: PROMPT,
  best: "Which three cows gave the most?",
  vet: "Watch the cows under 700 litres, and book the vet.",
};
