import { checkOptionNames } from "../core/values.ts";
import { estimateMessagesTokens } from "./estimate.ts";
import type { Message } from "./messages.ts";

/**
 * How full the context is.
 * @internal
 */
export type ContextStatusLevel = "comfortable" | "elevated" | "high" | "critical";

/**
 * The use of a context window.
 * @internal
 */
export interface ContextMetrics {
  /** The estimated tokens of the messages. */
  usedTokens: number;
  /** The size of the window. */
  maxTokens: number;
  /** `usedTokens / maxTokens`, so 0.5 is half full. */
  usagePercent: number;
}

/** What {@linkcode getContextStatus} gives. */
export interface ContextStatus extends ContextMetrics {
  /** The level that `usagePercent` has reached. */
  status: ContextStatusLevel;
  /** Words for the model, at the levels `high` and `critical`. */
  guidance?: string;
}

/** Options of {@linkcode getContextStatus}. */
export interface ContextStatusConfig {
  /** Default: 0.5. */
  elevatedThreshold?: number;
  /** Default: 0.7. */
  highThreshold?: number;
  /** Default: 0.85. */
  criticalThreshold?: number;
  /** Replaces the guidance at `high`. */
  highGuidance?: string | ((metrics: ContextMetrics) => string);
  /** Replaces the guidance at `critical`. */
  criticalGuidance?: string | ((metrics: ContextMetrics) => string);
}

// Without figures, so that a prompt that holds them changes, and misses its cache, twice at most.
const HIGH = "Your context is filling up, but there is room to finish properly. Do not rush. " +
  "Keep large outputs in files.";
const CRITICAL = "Your context is nearly full, and older messages may soon be summarised. " +
  "Do not rush or stop early. Write down in a file whatever you must not lose.";

/** Throws when the size of the window is missing, as it is for an unknown model id. */
export function checkMaxTokens(maxTokens: number): void {
  if (maxTokens > 0) return;
  throw new RangeError(
    `maxTokens must be a positive number, not ${maxTokens}. ` +
      "For a model that MODEL_CONTEXT_LIMITS lacks, pass its context window yourself.",
  );
}

/** Throws unless an option is absent or a share of the window. */
export function checkShare(name: string, value: number | undefined): void {
  if (value === undefined || (value >= 0 && value <= 1)) return;
  throw new RangeError(`${name} must be a share from 0 to 1, such as 0.85, not ${value}`);
}

/** Tells how much of a context window the messages fill. */
export function getContextStatus<M extends Message>(
  messages: readonly M[],
  maxTokens: number,
  config: ContextStatusConfig = {},
): ContextStatus {
  checkMaxTokens(maxTokens);
  const { elevatedThreshold = 0.5, highThreshold = 0.7, criticalThreshold = 0.85 } = config;
  const thresholds = { elevatedThreshold, highThreshold, criticalThreshold };
  const names = [...Object.keys(thresholds), "highGuidance", "criticalGuidance"];
  checkOptionNames("getContextStatus", config, names);
  for (const threshold of Object.entries(thresholds)) checkShare(...threshold);
  const usedTokens = estimateMessagesTokens(messages);
  const usagePercent = usedTokens / maxTokens;
  const metrics = { usedTokens, maxTokens, usagePercent };
  const say = (words: NonNullable<ContextStatusConfig["highGuidance"]>): string =>
    typeof words === "string" ? words : words(metrics);
  if (usagePercent >= criticalThreshold) {
    return { ...metrics, status: "critical", guidance: say(config.criticalGuidance ?? CRITICAL) };
  }
  if (usagePercent >= highThreshold) {
    return { ...metrics, status: "high", guidance: say(config.highGuidance ?? HIGH) };
  }
  return { ...metrics, status: usagePercent >= elevatedThreshold ? "elevated" : "comfortable" };
}

/** Whether it is time to call `compactConversation`. */
export function contextNeedsCompaction(status: ContextStatus): boolean {
  return status.status === "critical";
}
