// The tools that compute with paths.
import * as paths from "../../../../src/core/paths.ts";
import { CommandError, type Program } from "../../process/process.ts";
import { type Task, tool } from "./tool.ts";

const CANONICAL = {
  existing: "e canonicalize-existing",
  missing: "m canonicalize-missing",
  zero: "z zero",
};

function endOf(task: Task): string {
  return task.options.has("zero") ? "\0" : "\n";
}

function canonical(task: Task, name: string): string {
  const { fs, options } = task;
  if (options.has("existing")) fs.stat(task.path(name));
  if (options.has("lexical")) return paths.resolve(task.path(name));
  return options.has("missing") ? fs.canonicalPath(task.path(name)) : fs.realPath(task.path(name));
}

export const basename: Program = tool(
  { all: "a multiple", suffix: "s suffix =", zero: "z zero" },
  (task) => {
    const names = task.required();
    const takesMany = task.options.has("all") || task.options.has("suffix");
    if (!takesMany && names.length > 2) throw new CommandError(`extra operand '${names[2]}'`);
    const suffix = takesMany ? task.options.get("suffix") : names.splice(1)[0];
    for (const name of names) {
      const base = paths.basename(name) || name.slice(0, 1);
      const isCut = suffix && base !== suffix && base.endsWith(suffix);
      task.print(isCut ? base.slice(0, -suffix.length) : base, endOf(task));
    }
  },
  { ordered: true },
);

export const dirname: Program = tool({ zero: "z zero" }, (task) => {
  for (const name of task.required()) {
    task.print(paths.dirname(name.replace(/\/+$/, "/")).replace(/(?<=.)\/+$/, ""), endOf(task));
  }
});

export const realpath: Program = tool({
  ...CANONICAL,
  lexical: "s strip no-symlinks",
  from: "relative-to =",
  quiet: "q quiet",
  usual: "P physical",
}, (task) => {
  if (task.options.has("quiet")) task.fail = () => void (task.status = 1);
  return task.each(task.required(), (name) => {
    const from = task.options.get("from");
    const path = canonical(task, name);
    task.print(from ? paths.relative(canonical(task, from), path) || "." : path, endOf(task));
  });
});

export const readlink: Program = tool({
  ...CANONICAL,
  follow: "f canonicalize",
  bare: "n no-newline",
}, (task) => {
  const { options } = task;
  const follows = options.has("follow") || options.has("existing") || options.has("missing");
  // It fails without a word.
  task.fail = () => void (task.status = 1);
  return task.each(task.required(), (name) => {
    const path = follows ? canonical(task, name) : task.fs.readLink(task.path(name));
    task.print(path, options.has("bare") ? "" : endOf(task));
  });
});
