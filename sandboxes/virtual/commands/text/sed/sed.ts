import { dirname, join } from "../../../../../src/core/paths.ts";
import { pathOf } from "../../../process/files.ts";
import { CommandError, type Program } from "../../../process/process.ts";
import { localeCodec } from "../common/codec.ts";
import type { Job } from "../common/job.ts";
import { textTool } from "../common/tool.ts";
import { Editor, type Script } from "./editor.ts";
import { parseScript } from "./parser.ts";
import { LineSink, LineSource, ScriptFiles } from "./streams.ts";

const OPTIONS = {
  quiet: "n quiet silent",
  expression: "e expression =",
  file: "f file =",
  extended: "E r regexp-extended",
  inPlace: "i in-place ?",
  separate: "s separate",
  zero: "z null-data zero-terminated",
  width: "l line-length =",
  followLinks: "follow-symlinks",
  ignored: "u b unbuffered binary",
};
type SedJob = Job<keyof typeof OPTIONS>;

function loadScript(job: SedJob): Script {
  const { options } = job;
  const pieces = options.list.flatMap(({ name, value }) => {
    if (name === "file") return job.codec.decode(job.read(value)).replace(/\n$/, "");
    return name === "expression" ? job.text(value) : [];
  });
  if (pieces.length === 0) {
    if (options.operands.length === 0) throw job.error("no script; usage: sed SCRIPT [FILE]...");
    pieces.push(job.text(options.operands.shift()!));
  }
  const source = pieces.join("\n");
  const program = parseScript(job, source);
  const isQuiet = options.has("quiet") || /^#n(\n|$)/.test(source);
  return { program, isQuiet, files: new ScriptFiles(job, program) };
}

/** Puts a new file in the place of the old, which other links to it go on naming. */
function replaceFile(job: SedJob, name: string, content: Uint8Array): void {
  const { options, process: { fs } } = job;
  const given = pathOf(job.process, name);
  const path = options.has("followLinks") ? fs.realPath(given) : given;
  const suffix = options.get("inPlace");
  const { mode } = fs.stat(path);
  const node = fs.stat(path, false);
  if (!suffix && node.kind === "file" && node.links === 1) return fs.writeFile(path, content);
  // The content is stored first, so that a full workspace costs nothing.
  const draft = join(dirname(path), `sed${crypto.randomUUID()}`);
  fs.writeFile(draft, content);
  fs.stat(draft).mode = mode;
  try {
    if (suffix?.includes("*")) fs.rename(path, pathOf(job.process, suffix.replaceAll("*", name)));
    else if (suffix) fs.rename(path, path + suffix);
    fs.rename(draft, path);
  } finally {
    if (fs.find(draft)) fs.remove(draft);
  }
}

/** The stream editor, with GNU's commands and addresses. */
export const sed: Program = textTool({
  options: OPTIONS,
  codec: localeCodec,
  unreadable: (name) => `can't read ${name}`,
}, async (job) => {
  const { options } = job;
  const script = loadScript(job);
  const inPlace = options.has("inPlace");
  if (inPlace && options.operands.length === 0) throw new CommandError("no input files", 4);
  const names = options.operands.length > 0 ? options.operands : ["-"];
  const newSink = (): LineSink => new LineSink((text) => job.print(text), job.separator);
  const stdout = newSink();
  let exitCode: number | undefined;
  for (const group of inPlace || options.has("separate") ? names.map((name) => [name]) : [names]) {
    const kind = job.find(group[0])?.kind;
    if (inPlace && kind === "directory") {
      throw new CommandError(`couldn't edit ${group[0]}: not a regular file`, 4);
    }
    const editor = new Editor(
      job,
      script,
      new LineSource(job, group),
      inPlace ? newSink() : stdout,
    );
    script.files.rewind();
    if (inPlace && kind) replaceFile(job, group[0], await job.capture(() => editor.run()));
    else await editor.run();
    if ((exitCode = editor.exitCode) !== undefined) break;
  }
  job.status = job.status ? 2 : exitCode ?? 0;
});
