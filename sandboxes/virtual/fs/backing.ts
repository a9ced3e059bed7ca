/** A run of bytes inside a blob of the store. */
export interface Piece {
  blob: string;
  offset: number;
  size: number;
  sha256: string;
}

/** The store behind a workspace, as its files see it. Nobody may change the bytes that cross. */
export interface Backing {
  /** The most that one piece can hold. */
  readonly maxPieceBytes: number;
  /** Whether content may leave memory before it is saved. */
  readonly spills: boolean;
  /** A piece that is in the cache. */
  peek(piece: Piece): Uint8Array | undefined;
  /** `label` names the file if the piece is damaged. */
  fetch(piece: Piece, label: string): Promise<Uint8Array>;
  /** Says that a piece will soon be wanted. */
  prefetch(piece: Piece): void;
  /** Stores contents, and calls `keep` with their pieces before a save can look for unused ones. */
  spill(contents: Uint8Array[], keep: (pieces: Piece[]) => void): Promise<void>;
  /** Waits for the requests that are under way, so that none outlives the call that made it. */
  settle(): Promise<void>;
}

/** Content could not be moved to or from the store. It ends the call, as a limit does. */
export class StoreError extends Error {
  override readonly name = "StoreError";
}

/** For code that cannot wait, and needs content that is only in the store. */
export function notInMemory(name = "the file"): StoreError {
  return new StoreError(
    `${name} is in the store, and this needs all of it in memory. It is loaded if the command ` +
      "names it and it fits in limits.maxTotalBytes. Read a larger one with a command that " +
      "streams, such as awk, sql, or a SELECT in sqlite3",
  );
}
