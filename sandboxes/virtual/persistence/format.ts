// The stored format, which docs/persistence-format.md describes. Every later release must read it.
import { createHash } from "node:crypto";
import { toBytes, toText } from "../../../src/core/bytes.ts";

export const FORMAT = 1;

/** A run of bytes inside a blob. */
export interface Piece {
  blob: string;
  offset: number;
  size: number;
  sha256: string;
}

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

/** A head is the hash of its JSON, a newline, and the JSON. */
export function encodeHead(head: Head): Uint8Array {
  const json = JSON.stringify(head);
  return toBytes(`${sha256(json)}\n${json}`);
}

/** Gives nothing when the hash does not fit. */
export function decodeHead(bytes: Uint8Array): Head | undefined {
  const json = bytes.subarray(65);
  return toText(bytes.subarray(0, 65)) === `${sha256(json)}\n`
    ? JSON.parse(toText(json))
    : undefined;
}
