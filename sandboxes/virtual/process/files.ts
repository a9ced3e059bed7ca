import type { Process } from "./process.ts";

/** Makes a path absolute. `..` is left to the filesystem, which knows the links. */
export function pathOf(process: Pick<Process, "cwd">, path: string): string {
  return path === "" || path.startsWith("/") ? path : `${process.cwd}/${path}`;
}

/**
 * The bytes of a file operand, where `-` and `/dev/stdin` are standard input. Do not change them.
 * @throws {FsError} When the file cannot be read.
 */
export function readOperand(process: Process, name: string): Uint8Array {
  if (name === "-" || name === "/dev/stdin" || name === "/dev/fd/0") return process.stdin.read();
  return name === "/dev/null" ? new Uint8Array() : process.fs.readFile(pathOf(process, name));
}
