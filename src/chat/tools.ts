// The application's tools, as the model calls them directly.
import type { Sandbox } from "../core/sandbox.ts";
import { type AnyTool, type AnyTools, checkToolSet } from "../core/tool.ts";
import { type Layer, wrapTools } from "../core/wrap_tools.ts";
import type { GateOptions } from "../gate/options.ts";
import { sourceLayer } from "../gate/step.ts";
import { offloadLayer } from "../offload/layer.ts";
import type { OffloadSettings } from "../offload/options.ts";
import { warningIn } from "../offload/receipt.ts";
import { CALL_TOOL, createCallTool, isCommand } from "./call_tool.ts";

const OWN_NAMES = ["bash", "readFile", "writeFile", "sendFileToUser", CALL_TOOL];
/** With more tools than this, their definitions cost more than looking two of them up. */
const MAX_DIRECT_TOOLS = 20;

/** @throws {TypeError} When a name is taken or unknown, or a tool is tied to another sandbox. */
export function checkTools(tools: AnyTools, directTools: readonly string[] = []): void {
  checkToolSet("createSluice", tools);
  for (const [name, tool] of Object.entries(tools)) {
    if (OWN_NAMES.includes(name)) throw new TypeError(`"${name}" is one of Sluice's own tools`);
    if (!tool?.effect) continue;
    throw new TypeError(`"${name}" works in a sandbox of its own, which all users would share`);
  }
  if (!Array.isArray(directTools)) throw new TypeError("directTools must list tool names");
  const unknown = directTools.find((name) => !Object.hasOwn(tools, name));
  if (unknown !== undefined) {
    throw new TypeError(`directTools names "${unknown}", which is no tool`);
  }
}

/** The tools that can run from the shell. */
export function commandsAmong(tools: AnyTools): AnyTools {
  return Object.fromEntries(Object.entries(tools).filter(([, tool]) => isCommand(tool)));
}

/** The tools whose definitions stay out of the context. */
export function hiddenAmong(tools: AnyTools, directTools?: readonly string[]): string[] {
  // The SDK's own tool search already keeps a deferred tool out.
  const isDeferred = (tool?: AnyTool & { deferLoading?: boolean }) => tool?.deferLoading;
  const names = Object.keys(tools)
    .filter((name) => isCommand(tools[name]) && tools[name].type !== "provider")
    .filter((name) => !isDeferred(tools[name]));
  if (directTools) return names.filter((name) => !directTools.includes(name));
  return names.length > MAX_DIRECT_TOOLS ? names : [];
}

/** Offloads the tools, and adds `callTool` if some are hidden. `outermost` hears of each call. */
export function offloadAll(
  tools: AnyTools,
  sandbox: Sandbox,
  settings: { gate: GateOptions; offload?: OffloadSettings; hasHidden: boolean; outermost: Layer },
): AnyTools {
  const { gate, offload, hasHidden, outermost } = settings;
  // The gate must see each tool fail, even one that `offload.exclude` names.
  const layers = [outermost, sourceLayer(sandbox, warningIn), offloadLayer(sandbox, offload)];
  const offloaded = wrapTools(tools, layers);
  if (!hasHidden) return offloaded;
  // A call with a wrong name or input fails before it reaches the layers of any other tool.
  const caller = wrapTools({ [CALL_TOOL]: createCallTool(offloaded, gate) }, [
    sourceLayer(sandbox),
  ]);
  return { ...offloaded, ...caller };
}
