import { fileTime, instantOf } from "../../fs/clock.ts";
import { FsError } from "../../fs/errors.ts";
import type { FsNode } from "../../fs/nodes.ts";
import type { Workspace } from "../../fs/workspace.ts";
import { strftime } from "../../lib/time/strftime.ts";
import { loadZone, UTC } from "../../lib/time/zones.ts";
import { describeError, pathOf } from "../../process/files.ts";
import { type Options, type OptionSpec, parseOptions } from "../../process/options.ts";
import { CommandError, type Process, type Program } from "../../process/process.ts";
import { decodeText } from "../../process/text.ts";
import { parseDate } from "../format/date_string.ts";
import { childPath } from "../text/common/walk.ts";

const STEPS_PER_FILE = 600;

/** A node that a walk has come to. */
export interface Visit {
  /** As it is printed: the operand, then the names below it. */
  path: string;
  node: FsNode;
  depth: number;
  /** Set it to leave out what is below a directory. */
  pruned?: boolean;
}

export interface WalkOptions {
  /** Links are followed down to this depth. */
  followDepth?: number;
  maxDepth?: number;
  /** Whether a directory comes after what is in it. */
  childrenFirst?: boolean;
}

/** One run of a tool that works on files, and goes on after one of them fails. */
export class Task<Name extends string = string> {
  status = 0;
  readonly fs: Workspace;
  readonly operands: string[];
  readonly keptTimes: Map<FsNode, number> = new Map();
  #zone = UTC;

  constructor(readonly process: Process, readonly options: Options<Name>) {
    this.fs = process.fs;
    this.operands = options.operands;
  }

  path(name: string): string {
    return pathOf(this.process, name);
  }

  print(line: string, end = "\n"): void {
    this.process.stdout.write(line + end);
  }

  fail(message: string, status = 1): void {
    this.process.stderr.write(`${this.process.name}: ${message}\n`);
    this.status = status;
  }

  /** Asks a question, and takes the next line of standard input as the answer. */
  confirm(question: string): boolean {
    const { name, stdin, stderr } = this.process;
    stderr.write(`${name}: ${question}? `);
    return /^y/i.test(decodeText(stdin.read(stdin.peek().indexOf(0x0a) + 1 || Infinity)));
  }

  /** The operands, of which there must be from `least` to `most`. */
  required(least = 1, most = Infinity): string[] {
    const { length } = this.operands;
    if (length < least) throw new CommandError("missing operand");
    if (length > most) throw new CommandError(`extra operand '${this.operands[most]}'`);
    return this.operands;
  }

  /** Works on each item. A file error is reported, after `verb` if given, and the rest go on. */
  async each<T>(items: Iterable<T>, work: (item: T) => unknown, verb?: string): Promise<void> {
    const { budget, cwd } = this.process;
    for (const item of items) {
      if (budget.spend(STEPS_PER_FILE)) await budget.pause();
      try {
        await work(item);
      } catch (error) {
        if (!(error instanceof FsError) || error.isLimit) throw error;
        this.fail(verb ? `${verb} '${item}': ${error.reason}` : describeError(error, cwd));
      }
    }
  }

  /** An operand and all below it, in name order. */
  *walk(root: string, options: WalkOptions = {}, ancestors: FsNode[] = []): Generator<Visit> {
    const { followDepth = -1, maxDepth = Infinity, childrenFirst } = options;
    const depth = ancestors.length;
    const path = this.path(root);
    const node = this.fs.find(path, depth <= followDepth) ?? this.fs.stat(path, false);
    if (ancestors.includes(node)) return this.fail(`${root}: file system loop detected`);
    const visit: Visit = { path: root, node, depth };
    this.process.budget.spend(STEPS_PER_FILE);
    if (!childrenFirst) yield visit;
    if (node.kind === "directory" && depth < maxDepth && !visit.pruned) {
      for (const name of [...node.entries.keys()].sort()) {
        const child = childPath(root, name);
        if (this.fs.find(this.path(child), false)) {
          yield* this.walk(child, options, [...ancestors, node]);
        }
      }
    }
    if (childrenFirst) yield visit;
  }

  /** Puts a directory's present time back when the tool ends, as filling it changes that. */
  keepTime(name: string): void {
    const node = this.fs.stat(this.path(name));
    this.keptTimes.set(node, node.mtime);
  }

  /** Makes times follow `TZ`. They are in UTC until then. */
  async loadZone(): Promise<void> {
    this.#zone = await loadZone(this.process.env.TZ);
  }

  /** Formats milliseconds since the epoch. */
  timeText(milliseconds: number, format: string): string {
    const instant = instantOf(milliseconds);
    return strftime(format, { ...instant, ...this.#zone.at(instant.seconds) });
  }

  /** The milliseconds since the epoch of a date in any form that `date -d` takes. */
  async timeOf(text: string, now: number = this.fs.clock.stamp()): Promise<number> {
    await this.loadZone();
    const instant = await parseDate(text, instantOf(now), this.#zone);
    if (!instant) throw new CommandError(`invalid date format '${text}'`);
    return fileTime(instant);
  }
}

/** How a tool reads its command line, where that is not as usual. */
export interface Reading {
  /** Whether the first operand ends the options. */
  ordered?: boolean;
  /** Translates spellings that `getopt` does not know. */
  rewrite?(args: readonly string[]): readonly string[];
}

/** Makes a program that parses its options, runs `work` and exits with the task's status. */
export function tool<Name extends string>(
  spec: OptionSpec<Name>,
  work: (task: Task<Name>) => unknown,
  reading: Reading = {},
): Program {
  return async (process) => {
    const { name, args, stdout } = process;
    if (args[0] === "--help" || args[0] === "--version") {
      const words = Object.values<string>(spec).join(" ").match(/[^\s=?]+/g) ?? [];
      const flags = words.map((word) => word.length > 1 ? `--${word}` : `-${word}`);
      stdout.write(`${name} (Sluice). Options: ${flags.join(" ")}\n`);
      return 0;
    }
    const task = new Task(process, parseOptions(reading.rewrite?.(args) ?? args, spec, reading));
    await work(task);
    for (const [node, mtime] of task.keptTimes) node.mtime = mtime;
    return task.status;
  };
}
