import { toText } from "../../../src/core/bytes.ts";
import { mapPooled } from "../../../src/core/pool.ts";
import { type Piece, sha256 } from "./format.ts";
import type { Repository } from "./repository.ts";

/** Something stored as pieces. */
export interface Wanted {
  /** What to call it when it is damaged. */
  label: string;
  pieces: readonly Piece[];
  /** Takes each checked piece, in any order. */
  write(bytes: Uint8Array, position: number): void;
}

export function sizeOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, piece) => sum + piece.size, 0);
}

/** Fetches each blob once, and holds only a few at a time. */
export async function readPieces(repo: Repository, wanted: readonly Wanted[]): Promise<void> {
  const uses = wanted.flatMap((owner) => {
    let end = 0;
    return owner.pieces.map((piece) => ({
      owner,
      piece,
      position: (end += piece.size) - piece.size,
    }));
  });
  await mapPooled(Map.groupBy(uses, ({ piece }) => piece.blob), async ([blob, users]) => {
    const key = repo.keyOf(blob);
    const stored = await repo.store.get(key);
    for (const { owner, piece, position } of users) {
      if (!stored) throw repo.damaged(`${owner.label} needs ${key}, which is missing`);
      const bytes = stored.value.subarray(piece.offset, piece.offset + piece.size);
      if (sha256(bytes) !== piece.sha256) {
        throw repo.damaged(`${owner.label} does not match its checksum in ${key}`);
      }
      owner.write(bytes, position);
    }
  });
}

/** Reads JSON documents. */
export async function readJson<T>(repo: Repository, label: string, all: Piece[][]): Promise<T[]> {
  const buffers = all.map((pieces) => new Uint8Array(sizeOf(pieces)));
  await readPieces(
    repo,
    all.map((pieces, i) => ({ label, pieces, write: (bytes, at) => buffers[i].set(bytes, at) })),
  );
  return buffers.map((bytes) => JSON.parse(toText(bytes)));
}
