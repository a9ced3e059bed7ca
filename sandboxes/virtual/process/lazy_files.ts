// Reading a file that is not loaded yet loads it. Whatever else needs its size or bytes comes here.
import { mapPooled } from "../../../src/core/pool.ts";
import { loadFile } from "../fs/lazy.ts";
import type { FileNode, FsNode } from "../fs/nodes.ts";
import { walk } from "../fs/walk.ts";
import type { Process } from "./process.ts";

/** Loads a node, if it is a file that still waits. */
export async function loadNode(
  { budget }: Pick<Process, "budget">,
  node: FsNode | undefined,
): Promise<void> {
  if (node?.kind === "file" && node.lazy) await budget.raceInTurn(loadFile(node));
}

/** Loads those of these files that still wait. One that fails gives its error when it is used. */
export async function loadNodes(
  { budget }: Pick<Process, "budget">,
  files: readonly FileNode[],
): Promise<void> {
  const waiting = files.filter((file) => file.lazy);
  if (waiting.length === 0) return;
  await budget.raceInTurn(mapPooled(waiting, (file) => loadFile(file).catch(() => {})));
}

/** The same for the files that these operands name, and those down to `maxDepth` below them. */
export async function loadOperands(
  { fs, cwd, budget }: Process,
  names: readonly string[],
  maxDepth = 0,
): Promise<void> {
  if (fs.lazyFiles.size === 0) return;
  const files = names.filter((name) => name && fs.find(name[0] === "/" ? name : `${cwd}/${name}`))
    .flatMap((name) => [...walk(fs, name, { cwd, maxDepth, followDepth: Infinity })])
    .flatMap(({ node }) => node.kind === "file" ? [node] : []);
  await loadNodes({ budget }, files);
}

/** For a program that may open any file, and cannot wait once it has started. */
export function loadAllFiles(process: Process): Promise<void> {
  return loadOperands(process, ["/"], Infinity);
}
