// The workspace as one file system, whose size is what the limits allow.
import { command, type Context, parseChoice, type Program } from "../../command/mod.ts";
import { humanSize, inBlocks } from "./metadata.ts";

const OPTIONS = {
  human: { short: "h", long: "human-readable", help: "sizes such as 1.2K" },
  kibibytes: { short: "k", help: "in KiB" },
  mebibytes: { short: "m", help: "in MiB" },
  block: { short: "B", long: "block-size", value: "SIZE", help: "in this unit" },
  posix: { short: "P", long: "portability", help: "with the headings of POSIX" },
  type: { short: "T", long: "print-type", help: "with the type" },
  output: { long: "output", value: "FIELDS", help: "such as size,used,avail,pcent" },
  ignored: { short: ["a", "l"], long: ["all", "local"], help: "ignored" },
};

interface Column {
  heading: string;
  value: string;
  width: number;
  isText?: boolean;
}

function columnsOf({ options, fs, process: { limits } }: Context<typeof OPTIONS>) {
  const unit = options.lastOf("human", "kibibytes", "mebibytes", "block");
  const block = unit === "block" ? options.get("block")! : unit === "mebibytes" ? "1M" : "1K";
  const isHuman = unit === "human";
  const isPosix = options.has("posix") && !isHuman;
  const show = isHuman ? humanSize : inBlocks(block);
  const used = fs.usedBytes;
  const free = Math.max(0, Math.min(limits.maxWorkspaceBytes - used, fs.ledger.room));
  const blocks = isPosix && block === "1K" ? "1024" : block.replace(/^(?=\D)/, "1");
  return {
    source: { heading: "Filesystem", value: "workspace", width: 14, isText: true },
    fstype: { heading: "Type", value: "tmpfs", width: 4, isText: true },
    size: { heading: isHuman ? "Size" : `${blocks}-blocks`, value: show(used + free), width: 5 },
    used: { heading: "Used", value: show(used), width: 5 },
    avail: {
      heading: isHuman || options.has("output") ? "Avail" : "Available",
      value: show(free),
      width: 5,
    },
    pcent: {
      heading: isPosix ? "Capacity" : "Use%",
      value: `${Math.ceil(100 * used / (used + free)) || 0}%`,
      width: 4,
    },
    target: { heading: "Mounted on", value: "/", width: 0, isText: true },
  } satisfies Record<string, Column>;
}

export const df: Program = command({
  summary: "Show how much room is left for files.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
}, async (ctx) => {
  const { options, operands } = ctx;
  const all = columnsOf(ctx);
  const names = Object.keys(all) as (keyof typeof all)[];
  const columns: Column[] = (options.get("output")?.split(",")
    .map((name) => parseChoice(name, "field", names)) ??
    names.filter((name) => name !== "fstype" || options.has("type"))).map((name) => all[name]);
  const print = (part: "heading" | "value"): void =>
    ctx.printLine(
      columns.map((column) => {
        const width = Math.max(column.width, column.heading.length, column.value.length);
        return column.isText ? column[part].padEnd(width) : column[part].padStart(width);
      }).join(" ").trimEnd(),
    );
  let rows = 0;
  await ctx.each(operands.length > 0 ? operands : ["/"], (name) => {
    ctx.stat(name);
    if (rows++ === 0) print("heading");
    print("value");
  });
});
