// Reading a file that is not loaded yet loads it. Whatever else needs its size or bytes comes here.
import { mapPooled } from "../../../src/core/pool.ts";
import { loadFile } from "../fs/lazy.ts";
import type { FsNode } from "../fs/nodes.ts";
import { walk } from "../fs/walk.ts";
import type { Process } from "./process.ts";

/** Loads a node, if it is a file that still waits. */
export async function loadNode(
  { budget }: Pick<Process, "budget">,
  node: FsNode | undefined,
): Promise<void> {
  if (node?.kind === "file" && node.lazy) await budget.raceInTurn(loadFile(node));
}

/**
 * Loads the files that these operands name, and those down to `maxDepth` below them. One that fails
 * to load gives its error when it is used.
 */
export async function loadOperands(
  { fs, cwd, budget }: Process,
  names: readonly string[],
  maxDepth = 0,
): Promise<void> {
  if (fs.lazyFiles.size === 0) return;
  const files = names.filter((name) => name && fs.find(name[0] === "/" ? name : `${cwd}/${name}`))
    .flatMap((name) => [...walk(fs, name, { cwd, maxDepth, followDepth: Infinity })])
    .flatMap(({ node }) => node.kind === "file" && node.lazy ? [node] : []);
  await budget.raceInTurn(mapPooled(files, (file) => loadFile(file).catch(() => {})));
}

/** For a program that may open any file, and cannot wait once it has started. */
export function loadAllFiles(process: Process): Promise<void> {
  return loadOperands(process, ["/"], Infinity);
}
