// SQLite can wait for the store only in the middle of a step, so the files that it will open are
// loaded first. A database that does not fit gets only its schema loaded, and cannot be changed.
import { unescape } from "node:querystring";
import { pathOf } from "../../../process/files.ts";
import type { Process } from "../../../process/process.ts";
import {
  awaitStore,
  loadFiles,
  loadWhatFits,
  mayLackContent,
} from "../../../process/stored_files.ts";
import { Open } from "./api.ts";
import { Connection } from "./connection.ts";
import type { Engine } from "./engine.ts";

/** SQL that opens files, whose names it may compute. */
const OPENS_FILES = /\b(?:attach|readfile)\b/i;

export function opensFiles({ fs }: Process, sql: string): boolean {
  return mayLackContent(fs) && OPENS_FILES.test(sql);
}

/** Loads what {@linkcode opensFiles} may need. */
export function loadForSql(process: Process, sql: string): Promise<void> {
  return loadWhatFits(process, { text: sql, others: () => true });
}

/** Loads the databases that these words may name, as paths or as `file:` URIs. */
export async function loadDatabases(
  process: Process,
  engine: Engine,
  words: string[],
): Promise<void> {
  const { fs } = process;
  if (!mayLackContent(fs)) return;
  const paths = words.map((word) => pathOf(engine.vfs, pathIn(word)))
    .filter((path) => fs.find(path)?.kind === "file").map((path) => fs.realPath(path));
  await loadFiles(process, paths.flatMap((path) => [path, `${path}-journal`, `${path}-wal`]));
  for (const path of paths) {
    if (fs.pager.missing(fs.open(path)) > 0) await loadSchema(process, engine, path);
  }
}

/** Keeps in memory what SQLite reads of a database while it opens it and prepares a statement. */
async function loadSchema(process: Process, engine: Engine, path: string): Promise<void> {
  const { fs: { pager }, budget } = process;
  const file = process.fs.open(path);
  process.onExit(pager.pin(file));
  await awaitStore(budget, pager.loadRange(file, 0, 1));
  const { api, heap, results, vfs } = engine;
  const db = new Connection(engine, path, Open.readOnly);
  vfs.keepsReads = true;
  // If this fails, so will the script's own first statement, and that one says why.
  await engine.run(
    api.prepare_v2,
    db.handle,
    engine.lend("SELECT 1 FROM sqlite_schema"),
    -1,
    results,
    0,
  );
  vfs.keepsReads = false;
  api.finalize(heap.int(results));
  db.close();
}

function pathIn(word: string): string {
  const [, path] = /^file:(?:\/\/[^/]*)?([^?#]*)/.exec(word) ?? [];
  return path === undefined ? word : unescape(path);
}
