import { BYTES, command, type Program, unsupported } from "../../command/mod.ts";

const OPTIONS = {
  quiet: { short: "q", long: "quiet", help: "name no files" },
  force: { short: "f", long: "force", help: "convert binary files too" },
  keepBom: { short: "b", long: "keep-bom", help: "keep a byte order mark" },
  removeBom: { short: "r", long: "remove-bom", help: "remove a byte order mark" },
  addBom: { short: "m", long: "add-bom", help: "add a byte order mark" },
  keepDate: { short: "k", long: "keepdate", help: "keep the file's time" },
  newFile: { short: "n", long: "newfile", help: "the operands are pairs of input and output" },
  inPlace: { short: "o", long: "oldfile", help: "convert in place, as by default" },
  toStdout: { short: "O", long: "to-stdout", help: "print the result" },
};

const BOM = "\xef\xbb\xbf";

class BinaryFile {}

function converter(format: "Unix" | "DOS"): Program {
  return command({
    summary: `Give lines the ends of ${format}, in place or as a filter.`,
    usage: "[OPTION]... [FILE]...",
    options: OPTIONS,
    codec: BYTES,
  }, async (ctx) => {
    const { options } = ctx;
    const bomRule = ctx.options.lastOf("keepBom", "removeBom", "addBom") ??
      (format === "Unix" ? "removeBom" : "keepBom");
    const [ending, isForced] = [format === "Unix" ? "\n" : "\r\n", options.has("force")];
    const printLine = (line: string, end: string): void => {
      if (!isForced && /[^\t\f\r -\xff]/.test(line)) throw new BinaryFile();
      ctx.print(end ? line.replace(/\r$/, "") + ending : line);
    };
    const convert = async (input: string, output?: string): Promise<void> => {
      const source = ctx.tryOpen(input);
      if (!source) return;
      const start = ctx.codec.decode(await source.peek(BOM.length));
      if (/^(\xff\xfe|\xfe\xff)/.test(start)) {
        throw unsupported(`UTF-16 input (${input})`, "convert it with iconv -f UTF-16 first");
      }
      if (start === BOM) await source.skip(BOM.length);
      const mtime = ctx.find(input)?.mtime;
      try {
        await ctx.printTo(output, () => {
          if (bomRule === "addBom" || (start === BOM && bomRule === "keepBom")) ctx.print(BOM);
          return ctx.eachLine(printLine, source);
        }, { force: true });
      } catch (error) {
        if (!(error instanceof BinaryFile)) throw error;
        return ctx.warn(`Skipping binary file ${input}; -f converts it anyway`);
      }
      if (output === undefined) return;
      const written = ctx.find(output);
      if (options.has("keepDate") && written && mtime) written.mtime = mtime;
      if (!options.has("quiet")) ctx.notice(`converting file ${input} to ${format} format...`);
    };
    const names = options.operands;
    if (names.length === 0) return convert("-");
    if (!options.has("newFile")) {
      for (const name of names) await convert(name, options.has("toStdout") ? undefined : name);
    } else if (names.length % 2) throw ctx.error("-n needs pairs of input and output files");
    else for (let i = 0; i < names.length; i += 2) await convert(names[i], names[i + 1]);
  });
}

export const dos2unix: Program = converter("Unix");
export const unix2dos: Program = converter("DOS");
