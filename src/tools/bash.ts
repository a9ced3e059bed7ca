import { z } from "zod";
import { quote } from "../core/quote.ts";
import { scratchDirectory } from "../core/new_files.ts";
import { defineTool, type Tool, type ToolCallOptions, type ToolError } from "../core/tool.ts";
import { checkConfig, DEFAULT_TIMEOUT_MS, settingsOf, type ToolConfig } from "./config.ts";
import { withDeadline } from "./deadline.ts";
import { describeCommands, runShell } from "./shell_run.ts";
import type { Workdir } from "./workdir.ts";

/** The input of Bash. */
export interface BashInput {
  /** The script to run. */
  command: string;
  /** Milliseconds. It cannot exceed a configured timeout. */
  timeout?: number | null;
  /** A few words on the purpose, for the application to show. */
  description?: string | null;
  /** Returns at once, with the job's process id and the path of its log. */
  run_in_background?: boolean | null;
}

/** What Bash gives. */
export interface BashOutput {
  /** When it is long: its head, the path of a file with all of it, and its tail. */
  stdout: string;
  /** Shortened in the same way. */
  stderr: string;
  /** Zero for success. */
  exit_code: number;
  /** Whether the timeout ended the command. */
  interrupted: boolean;
  /** How long it ran. */
  duration_ms: number;
}

/** Options of Bash. */
export interface BashConfig extends ToolConfig<BashInput> {
  /** Characters of stdout, and of stderr, that the model reads. Default: 30,000. */
  maxOutputLength?: number;
  /** Refuses a command that contains one of these strings. It is no security boundary. */
  blockedCommands?: readonly string[];
}

/**
 * Runs a bash command.
 * @internal
 */
export type BashTool = Tool<BashInput, BashOutput | ToolError>;

/** What a model may ask for when no timeout is configured. */
const MAX_REQUESTED_TIMEOUT_MS = 600_000;
/** How long a sandbox has to report a timeout. A custom one may ignore it altogether. */
const GRACE_MS = 10_000;

async function inBackground(workdir: Workdir, command: string): Promise<string> {
  if (workdir.sandbox.commands) {
    throw new Error("This sandbox has no background jobs. Call again without run_in_background.");
  }
  const log = quote(`${await scratchDirectory(workdir.sandbox)}/job.log`);
  return `( (eval ${quote(command)}); echo "[exit code $?]") < /dev/null >> ${log} 2>&1 &
echo "Started process $!. Its output and exit code go to" ${log}`;
}

export function toModelText({ stdout, stderr, exit_code, interrupted }: BashOutput): string {
  const ending = `[${interrupted ? "interrupted, " : ""}exit code ${exit_code}]`;
  const parts = [stdout, stderr && `[stderr]\n${stderr}`, (exit_code !== 0 || !stdout) && ending];
  return parts.filter((part) => typeof part === "string" && part !== "")
    .reduce<string>((text, part) => text + (/[^\n]/.test(text.slice(-1)) ? "\n" : "") + part, "");
}

/** `instructions` is added to the description. */
export function bashTool(workdir: Workdir, config: BashConfig, instructions = ""): BashTool {
  checkConfig("Bash", config, ["maxOutputLength", "blockedCommands"]);
  const { maxOutputLength, blockedCommands = [], timeout: usual = DEFAULT_TIMEOUT_MS } = config;
  const longest = config.timeout ?? MAX_REQUESTED_TIMEOUT_MS;

  async function run(
    input: BashInput & { timeout: number; call: ToolCallOptions },
    signal: AbortSignal,
  ) {
    const { timeout, run_in_background, call } = input;
    const command = run_in_background ? await inBackground(workdir, input.command) : input.command;
    const { stdout, stderr, exitCode, interrupted, durationMs } = await workdir.inShell((cwd) =>
      runShell(workdir.sandbox, command, { cwd, timeout, signal, maxOutputLength, call })
    );
    return { stdout, stderr, exit_code: exitCode, interrupted, duration_ms: durationMs };
  }

  return defineTool({
    description: [
      "Run a bash command.",
      workdir.sandbox.cwd !== undefined && "The directory and variables persist between calls.",
      describeCommands(workdir.sandbox),
      "Long output is saved to a file. To read, edit or search files, prefer the other tools.",
      instructions,
    ].filter(Boolean).join(" "),
    input: z.object({
      command: z.string(),
      timeout: z.number().nullish().describe(`In ms. Default ${usual}, at most ${longest}`),
      description: z.string().nullish().describe("The purpose, in a few words"),
      run_in_background: z.boolean().nullish()
        .describe(
          workdir.sandbox.commands ? "Not available here" : "Return at once, with a log file",
        ),
    }),
    effect: "exec",
    ...settingsOf(config),
    toModelText,
    execute(input: BashInput, options): Promise<BashOutput> {
      const blocked = blockedCommands.find((text) => input.command.includes(text));
      if (blocked) throw new Error(`The command was blocked, because it contains "${blocked}"`);
      const timeout = input.timeout && input.timeout > 0 ? Math.min(input.timeout, longest) : usual;
      const advice = "The sandbox did not stop the command, which may still run.";
      return withDeadline({ timeout: timeout + GRACE_MS }, advice, run)(
        { ...input, timeout, call: options },
        options,
      );
    },
  });
}
