// The stored format, which docs/persistence.md describes. Every later release must read it.
import { createHash } from "node:crypto";
import { concat, toBytes, toText } from "../../../src/core/bytes.ts";
import type { Piece } from "../fs/backing.ts";

export const FORMAT = 1;

export type { Piece };

/** The one value that a save replaces. */
export interface Head {
  format: number;
  id: string;
  /** Random, and new with every write of the head. */
  save: string;
  /** Milliseconds since the epoch. */
  expiresAt?: number;
  /** The {@linkcode Index}. Absent while the first save is under way. */
  index?: Piece[];
}

/** Everything but the files' contents, with the list of files in pages. */
export interface Index<Session> {
  session: Session;
  /** Each page is a JSON array of {@linkcode Entry}. */
  pages: Piece[][];
  /** The size of each blob that holds file content. */
  blobs: Record<string, number>;
}

/** One name in the workspace. Parents come first. */
export type Entry =
  & { path: string; mode: number; mtime: number }
  & (
    | { kind: "directory" }
    | { kind: "file"; content: Piece[] }
    | { kind: "symlink" | "hardlink"; target: string }
  );

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

export function randomName(): string {
  return crypto.randomUUID().replaceAll("-", "").slice(-15);
}

/** What {@linkcode encodeChecked} adds. */
export const HASH_BYTES = 65;

/** The hash of the content, a newline, and the content. */
export function encodeChecked(content: Uint8Array): Uint8Array {
  return concat([toBytes(`${sha256(content)}\n`), content]);
}

/** Gives nothing when the hash does not fit. */
export function decodeChecked(bytes: Uint8Array): Uint8Array | undefined {
  const content = bytes.subarray(HASH_BYTES);
  return toText(bytes.subarray(0, HASH_BYTES)) === `${sha256(content)}\n` ? content : undefined;
}

export function encodeHead(head: Head): Uint8Array {
  return encodeChecked(toBytes(JSON.stringify(head)));
}

/** Gives nothing when the hash does not fit. */
export function decodeHead(bytes: Uint8Array): Head | undefined {
  const json = decodeChecked(bytes);
  return json && JSON.parse(toText(json));
}
