import { toText } from "../../../src/core/bytes.ts";
import { mapPooled } from "../../../src/core/pool.ts";
import { type Index, type Piece, sha256 } from "./format.ts";
import type { Repository } from "./repository.ts";

/** Something stored as pieces. */
interface Wanted {
  /** What to call it when it is damaged. */
  label: string;
  pieces: readonly Piece[];
}

export function sizeOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, piece) => sum + piece.size, 0);
}

/** @throws {WorkspaceDamagedError} When the blob is missing, or the piece is not in it. */
export function cutPiece(
  repo: Repository,
  label: string,
  piece: Piece,
  blob: Uint8Array | undefined,
  isChecked = false,
): Uint8Array {
  const key = repo.keyOf(piece.blob);
  if (!blob) throw repo.damaged(`${label} needs ${key}, which is missing`);
  const bytes = blob.subarray(piece.offset, piece.offset + piece.size);
  if (isChecked || sha256(bytes) === piece.sha256) return bytes;
  throw repo.damaged(`${label} does not match its checksum in ${key}`);
}

/** Reads things whole. It fetches each blob once, and holds only a few at a time. */
export async function readPieces(repo: Repository, all: readonly Wanted[]): Promise<Uint8Array[]> {
  const buffers = all.map(({ pieces }) => new Uint8Array(sizeOf(pieces)));
  const uses = all.flatMap(({ label, pieces }, i) => {
    let end = 0;
    return pieces.map((piece) => ({
      label,
      piece,
      target: buffers[i].subarray(end, end += piece.size),
    }));
  });
  await mapPooled(Map.groupBy(uses, ({ piece }) => piece.blob), async ([blob, users]) => {
    const stored = await repo.store.get(repo.keyOf(blob));
    for (const { label, piece, target } of users) {
      target.set(cutPiece(repo, label, piece, stored?.value));
    }
  });
  return buffers;
}

/** Reads JSON documents. */
export async function readJson<T>(repo: Repository, label: string, all: Piece[][]): Promise<T[]> {
  const buffers = await readPieces(repo, all.map((pieces) => ({ label, pieces })));
  return buffers.map((bytes) => JSON.parse(toText(bytes)));
}

/** Reads the index that a head points to. */
export async function readIndex<Session>(
  repo: Repository,
  index: Piece[],
): Promise<Index<Session>> {
  return (await readJson<Index<Session>>(repo, "the index", [index]))[0];
}
