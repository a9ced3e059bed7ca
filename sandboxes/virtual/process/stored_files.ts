// How a command waits for the store, and what a program does that cannot.
import { messageOf } from "../../../src/core/errors.ts";
import { basename } from "../../../src/core/paths.ts";
import { StoreError } from "../fs/backing.ts";
import type { FileNode } from "../fs/nodes.ts";
import type { Workspace } from "../fs/workspace.ts";
import { LimitError } from "../limits.ts";
import type { Budget, Waitable } from "./budget.ts";
import { loadNodes } from "./lazy_files.ts";
import type { Process } from "./process.ts";

/** The shares of the free memory for the files that a program names, and for any others. */
const NAMED_SHARE = 3 / 4;
const OTHERS_SHARE = 1 / 4;

/** Waits for content. A failure ends the call, so that nothing takes it for the end of a file. */
export function awaitStore<T>(budget: Budget, work: Promise<T>): Promise<T> {
  return budget.raceInTurn(work.catch((cause) => {
    if (cause instanceof LimitError) throw cause;
    throw new StoreError(`cannot read from the store: ${messageOf(cause)}`, { cause });
  }));
}

/** Lets a writer wait until the store has caught up. */
export function storeOf({ pager }: Workspace): Waitable {
  return { wait: (budget) => budget.raceInTurn(pager.relieve()) };
}

/** Comes after a write. If the store is behind, the writer's next checkpoint waits for it. */
export function keepPace({ fs, budget }: Pick<Process, "fs" | "budget">): void {
  if (fs.pager.isBehind) budget.blockOn(storeOf(fs));
}

/** Whether any content may be out of memory: in the store, or not loaded yet. */
export function mayLackContent(fs: Workspace): boolean {
  return fs.pager.backing !== undefined || fs.lazyFiles.size > 0;
}

/** Keeps files in memory until the command ends, as many as fit in a share of what is free. */
async function keep(process: Process, files: FileNode[], share: number): Promise<void> {
  const { fs: { pager, ledger }, budget } = process;
  await loadNodes(process, files);
  if (!pager.backing) return;
  let room = ledger.room * share;
  const fitting = files.map((file) => ({ file, missing: pager.missing(file) }))
    .sort((a, b) => a.missing - b.missing)
    .flatMap(({ file, missing }) => (room -= missing) >= 0 ? [file] : []);
  for (const file of fitting) process.onExit(pager.pin(file));
  await awaitStore(budget, pager.load(fitting));
}

/** For a program that cannot wait: keeps the files at these paths in memory, if they fit. */
export async function loadFiles(process: Process, paths: string[]): Promise<void> {
  const { fs } = process;
  const files = paths.map((path) => fs.find(path)).filter((node) => node?.kind === "file");
  await keep(process, files, NAMED_SHARE);
}

/** Which stored files a program may need. */
export interface Needs {
  /** Those whose name is in this text come first. */
  text: string;
  /** Those that it may need without naming them. */
  others?(path: string): boolean;
}

/** The same where the paths are not known. It is refused when it reads a file that is left out. */
export async function loadWhatFits(process: Process, { text, others }: Needs): Promise<void> {
  const { fs } = process;
  if (!mayLackContent(fs)) return;
  const named: FileNode[] = [];
  const unnamed: FileNode[] = [];
  for (const [path, node] of fs.walk()) {
    if (node.kind !== "file") continue;
    // A database is not whole without its log.
    if (text.includes(basename(path).replace(/-(?:journal|wal)$/, ""))) named.push(node);
    else if (others?.(path)) unnamed.push(node);
  }
  await keep(process, named, NAMED_SHARE);
  await keep(process, unnamed, OTHERS_SHARE);
}
