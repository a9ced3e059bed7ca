// The output that stands in for a tool's result, in a form that its provider still accepts.
import { isRecord } from "../core/values.ts";
import type { Part } from "./messages.ts";

/** The members of a result of OpenAI's shell, local shell and patch tools. */
const BUILT_IN_MEMBERS = ["output", "status", "maxOutputLength"];

/** Whether code that the provider runs made the call, and reads the result as data. */
function isForProgram({ providerOptions = {} }: Part): boolean {
  return Object.values(providerOptions).some((options) =>
    isRecord(options?.caller) && options.caller.type !== "direct"
  );
}

/** Gives `part`'s output with a note in place of its content. Undefined when it has to stay. */
export function outputWithNote(part: Part, note: string): Part["output"] {
  const { type = "", value } = part.output ?? {};
  if (value === undefined || isForProgram(part)) return undefined;
  const asText = { type: type.startsWith("error") ? "error-text" : "text", value: note };
  if (type !== "json" || !isRecord(value)) return asText;
  // OpenAI pairs the call of a built-in tool only with a result that fits the tool's schema.
  const { output } = value;
  if (isRecord(output) && ("imageUrl" in output || "fileId" in output)) return undefined;
  if (!Object.keys(value).every((key) => BUILT_IN_MEMBERS.includes(key))) return asText;
  if (typeof output === "string") return { type, value: { ...value, output: note } };
  if (!Array.isArray(output) || !output.every((run) => isRecord(run) && "outcome" in run)) {
    return asText;
  }
  const runs = output.map(({ outcome }, at) => ({ stdout: at ? "" : note, stderr: "", outcome }));
  return { type, value: { ...value, output: runs } };
}
