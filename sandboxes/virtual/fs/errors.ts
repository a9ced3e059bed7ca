const REASONS = {
  EACCES: "Permission denied",
  EBUSY: "Device or resource busy",
  EEXIST: "File exists",
  EFBIG: "File too large",
  EINVAL: "Invalid argument",
  EIO: "Input/output error",
  EISDIR: "Is a directory",
  ELOOP: "Too many levels of symbolic links",
  ENAMETOOLONG: "File name too long",
  ENOENT: "No such file or directory",
  ENOSPC: "No space left on device",
  ENOTDIR: "Not a directory",
  ENOTEMPTY: "Directory not empty",
  EPERM: "Operation not permitted",
} as const;

/** The POSIX errors that the workspace raises. */
export type FsCode = keyof typeof REASONS;

/** A failed file operation. The message has Node's form, which just-bash's commands match on. */
export class FsError extends Error {
  override readonly name = "FsError";
  /** The C library's words for the code, or the limit that was passed. */
  readonly reason: string;
  /** Whether the sandbox is the cause, by a limit or a failure to load, and not the script. */
  readonly isLimit: boolean;

  constructor(readonly code: FsCode, readonly path: string, limit?: string) {
    const reason = limit ?? REASONS[code];
    super(`${code}: ${reason[0].toLowerCase()}${reason.slice(1)}${path && `, '${path}'`}`);
    this.reason = reason;
    this.isLimit = limit !== undefined;
  }
}
