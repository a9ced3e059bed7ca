// Turns a workspace into stored pieces, and back.
import { toBytes } from "../../../src/core/bytes.ts";
import { contentOf, type FileNode } from "../fs/nodes.ts";
import { Pages, pieceOf } from "../fs/pages.ts";
import { readRange } from "../fs/reader.ts";
import type { Workspace } from "../fs/workspace.ts";
import { readIndex, readJson, readPieces, sizeOf } from "./blob_reader.ts";
import { type BlobWriter, type Slice, sliceOf } from "./blob_writer.ts";
import { type Entry, type Index, type Piece, sha256 } from "./format.ts";
import type { Vault } from "./vault.ts";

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

/** Reading this little costs about as much as taking a lease on it. */
const TINY = { bytes: 256 << 10, blobs: 4 };

/** A page ends at about one entry in 64, chosen by path, so that a change rewrites one page. */
function endsPage(entry: Entry): boolean {
  return parseInt(sha256(entry.path).slice(0, 2), 16) < 4;
}

/** Each file's slices. What is unchanged is neither read nor hashed again. */
async function sliceFiles(
  fs: Workspace,
  vault: Vault,
  base?: Snapshot<unknown>,
): Promise<Map<FileNode, Slice[]>> {
  const slices = new Map<FileNode, Slice[]>();
  const zeros = new Map<number, string>();
  async function hashPages(file: FileNode): Promise<Pick<Piece, "size" | "sha256">[]> {
    const pages = file.pages ?? Pages.of(vault, contentOf(file));
    const hashed = [];
    for (const page of pages.list) {
      const { size } = page;
      const isHole = !page.bytes && !page.piece;
      const known = isHole ? zeros.get(size) : pieceOf(page)?.sha256;
      hashed.push({ size, sha256: known ?? sha256(await pages.readPage(page)) });
      if (isHole) zeros.set(size, hashed.at(-1)!.sha256);
    }
    return hashed;
  }
  for (const [, file] of fs.walk()) {
    if (file.kind !== "file") continue;
    const saved = base?.files.get(file);
    const parts = saved?.version === file.version ? saved.content : await hashPages(file);
    let end = 0;
    const sliceOf = ({ size, sha256 }: typeof parts[number]): Slice => {
      const start = (end += size) - size;
      return { size, sha256, read: () => readRange(file, start, size) };
    };
    slices.set(file, parts.map(sliceOf));
  }
  return slices;
}

/** The stored pieces still in use, less those whose blob is now mostly dead and must be repacked. */
function worthKeeping(stored: Piece[], sizes: Record<string, number>, slices: Slice[]): Piece[] {
  const byHash = new Map(stored.map((piece) => [piece.sha256, piece]));
  const live = new Set(slices.flatMap((slice) => byHash.get(slice.sha256) ?? []));
  return [...Map.groupBy(live, (piece) => piece.blob)]
    .flatMap(([blob, pieces]) => sizeOf(pieces) * 2 >= sizes[blob] ? pieces : []);
}

export function piecesIn({ files }: Pick<Snapshot<unknown>, "files">): Piece[] {
  return [...files.values()].flatMap(({ content }) => content);
}

/** Gives a workspace to `writer`, and reuses what `base` and the vault have stored. */
export async function takeSnapshot<Session>(
  { workspace: fs, session }: State<Session>,
  { vault, writer, base }: { vault: Vault; writer: BlobWriter; base?: Snapshot<Session> },
): Promise<Snapshot<Session>> {
  const slices = await sliceFiles(fs, vault, base);
  const stored = [...vault.holdings.pieces.values(), ...base ? piecesIn(base) : []];
  const sizes = { ...vault.holdings.blobs, ...base?.blobs };
  writer.reuse(worthKeeping(stored, sizes, [...slices.values()].flat()));
  async function placeAll(slices: Slice[], mayShare: boolean): Promise<Piece[]> {
    const pieces = [];
    for (const slice of slices) pieces.push(await writer.place(slice, mayShare));
    return pieces;
  }

  const files: Snapshot<Session>["files"] = new Map();
  const firstPaths = new Map<FileNode, string>();
  const entries: Entry[][] = [[]];
  for (const [path, node] of fs.walk()) {
    const common = { path, mode: node.mode, mtime: node.mtime };
    let entry: Entry;
    if (node.kind === "directory") entry = { ...common, kind: "directory" };
    else if (node.kind === "symlink") entry = { ...common, kind: "symlink", target: node.target };
    else if (firstPaths.has(node)) {
      entry = { ...common, kind: "hardlink", target: firstPaths.get(node)! };
    } else {
      const content = await placeAll(slices.get(node)!, true);
      files.set(node, { version: node.version, content });
      firstPaths.set(node, path);
      entry = { ...common, kind: "file", content };
    }
    entries.at(-1)!.push(entry);
    if (endsPage(entry)) entries.push([]);
  }

  const blobs = Object.fromEntries(
    piecesIn({ files }).map(({ blob }) => [blob, sizes[blob] ?? writer.sizes[blob]]),
  );
  if (base) writer.reuse([...base.index, ...base.pages.flat()]);
  function placeJson(value: unknown): Promise<Piece[]> {
    const { list } = Pages.of(vault, toBytes(JSON.stringify(value)));
    return placeAll(list.map(({ bytes }) => sliceOf(bytes!)), false);
  }
  const pages = [];
  for (const page of entries) pages.push(await placeJson(page));
  const index: Index<Session> = { session, pages, blobs };
  return { ...index, index: await placeJson(index), files };
}

/**
 * Fills an empty workspace from the store's index. Unless the files are tiny, their content stays
 * there, and the caller must lease it.
 */
export async function restoreSnapshot<Session>(
  vault: Vault,
  index: Piece[],
  fs: Workspace,
): Promise<Snapshot<Session> & { needsLease: boolean }> {
  const stored = await readIndex<Session>(vault.repo, index);
  const entries = (await readJson<Entry[]>(vault.repo, "the list of files", stored.pages)).flat();
  const wanted = entries.filter((entry) => entry.kind === "file");
  const needsLease = Object.keys(stored.blobs).length > TINY.blobs ||
    sizeOf(wanted.flatMap(({ content }) => content)) > TINY.bytes;
  const contents = needsLease ? [] : await readPieces(
    vault.repo,
    wanted.map(({ path, content }) => ({ label: path, pieces: content })),
  );

  const files: Snapshot<Session>["files"] = new Map();
  for (const entry of entries) {
    const { path } = entry;
    if (entry.kind === "directory") fs.mkdir(path, { recursive: true });
    else if (entry.kind === "file") {
      if (needsLease) fs.writePages(path, Pages.stored(vault, path, entry.content));
      else fs.writeFile(path, contents[files.size]);
      const file = fs.open(path);
      files.set(file, { version: file.version, content: entry.content });
    } else if (entry.kind === "symlink") fs.symlink(entry.target, path);
    else fs.link(entry.target, path);
  }
  for (const { path, mode, mtime } of entries) {
    Object.assign(fs.stat(path, false), { mode, mtime });
    fs.clock.follow(mtime);
  }
  return { ...stored, index, files, needsLease };
}
