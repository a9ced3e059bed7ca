// The names are those of `@std/yaml`. The package `yaml` would not do: on Node and Deno it is
// CommonJS, which an ES bundle cannot load, and it reads environment variables.
import * as yaml from "js-yaml";

/** Nested aliases multiply, so a few lines could stand for gigabytes. */
const MAX_ALIASES = 24;

/** Parses one document. With the `failsafe` schema every scalar stays the text that was typed. */
export function parse(text: string, options: { schema?: "failsafe" | "core" } = {}): unknown {
  const anyTag = yaml.defineScalarTag("", {
    matchByTagPrefix: true,
    resolve: (source) => source,
    identify: () => false,
  });
  // The older mapping takes a key of any kind, as in a template's `{{name}}`.
  const schema = options.schema === "failsafe"
    ? yaml.FAILSAFE_SCHEMA.withTags(anyTag, yaml.legacyMapTag)
    : yaml.CORE_SCHEMA;
  const documents = yaml.loadAll(text, { schema, maxAliases: MAX_ALIASES });
  if (documents.length > 1) throw new SyntaxError("There is more than one YAML document");
  return documents[0];
}

/** Writes YAML in which each line of a string is a line of the file, so that grep finds it. */
export function stringify(value: unknown): string {
  // This rule would put any text with a tab on one line.
  const { doubleQuoteForInvisibles: _, ...rules } = yaml.DEFAULT_SCALAR_STYLE_RULES;
  return yaml.dump(value, { lineWidth: -1, noRefs: true, scalarStyleRules: Object.values(rules) });
}
