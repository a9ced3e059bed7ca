// The names are those of `@std/yaml`.
import { parse as parseYaml, stringify as stringifyYaml } from "yaml";

/** Parses one document. With the `failsafe` schema every scalar stays the text that was typed. */
export function parse(text: string, options: { schema?: "failsafe" | "core" } = {}): unknown {
  return parseYaml(text, { ...options, logLevel: "error" });
}

/** Writes YAML in which each line of a string is a line of the file, so that grep finds it. */
export function stringify(value: unknown): string {
  return stringifyYaml(value, {
    lineWidth: 0,
    blockQuote: "literal",
    aliasDuplicateObjects: false,
  });
}
