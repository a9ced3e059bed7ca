import { CommandError, type Process, type Program } from "../../process/process.ts";

/** What a model is told when it reaches for a package that is not there. */
export function describePackages({ engines }: Process): string {
  const names = engines.wheels.map(({ name }) => name);
  const others = ["pandas", "openpyxl", "pyarrow"].filter((name) => !names.includes(name));
  const here = names.length > 0 ? `and ${names.join(", ")} are` : "is";
  return `Only Python's standard library ${here} here, and no package can be installed. ` +
    "Use csv, json, sqlite3, statistics, html.parser or xml.etree instead. " +
    `In place of ${others.join(", ")} or duckdb, the shell has \`sql\` and \`table\`, which read ` +
    "and write xlsx, Parquet, CSV and JSON: sql \"select * from 'a.xlsx#Sheet'\" -o b.xlsx";
}

/** `pip`, which exists to say why it cannot help. */
export const pip: Program = (process) => {
  throw new CommandError(describePackages(process));
};
