// A process without a shell, for tests that hand a program streams of their own.
import { Workspace } from "../../sandboxes/virtual/fs/workspace.ts";
import { Budget } from "../../sandboxes/virtual/process/budget.ts";
import { Input } from "../../sandboxes/virtual/process/input.ts";
import { CommandMemory } from "../../sandboxes/virtual/process/memory.ts";
import { Output } from "../../sandboxes/virtual/process/output.ts";
import { Collector } from "../../sandboxes/virtual/process/sinks.ts";
import { Stage } from "../../sandboxes/virtual/process/stage.ts";

export function bareProcess([name, ...args], source, limits) {
  const [fs, budget] = [new Workspace(limits), new Budget(limits)];
  const memory = new CommandMemory(fs.ledger);
  const [stdout, stderr] = [1, 2].map(() => new Output(new Collector(fs.ledger), budget));
  const stdin = new Input("-", source, { budget, memory });
  return {
    ...{ name, args, env: {}, cwd: "/", umask: 0o022, piped: true, stdin, stdout, stderr },
    ...{ fs, budget, memory, limits, stage: new Stage(fs.ledger) },
    descriptor: (fd) => [{ source }, { output: stdout }, { output: stderr }][fd],
    notice: (text) => stderr.write(text),
    flag() {},
    onExit() {},
  };
}
