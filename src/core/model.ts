import type { LanguageModel } from "ai";

/** A language model of AI SDK 6 or 7, or a gateway id such as `anthropic/claude-sonnet-4.5`. */
export type Model = string | {
  /** The version of the provider interface. */
  readonly specificationVersion: string;
  /** The provider's name. */
  readonly provider: string;
  /** The provider's name for the model. */
  readonly modelId: string;
};

/** Throws, at construction, when an option that must be a model is not one. */
export function checkModel(model: unknown, option: string): void {
  const isObject = typeof model === "object" && model !== null && "doGenerate" in model;
  if (isObject || (typeof model === "string" && model !== "")) return;
  throw new TypeError(`${option} must be an AI SDK language model, such as anthropic("MODEL_ID")`);
}

/** Whether a reply ended before the model had finished it. */
export function wasCutOff(finishReason: string): boolean {
  return ["length", "content-filter", "error"].includes(finishReason);
}

/** Asks a model one question. `ai` loads only now, since most of Sluice never calls a model. */
export async function ask(
  model: Model,
  request: { system: string; prompt: string; abortSignal?: AbortSignal },
): Promise<{ text: string; finishReason: string }> {
  const { generateText } = await import("ai");
  return generateText({ model: model as LanguageModel, ...request });
}
