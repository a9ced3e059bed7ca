// usage: deno run -A bench/documents.ts [--pdf=FILE] [time] [workerd]
//
// The PDF commands beside poppler's in CPU time, on 200 pages, and their memory in workerd. It needs
// poppler and a Python with reportlab: those in the folder $PEERS, or else those on the PATH.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createVirtualSandbox } from "../sandboxes/virtual/mod.ts";
import { toBase64 } from "../src/core/bytes.ts";
import { ROOT } from "../tests/support/binaries.ts";
import { bundle, withWorker } from "../tests/support/prepared_worker.ts";
import { isWanted, row, table } from "./report.ts";

const ROUNDS = 5;
const LAYOUT = "pdftotext -layout -l 200 t.pdf";
const MARKDOWN = "to-markdown -l 200 t.pdf -o t.md";
const COMMANDS = [LAYOUT, "pdftotext -l 200 t.pdf", MARKDOWN, "pdftoppm -png -l 10 t.pdf p"];

const folder = mkdtempSync(join(tmpdir(), "sluice-documents-"));
const peerPath = (name: string) => join(process.env.PEERS ?? "", name);
const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function python(...args: string[]): string {
  const script = join(ROOT, "bench/documents/peers.py");
  return String(execFileSync(peerPath("python3"), [script, ...args], { cwd: folder }));
}

function poppler(command: string): number {
  const [name, ...args] = (command === MARKDOWN ? LAYOUT : command).split(" ");
  return Number(python(peerPath(name), ...args));
}

async function ours(command: string, pdf: Uint8Array): Promise<number> {
  const sandbox = createVirtualSandbox({ files: { "t.pdf": pdf } });
  const before = process.cpuUsage();
  const { exitCode, stderr } = await sandbox.exec(command);
  const { user, system } = process.cpuUsage(before);
  if (exitCode !== 0) throw new Error(stderr);
  return (user + system) / 1e6;
}

async function times(pdf: Uint8Array): Promise<void> {
  const report = (name: string, own: number, theirs: number) =>
    row(name, `${own.toFixed(2)} s`, `${theirs.toFixed(2)} s`, `${(own / theirs).toFixed(1)}×`);
  table("Command", "CPU", "poppler", "Ratio");
  report(`${LAYOUT}, the first in a process`, await ours(LAYOUT, pdf), poppler(LAYOUT));
  for (const command of COMMANDS) {
    const [own, theirs]: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      own.push(await ours(command, pdf));
      theirs.push(poppler(command));
    }
    report(command, median(own), median(theirs));
  }
}

async function workerMemory(pdf: Uint8Array): Promise<void> {
  const files = await bundle("bench/documents/worker.ts", { directory: folder, engines: ["pdf"] });
  table("In workerd", "Peak memory");
  for (const command of COMMANDS) {
    const peak = await withWorker(
      files,
      ({ send }) => send<number>({ command, pdf: toBase64(pdf) }),
    );
    row(command, `${(peak / 1e6).toFixed(0)} MB`);
  }
}

console.log(`Deno ${Deno.version.deno}, ${cpus().length} × ${cpus()[0].model}`);
try {
  const given = process.argv.find((arg) => arg.startsWith("--pdf="))?.slice("--pdf=".length);
  if (given) copyFileSync(given, join(folder, "t.pdf"));
  else python("make", "t.pdf");
  const pdf = new Uint8Array(readFileSync(join(folder, "t.pdf")));
  if (isWanted("time")) await times(pdf);
  if (isWanted("workerd")) await workerMemory(pdf);
} finally {
  rmSync(folder, { recursive: true });
}
