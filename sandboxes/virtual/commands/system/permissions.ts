// `chmod`, `chown` and `chgrp`.
import { CommandError, type Program } from "../../process/process.ts";
import { changeMode, modeText, USER, USER_ID } from "./metadata.ts";
import { tool } from "./tool.ts";

const CHMOD = {
  recursive: "R recursive",
  quiet: "f",
  verbose: "v verbose",
  changes: "c changes",
  like: "reference =",
};

export const chmod: Program = tool(CHMOD, (task) => {
  const { fs, options, process } = task;
  const like = options.get("like");
  const [change, ...names] = like
    ? [fs.stat(task.path(like)).mode.toString(8), ...task.required()]
    : task.required(2);
  const walk = { followDepth: 0, maxDepth: options.has("recursive") ? Infinity : 0 };
  return task.each(names, (name) => {
    for (const { path, node } of task.walk(name, walk)) {
      if (node.kind === "symlink") continue;
      const describe = () =>
        `${node.mode.toString(8).padStart(4, "0")} (${modeText(node).slice(1)})`;
      const before = describe();
      node.mode = changeMode(change, node, process.umask);
      if (!options.has("verbose") && !(options.has("changes") && before !== describe())) continue;
      const outcome = before === describe() ? "retained as" : `changed from ${before} to`;
      task.print(`mode of '${path}' ${outcome} ${describe()}`);
    }
  }, "cannot access");
}, {
  rewrite: (args) => args.flatMap((arg) => /^-[rwxXst]+(,.*)?$/.test(arg) ? ["--", arg] : [arg]),
});

/** The one user owns every file already. */
export const chown: Program = tool({ ignored: "R recursive h f" }, (task) => {
  const [owner, ...names] = task.required(2);
  if (owner.split(":").some((name) => !["", USER, `${USER_ID}`].includes(name))) {
    throw new CommandError(`invalid owner '${owner}'; the only user and group here is '${USER}'`);
  }
  return task.each(names, (name) => task.fs.stat(task.path(name)), "cannot access");
});

export { chown as chgrp };
