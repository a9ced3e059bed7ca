// Git holds only a pointer to a file that is kept in Git LFS, and GitHub's raw host serves that.
import { createHash } from "node:crypto";
import { toLatin1 } from "../core/bytes.ts";
import { messageOf } from "../core/errors.ts";
import type { Repository } from "./github.ts";

const MAX_POINTER_BYTES = 1024;
const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:([\da-f]{64})\r?\nsize (\d+)\s*$/;
/** GitHub's limit for any other file. A bundle is held in memory. */
const MAX_FILE_BYTES = 100 * 1024 * 1024;

/** The file that `bytes` point to, or else the bytes themselves. */
export async function followPointer(
  repository: Repository,
  path: string,
  bytes: Uint8Array,
): Promise<Uint8Array> {
  const [, hash, size] = POINTER.exec(toLatin1(bytes.subarray(0, MAX_POINTER_BYTES))) ?? [];
  if (!hash) return bytes;
  try {
    if (Number(size) > MAX_FILE_BYTES) throw new Error(`its ${size} bytes are over 100 MiB`);
    const content = await repository.downloadLarge(path);
    if (createHash("sha256").update(content).digest("hex") === hash) return content;
    throw new Error("what arrived does not have the pointer's SHA-256");
  } catch (cause) {
    if (cause instanceof DOMException) throw cause;
    throw new Error(`${path} is in Git LFS, and was not downloaded: ${messageOf(cause)}`, {
      cause,
    });
  }
}
