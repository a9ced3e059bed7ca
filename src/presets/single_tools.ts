// The six tools one by one. Those of one sandbox take turns as if they had been created together.
import { createVirtualSandbox } from "../../sandboxes/virtual/mod.ts";
import { scoped } from "../cache/scope.ts";
import type { Sandbox } from "../core/sandbox.ts";
import type { AnyTool } from "../core/tool.ts";
import { wrapTools } from "../core/wrap_tools.ts";
import { Gate } from "../gate/gate.ts";
import { type BashConfig, type BashTool, bashTool } from "../tools/bash.ts";
import type { SearchConfig, WriteConfig } from "../tools/config.ts";
import { type EditInput, type EditTool, editTool } from "../tools/edit.ts";
import { type GlobInput, type GlobTool, globTool } from "../tools/glob.ts";
import { grepTool } from "../tools/grep.ts";
import type { GrepInput, GrepTool } from "../tools/grep_types.ts";
import { queueLayer } from "../tools/queue.ts";
import { type ReadConfig, type ReadTool, readTool } from "../tools/read.ts";
import { Workdir } from "../tools/workdir.ts";
import { type WriteInput, type WriteTool, writeTool } from "../tools/write.ts";

/** Where Grep searches the files of a sandbox that has no ripgrep. */
export function createScratch(files: Record<string, Uint8Array>): Sandbox {
  return createVirtualSandbox({ files });
}

function alone<Tool extends AnyTool>(sandbox: Sandbox, create: (workdir: Workdir) => Tool): Tool {
  const workdir = new Workdir(sandbox);
  const tool = create(workdir);
  const layers = new Gate({}, sandbox).layers([queueLayer(sandbox)]);
  return wrapTools(scoped({ tool }, sandbox, workdir), layers).tool;
}

/** Creates the Bash tool, which runs a command. */
export function createBashTool(sandbox: Sandbox, config: BashConfig = {}): BashTool {
  return alone(sandbox, (workdir) => bashTool(workdir, config));
}

/** Creates the Read tool, which reads a text file or lists a directory. */
export function createReadTool(sandbox: Sandbox, config: ReadConfig = {}): ReadTool {
  return alone(sandbox, (workdir) => readTool(workdir, config));
}

/** Creates the Write tool, which creates or replaces a file. */
export function createWriteTool(sandbox: Sandbox, config: WriteConfig<WriteInput> = {}): WriteTool {
  return alone(sandbox, (workdir) => writeTool(workdir, config));
}

/** Creates the Edit tool, which replaces exact text in a file. */
export function createEditTool(sandbox: Sandbox, config: WriteConfig<EditInput> = {}): EditTool {
  return alone(sandbox, (workdir) => editTool(workdir, config));
}

/** Creates the Glob tool, which finds files by name. */
export function createGlobTool(sandbox: Sandbox, config: SearchConfig<GlobInput> = {}): GlobTool {
  return alone(sandbox, (workdir) => globTool(workdir, config));
}

/** Creates the Grep tool, which searches the text of files. */
export function createGrepTool(sandbox: Sandbox, config: SearchConfig<GrepInput> = {}): GrepTool {
  return alone(sandbox, (workdir) => grepTool(workdir, config, createScratch));
}
