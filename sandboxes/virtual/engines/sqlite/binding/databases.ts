// SQLite cannot wait for the store, so the files that it will open are loaded first.
import { unescape } from "node:querystring";
import { pathOf } from "../../../process/files.ts";
import type { Process } from "../../../process/process.ts";
import { loadFiles, loadWhatFits } from "../../../process/stored_files.ts";

/** SQL that opens files, whose names it may compute. */
const OPENS_FILES = /\b(?:attach|readfile)\b/i;

export function opensFiles({ fs }: Process, sql: string): boolean {
  return fs.pager.backing !== undefined && OPENS_FILES.test(sql);
}

/** Loads what {@linkcode opensFiles} may need. */
export function loadForSql(process: Process, sql: string): Promise<void> {
  return loadWhatFits(process, { text: sql, others: () => true });
}

/** Loads the databases that these words may name, as paths or as `file:` URIs. */
export function loadDatabases(process: Process, words: string[], cwd = process.cwd): Promise<void> {
  const { fs } = process;
  const paths = words.map((word) => pathOf({ cwd }, pathIn(word))).filter((path) => fs.find(path));
  const real = paths.map((path) => fs.realPath(path));
  const files = real.flatMap((path) => [path, `${path}-journal`, `${path}-wal`]);
  return loadFiles(process, files);
}

function pathIn(word: string): string {
  const [, path] = /^file:(?:\/\/[^/]*)?([^?#]*)/.exec(word) ?? [];
  return path === undefined ? word : unescape(path);
}
