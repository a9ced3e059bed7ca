// usage: deno task record [GROUP...]
//
// Records what the real tools print for each group in commands/, twice, in a scratch copy of the
// fixtures. The commands run on this machine with no sandbox, so read new ones first.
//
// A group is NAME.sh, where `### id` starts a case and `### id refused: TEXT` marks a known
// difference; or NAME.ts, whose default export generates `{ id, command }` cases from a seed.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import process from "node:process";
import { toText } from "../../src/core/bytes.ts";
import { realToolsPath } from "./real_tools.ts";

const HERE = import.meta.dirname;

async function casesIn(file: string) {
  if (file.endsWith(".ts")) return (await import(`./commands/${file}`)).default();
  const blocks = fs.readFileSync(join(HERE, "commands", file), "utf8").split(/^### /m).slice(1);
  return blocks.map((block) => {
    const [, id, refused, command] = /^(\S+)(?: refused: ([^\n]+))?\n(.*)$/s.exec(block);
    return { id, command: command.replace(/\n+$/, ""), refused };
  });
}

function runReal(command: string, PATH: string) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "sluice-")));
  try {
    fs.cpSync(join(HERE, "fixtures/files"), join(root, "workspace"), { recursive: true });
    fs.mkdirSync(join(root, "tmp"));
    const mapped = command.replace(/(?<![\w./])(\/workspace\b|\/tmp\/)/g, (path) => root + path);
    const env = [`PATH=${PATH}`, "LC_ALL=C.UTF-8", "TZ=UTC", `HOME=${root}`];
    const { stdout, stderr, status } = spawnSync("env", [
      "-i",
      ...env,
      "bash",
      "--norc",
      "-c",
      mapped,
    ], {
      cwd: join(root, "workspace"),
      stdio: ["ignore", "pipe", "pipe"],
      timeout: 60_000,
    });
    return {
      stdout: toText(stdout).replaceAll(root, ""),
      stderr: toText(stderr),
      exitCode: status,
    };
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}

const PATH = realToolsPath();
const wanted = process.argv.slice(2);
for (const file of fs.readdirSync(join(HERE, "commands"))) {
  const group = parse(file).name;
  if (wanted.length > 0 && !wanted.includes(group)) continue;
  let lines = "";
  for (const { id, command, refused } of await casesIn(file)) {
    const { stdout, stderr, exitCode } = runReal(command, PATH);
    const again = runReal(command, PATH);
    if (exitCode === null || again.stdout !== stdout || again.exitCode !== exitCode) {
      console.log(`${group}/${id}: dropped, because it gives no steady answer`);
      continue;
    }
    if (stderr) console.log(`${group}/${id}: exit ${exitCode}, ${stderr.slice(-160).trim()}`);
    lines += `${JSON.stringify({ id, command, stdout, exitCode, refused })}\n`;
  }
  fs.writeFileSync(join(HERE, "fixtures/recorded", `${group}.jsonl`), lines);
  console.log(`${group}: ${lines.split("\n").length - 1} cases`);
}
