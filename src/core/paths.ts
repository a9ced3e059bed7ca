// Sandbox paths are POSIX on every host. The names are those of `@std/path/posix`.
import { posix } from "node:path";

export const basename: (path: string, suffix?: string) => string = posix.basename;
export const dirname: (path: string) => string = posix.dirname;
export const extname: (path: string) => string = posix.extname;
export const isAbsolute: (path: string) => boolean = posix.isAbsolute;
export const join: (...parts: string[]) => string = posix.join;
export const normalize: (path: string) => string = posix.normalize;

/** Resolves paths from `/`, never from the host's directory. */
export function resolve(...parts: string[]): string {
  return posix.resolve("/", ...parts);
}

/** The path that leads from one absolute path to another. */
export function relative(from: string, to: string): string {
  return posix.relative(resolve(from), resolve(to));
}

const MAX_LINKS = 40;

/**
 * Resolves the links in an absolute path, also one whose target does not exist yet.
 * `readLink` gives the empty string for what is no link.
 */
export async function followLinks(
  path: string,
  readLink: (path: string) => Promise<string>,
): Promise<string> {
  const names = path.split("/");
  let real = "/";
  let links = 0;
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    const next = join(real, name);
    const target = await readLink(next);
    if (target === "") {
      real = next;
      continue;
    }
    if (++links > MAX_LINKS) throw new Error(`ELOOP: too many links: ${path}`);
    if (isAbsolute(target)) real = "/";
    names.unshift(...target.split("/"));
  }
  return real;
}

/** Whether `path` is `directory` or lies below it. Both are absolute and normalised. */
export function isInside(path: string, directory: string): boolean {
  return path === directory || path.startsWith(directory === "/" ? "/" : `${directory}/`);
}
