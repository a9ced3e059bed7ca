// Turns a workspace into stored pieces, and back.
import { toBytes } from "../../../src/core/bytes.ts";
import { contentOf, type FileNode } from "../fs/nodes.ts";
import type { Workspace } from "../fs/workspace.ts";
import { readJson, readPieces, sizeOf, type Wanted } from "./blob_reader.ts";
import type { BlobWriter, Slice } from "./blob_writer.ts";
import { type Entry, type Index, type Piece, sha256 } from "./format.ts";
import type { Repository } from "./repository.ts";

/** What a save keeps. The session is JSON. */
export interface State<Session> {
  workspace: Workspace;
  session: Session;
}

/** One saved state, without the files' contents. */
export interface Snapshot<Session> extends Index<Session> {
  index: Piece[];
  /** Where each file's content is, as of a version of the file. */
  files: Map<FileNode, { version: number; content: Piece[] }>;
}

/** A page ends at about one entry in 64, chosen by path, so that a change rewrites one page. */
function endsPage(entry: Entry): boolean {
  return parseInt(sha256(entry.path).slice(0, 2), 16) < 4;
}

/** Each file's slices. An unchanged file is not hashed again. */
function sliceFiles(
  fs: Workspace,
  writer: BlobWriter,
  base?: Snapshot<unknown>,
): Map<FileNode, Slice[]> {
  const slices = new Map<FileNode, Slice[]>();
  for (const [, file] of fs.walk()) {
    if (file.kind !== "file") continue;
    const saved = base?.files.get(file);
    let end = 0;
    const sliceOf = ({ size, sha256 }: Piece): Slice => ({
      bytes: file.buffer.subarray(end, end += size),
      sha256,
    });
    const isUnchanged = saved?.version === file.version;
    slices.set(file, isUnchanged ? saved.content.map(sliceOf) : writer.slice(contentOf(file)));
  }
  return slices;
}

/** The stored pieces still in use, less those whose blob is now mostly dead and must be repacked. */
function worthKeeping(base: Snapshot<unknown>, slices: Slice[]): Piece[] {
  const stored = [...base.files.values()].flatMap(({ content }) => content);
  const byHash = new Map(stored.map((piece) => [piece.sha256, piece]));
  const live = new Set(slices.flatMap((slice) => byHash.get(slice.sha256) ?? []));
  return [...Map.groupBy(live, (piece) => piece.blob)]
    .flatMap(([blob, pieces]) => sizeOf(pieces) * 2 >= base.blobs[blob] ? pieces : []);
}

/** Lays a workspace out in `writer`, and reuses what `base` has stored. */
export function takeSnapshot<Session>(
  { workspace: fs, session }: State<Session>,
  writer: BlobWriter,
  base?: Snapshot<Session>,
): Snapshot<Session> {
  const slices = sliceFiles(fs, writer, base);
  if (base) writer.reuse(worthKeeping(base, [...slices.values()].flat()));

  const files: Snapshot<Session>["files"] = new Map();
  const firstPaths = new Map<FileNode, string>();
  const pages: Entry[][] = [[]];
  for (const [path, node] of fs.walk()) {
    const common = { path, mode: node.mode, mtime: node.mtime };
    let entry: Entry;
    if (node.kind === "directory") entry = { ...common, kind: "directory" };
    else if (node.kind === "symlink") entry = { ...common, kind: "symlink", target: node.target };
    else if (firstPaths.has(node)) {
      entry = { ...common, kind: "hardlink", target: firstPaths.get(node)! };
    } else {
      const content = slices.get(node)!.map((slice) => writer.place(slice, { shared: true }));
      files.set(node, { version: node.version, content });
      firstPaths.set(node, path);
      entry = { ...common, kind: "file", content };
    }
    pages.at(-1)!.push(entry);
    if (endsPage(entry)) pages.push([]);
  }

  const sizes = {
    ...base?.blobs,
    ...Object.fromEntries(writer.blobs.map((b) => [b.name, b.size])),
  };
  const used = [...files.values()].flatMap(({ content }) => content.map(({ blob }) => blob));
  const blobs = Object.fromEntries(used.map((blob) => [blob, sizes[blob]]));
  if (base) writer.reuse([...base.index, ...base.pages.flat()]);
  const placeJson = (value: unknown): Piece[] =>
    writer.slice(toBytes(JSON.stringify(value))).map((one) => writer.place(one, { shared: false }));
  const index: Index<Session> = { session, pages: pages.map(placeJson), blobs };
  return { ...index, index: placeJson(index), files };
}

/** Reads the index that a head points to. */
export async function readIndex<Session>(
  repo: Repository,
  index: Piece[],
): Promise<Index<Session>> {
  return (await readJson<Index<Session>>(repo, "the index", [index]))[0];
}

/** Fills an empty workspace from the store. */
export async function restoreSnapshot<Session>(
  repo: Repository,
  index: Piece[],
  fs: Workspace,
): Promise<Snapshot<Session>> {
  const stored = await readIndex<Session>(repo, index);
  const entries = (await readJson<Entry[]>(repo, "the list of files", stored.pages)).flat();
  const wanted = new Map<FileNode, Wanted & { pieces: Piece[] }>();
  for (const entry of entries) {
    if (entry.kind === "directory") fs.mkdir(entry.path, { recursive: true });
    else if (entry.kind === "file") {
      const file = fs.open(entry.path, { create: true });
      fs.truncate(file, sizeOf(entry.content));
      const write: Wanted["write"] = (bytes, position) => fs.write(file, bytes, position);
      wanted.set(file, { label: entry.path, pieces: entry.content, write });
    } else if (entry.kind === "symlink") fs.symlink(entry.target, entry.path);
    else fs.link(entry.target, entry.path);
  }
  await readPieces(repo, [...wanted.values()]);
  for (const { path, mode, mtime } of entries) {
    Object.assign(fs.stat(path, false), { mode, mtime });
    fs.clock.follow(mtime);
  }

  const files: Snapshot<Session>["files"] = new Map();
  for (const [file, { pieces }] of wanted) {
    files.set(file, { version: file.version, content: pieces });
  }
  return { ...stored, index, files };
}
