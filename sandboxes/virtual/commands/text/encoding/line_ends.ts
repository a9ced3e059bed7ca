import { type Program, unsupported } from "../../../process/process.ts";
import { textTool } from "../common/tool.ts";

const OPTIONS = {
  quiet: "q quiet",
  force: "f force",
  keepBom: "b keep-bom",
  removeBom: "r remove-bom",
  addBom: "m add-bom",
  keepDate: "k keepdate",
  newFile: "n newfile",
  inPlace: "o oldfile",
  toStdout: "O to-stdout",
};

const BOM = "\xef\xbb\xbf";

function converter(format: "Unix" | "DOS"): Program {
  return textTool({ options: OPTIONS }, async (job) => {
    const { options } = job;
    const bomRule = job.lastOf("keepBom", "removeBom", "addBom") ??
      (format === "Unix" ? "removeBom" : "keepBom");
    const convert = async (input: string, output?: string): Promise<void> => {
      const bytes = job.tryRead(input);
      if (!bytes) return;
      const text = job.codec.decode(bytes);
      if (/^(\xff\xfe|\xfe\xff)/.test(text)) {
        throw unsupported(`UTF-16 input (${input})`, "convert it with iconv -f UTF-16 first");
      }
      if (!options.has("force") && /[^\t\n\f\r -\xff]/.test(text)) {
        return job.warn(`Skipping binary file ${input}; -f converts it anyway`);
      }
      const hasBom = text.startsWith(BOM);
      const mtime = job.find(input)?.mtime;
      await job.printTo(output, () => {
        if (bomRule === "addBom" || (hasBom && bomRule === "keepBom")) job.print(BOM);
        const ending = format === "Unix" ? "\n" : "\r\n";
        return job.eachLine(
          (line, end) => job.print(end ? line.replace(/\r$/, "") + ending : line),
          bytes.subarray(hasBom ? BOM.length : 0),
        );
      });
      if (output === undefined) return;
      const written = job.find(output);
      if (options.has("keepDate") && written && mtime) written.mtime = mtime;
      if (!options.has("quiet")) job.notice(`converting file ${input} to ${format} format...`);
    };
    const names = options.operands;
    if (names.length === 0) return convert("-");
    if (!options.has("newFile")) {
      for (const name of names) await convert(name, options.has("toStdout") ? undefined : name);
    } else if (names.length % 2) throw job.error("-n needs pairs of input and output files");
    else for (let i = 0; i < names.length; i += 2) await convert(names[i], names[i + 1]);
  });
}

/** Turns CRLF into LF, in place or as a filter. */
export const dos2unix: Program = converter("Unix");

/** Turns LF into CRLF, in place or as a filter. */
export const unix2dos: Program = converter("DOS");
