import { FsError } from "../../fs/errors.ts";
import type { HostFunction, HostFunctions } from "../instance.ts";

/** The error numbers of Emscripten, which are those of WASI. */
const NUMBERS = {
  EACCES: 2,
  EBADF: 8,
  EBUSY: 10,
  EEXIST: 20,
  EINTR: 27,
  EINVAL: 28,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  ENOTTY: 59,
  EPERM: 63,
  ERANGE: 68,
  ESPIPE: 70,
} as const;

/** Fails a system call. It is no `Error`, because failures are frequent and need no stack. */
export class Errno {
  constructor(readonly code: keyof typeof NUMBERS) {}
}

/**
 * Makes system calls of functions that throw: one that returns nothing gives 0, and a failure gives
 * its number times `sign`. A full workspace has no number. It ends the command, because only our
 * error names the limit, and C programs often ignore a failed `close`.
 */
export function withErrno(sign: 1 | -1, functions: HostFunctions): HostFunctions {
  const guarded = (call: HostFunction): HostFunction => (...args) => {
    try {
      return call(...args) ?? 0;
    } catch (error) {
      const code = error instanceof Errno || error instanceof FsError ? error.code : "";
      if (code in NUMBERS) return sign * NUMBERS[code as Errno["code"]];
      throw error;
    }
  };
  return Object.fromEntries(Object.entries(functions).map(([name, call]) => [name, guarded(call)]));
}
