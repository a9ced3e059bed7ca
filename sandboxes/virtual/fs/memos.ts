import type { Memo } from "../../../src/formats/mod.ts";
import type { FileNode } from "./nodes.ts";

const memos = new WeakMap<FileNode, { version: number; memo: Memo }>();

/** What readers have found out about a file's present content. */
export function memoOf(file: FileNode): Memo {
  const { version } = file;
  if (memos.get(file)?.version !== version) memos.set(file, { version, memo: new Map() });
  return memos.get(file)!.memo;
}
