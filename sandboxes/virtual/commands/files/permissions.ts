// `chmod`, `chown` and `chgrp`.
import { command, CommandError, type Program } from "../../command/mod.ts";
import { changeMode } from "../../lib/modes.ts";
import { modeText, USER, USER_ID } from "./metadata.ts";

const CHMOD = {
  recursive: { short: "R", long: "recursive", help: "all below them too" },
  quiet: { short: "f", help: "ignored" },
  verbose: { short: "v", long: "verbose", help: "name each file" },
  changes: { short: "c", long: "changes", help: "name each file that changes" },
  like: { long: "reference", value: "FILE", help: "use the mode of FILE" },
};

export const chmod: Program = command({
  summary: "Change the modes of files.",
  usage: "[OPTION]... MODE FILE...",
  options: CHMOD,
  rewrite: (args) => args.flatMap((arg) => /^-[rwxXst]+(,.*)?$/.test(arg) ? ["--", arg] : [arg]),
}, (ctx) => {
  const { options, process } = ctx;
  const like = options.get("like");
  const [change, ...names] = like
    ? [ctx.stat(like).mode.toString(8), ...ctx.required()]
    : ctx.required(2);
  const walk = { followDepth: 0, maxDepth: options.has("recursive") ? Infinity : 0 };
  return ctx.each(names, (name) => {
    for (const { path, node } of ctx.walk(name, walk)) {
      if (node.kind === "symlink") continue;
      const describe = () =>
        `${node.mode.toString(8).padStart(4, "0")} (${modeText(node).slice(1)})`;
      const before = describe();
      node.mode = changeMode(change, node, process.umask);
      if (!options.has("verbose") && !(options.has("changes") && before !== describe())) continue;
      const outcome = before === describe() ? "retained as" : `changed from ${before} to`;
      ctx.printLine(`mode of '${path}' ${outcome} ${describe()}`);
    }
  }, "cannot access");
});

export const chown: Program = command({
  summary: "Check that files exist. The one user owns them already.",
  usage: "[OPTION]... OWNER FILE...",
  options: { ignored: { short: ["R", "h", "f"], long: "recursive", help: "ignored" } },
}, (ctx) => {
  const [owner, ...names] = ctx.required(2);
  if (owner.split(":").some((name) => !["", USER, `${USER_ID}`].includes(name))) {
    throw new CommandError(`invalid owner '${owner}'; the only user and group here is '${USER}'`);
  }
  return ctx.each(names, (name) => ctx.stat(name), "cannot access");
});
