import { Pattern } from "../../../../src/core/glob/pattern.ts";
import { pathOf } from "../../process/files.ts";
import { compareCodePoints } from "../../process/text.ts";
import { ENTRY_BYTES } from "../state/arrays.ts";
import type { Shell } from "../state/shell.ts";
import { textOf } from "../state/values.ts";
import { checkSize } from "../state/variables.ts";
import { ShellPattern } from "./pattern.ts";

/** The paths that match a pattern, sorted. Undefined when it has no wildcard after all. */
export function glob(shell: Shell, source: string): string[] | undefined {
  const { options, budget, system: { fs, limits } } = shell;
  const extended = options.has("extglob");
  const isAnyDepth = (segment: string): boolean => segment === "**" && options.has("globstar");
  // `**/**` would reach each file in several ways.
  const segments = source.split("/")
    .filter((segment, i, all) => !(isAnyDepth(segment) && all[i - 1] === segment));
  const literals = segments.map((segment) => new Pattern(segment, budget, { extended }).literal);
  if (!literals.includes(undefined)) return undefined;

  const ignored = (textOf(shell, "GLOBIGNORE") ?? "").split(":").filter(Boolean)
    .map((text) => text.split("/").map((part) => new ShellPattern(shell, part, { extended })));
  const isIgnored = (path: string): boolean =>
    ignored.some((patterns) => {
      const names = path.split("/");
      return names.length === patterns.length &&
        names.every((name, i) => patterns[i].matches(name));
    });
  const nodeAt = (path: string, follow: boolean) => fs.find(pathOf(shell, path || "."), follow);
  const namesIn = (directory: string, hidden: boolean): string[] => {
    const node = nodeAt(directory, true);
    const names = node?.kind === "directory" ? [...node.entries.keys()] : [];
    budget.spend(300 + names.length * 30);
    return hidden || ignored.length > 0 || options.has("dotglob")
      ? names
      : names.filter((name) => name[0] !== ".");
  };

  // Each is empty or ends in a slash, until the last segment is added.
  let paths = [""];
  segments.forEach((segment, index) => {
    const end = index === segments.length - 1 ? "" : "/";
    const pattern = new ShellPattern(shell, segment, {
      extended,
      foldCase: options.has("nocaseglob"),
    });
    const found: string[] = [];
    let bytes = 0;
    const add = (path: string): void => {
      checkSize(bytes += path.length + ENTRY_BYTES, limits);
      found.push(path);
    };
    const addTree = (directory: string): void => {
      for (const name of namesIn(directory, false)) {
        const isDirectory = nodeAt(directory + name, false)?.kind === "directory";
        if (isDirectory || !end) add(directory + name + end);
        if (isDirectory) addTree(`${directory}${name}/`);
      }
    };
    for (const directory of paths) {
      if (literals[index] !== undefined) {
        add(directory + literals[index] + end);
      } else if (isAnyDepth(segment)) {
        add(directory);
        addTree(directory);
      } else {
        for (const name of namesIn(directory, /^(\\?\.|[?*+@]\(\.)/.test(segment))) {
          if (pattern.matches(name)) add(directory + name + end);
        }
      }
    }
    paths = found;
  });
  return paths.filter((path) => path !== "" && nodeAt(path, false) && !isIgnored(path)).sort(
    compareCodePoints,
  );
}
