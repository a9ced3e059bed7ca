// With many tools, one definition stands for all whose own stay out of the context. Unlike the
// `tool` command, a call through it can wait for the user's approval.
import { z } from "zod";
import { isFromSdk7 } from "../core/approval.ts";
import { messageOf } from "../core/errors.ts";
import { compactSchema } from "../core/schema.ts";
import type { AnyTool, AnyTools } from "../core/tool.ts";
import { defaultModelOutput } from "../core/wrap_tools.ts";
import type { GateOptions } from "../gate/options.ts";
import { contextFor, own } from "../gate/policy.ts";
import type { CallOptions } from "../gate/step.ts";
import { settle } from "../core/streaming.ts";
import { parseInput } from "../offload/tool_input.ts";

export const CALL_TOOL = "callTool";

/** A tool's name, and its input. */
export interface Call {
  toolName: string;
  input: unknown;
}

const Input = z.object({ name: z.string(), input: z.record(z.string(), z.unknown()) });
type Input = z.infer<typeof Input>;

/** Whether a tool is one of the application's that can run from the shell. */
export function isCommand(tool?: AnyTool): tool is AnyTool {
  return tool?.execute !== undefined && !tool.effect;
}

/** Throws what is wrong with the name or the input. */
async function parseCall({ name, input }: Input, tools: AnyTools): Promise<Call> {
  const tool = name === CALL_TOOL ? undefined : own(tools, name);
  if (!isCommand(tool)) throw new Error(`No tool is named "${name}". Run \`tool --help\` in bash.`);
  try {
    return { toolName: name, input: await parseInput(tool, JSON.stringify(input)) };
  } catch (error) {
    throw new Error(`${messageOf(error)}. Run \`tool ${name} --help\` in bash.`);
  }
}

/** The call that a policy is asked about. One that cannot be parsed will not run either. */
export async function targetOf(call: Call, tools: AnyTools): Promise<Call> {
  if (call.toolName !== CALL_TOOL) return call;
  return await parseCall(call.input as Input, tools).catch(() => call);
}

/** `tools` are already offloaded. */
export function createCallTool(tools: AnyTools, gate: GateOptions): AnyTool {
  return {
    description: "Call an app tool directly, which can ask for the user's approval.",
    inputSchema: compactSchema(Input),
    async execute(given: Input, options: CallOptions) {
      const { toolName, input } = await parseCall(given, tools);
      const tool = tools[toolName]!;
      const context = isFromSdk7(options) && { context: await contextFor([gate], toolName, tool) };
      return await settle(tool.execute!(input as never, { ...options, ...context } as never));
    },
    async toModelOutput(result: { input: Input; output: unknown }) {
      const { toolName, input } = await targetOf({ toolName: CALL_TOOL, ...result }, tools);
      const convert = tools[toolName]?.toModelOutput;
      return convert ? convert({ ...result, input } as never) : defaultModelOutput(result.output);
    },
  };
}
