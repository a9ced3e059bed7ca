// What the benchmarks share: choosing jobs from the command line, and printing Markdown tables.
import process from "node:process";

const parts = process.argv.slice(2).filter((arg) => !arg.startsWith("--"));

/** Whether the command line names a part of `name`, or names nothing. */
export function isWanted(name: string): boolean {
  return parts.length === 0 || parts.some((part) => name.includes(part));
}

export function row(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function table(...headings: string[]): void {
  console.log();
  row(...headings);
  row(...headings.map(() => "---"));
}
