// `node --test`: finds the test files, and runs each in an engine of its own.
import { pathOf } from "../../process/files.ts";
import { CommandError, type Process, unsupported } from "../../process/process.ts";

const SCRIPT = /\.[cm]?[jt]s$/;
const TEST_PATH = /(^|\/)test(\/|-[^/]+$|\.\w+$)|[._-]test\.\w+$/;
const STEPS_PER_FILE = 600;

function* scriptsBelow(process: Process, folder: string): Generator<string> {
  const node = process.fs.stat(pathOf(process, folder || "."));
  if (node.kind !== "directory") return;
  for (const name of [...node.entries.keys()].sort()) {
    process.budget.spend(STEPS_PER_FILE);
    if (name === "node_modules" || name.startsWith(".")) continue;
    const path = folder ? `${folder.replace(/\/$/, "")}/${name}` : name;
    if (node.entries.get(name)?.kind === "directory") yield* scriptsBelow(process, path);
    else if (SCRIPT.test(name)) yield path;
  }
}

/** The file itself, or the test files in a folder. The empty name is the current folder. */
function testFilesOf(process: Process, name: string): string[] {
  const node = process.fs.find(pathOf(process, name || "."));
  if (node?.kind === "directory") {
    return [...scriptsBelow(process, name)].filter((path) => TEST_PATH.test(path));
  }
  if (node) return [name];
  if (name.includes("*")) throw unsupported("a pattern after --test", "name a folder or files");
  throw new CommandError(`Could not find '${name}'`);
}

/** Each file prints its own counts, so after several a last line speaks for all. */
export async function runTests(
  process: Process,
  operands: string[],
  preload: string[] = [],
): Promise<number> {
  const files = (operands.length > 0 ? operands : [""]).flatMap((name) =>
    testFilesOf(process, name)
  );
  const options = preload.map((name) => `--require=${name}`);
  const failed: string[] = [];
  for (const file of files) {
    if (files.length > 1) process.stdout.write(`# ${file}\n`);
    if (await process.run(["node", ...options, "--", file]) !== 0) failed.push(file);
  }
  if (files.length !== 1) {
    process.stdout.write(
      `ℹ files ${files.length}, failed ${[failed.length, ...failed].join(" ")}\n`,
    );
  }
  return failed.length > 0 ? 1 : 0;
}
