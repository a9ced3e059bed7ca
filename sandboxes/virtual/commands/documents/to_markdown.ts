import { markdownOf } from "../../../../src/formats/document/markdown.ts";
import { readDocument } from "../../../../src/formats/read_document.ts";
import { FormatError } from "../../../../src/formats/io/errors.ts";
import { Reservation } from "../../../../src/formats/io/meter.ts";
import { command, type OptionTable, parsePositive, type Program } from "../../command/mod.ts";
import { pdfReader } from "../../engines/pdfium/reader.ts";

const OPTIONS = {
  output: { short: "o", long: "output", value: "FILE", help: "write to this file" },
  first: { short: "f", value: "N", parse: parsePositive, help: "the first page or slide" },
  last: { short: "l", value: "N", parse: parsePositive, help: "the last page or slide" },
  password: { long: ["password", "upw"], value: "PASSWORD", help: "for an encrypted PDF" },
  changes: {
    long: "track-changes",
    value: "WHAT",
    choices: ["accept", "reject", "all"],
    help: "what to make of Word's tracked changes",
  },
  encoding: { long: "encoding", value: "NAME", help: "the charset of HTML" },
  bullet: { short: "b", long: "bullet", value: "C", choices: ["-", "+", "*"], help: "for lists" },
  fence: { short: "c", long: "code", value: "FENCE", choices: ["```", "~~~"], help: "for code" },
  rule: { short: "r", long: "hr", value: "TEXT", help: "for a horizontal rule" },
  headings: {
    long: "heading-style",
    value: "STYLE",
    choices: ["atx", "setext"],
    help: "# or underlined",
  },
} as const satisfies OptionTable;

export const toMarkdown: Program = command({
  summary: "Print a DOCX, PPTX, HTML or PDF file as Markdown. table and sql can read its tables.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  // As pdftotext spells it.
  rewrite: (args) => args.map((arg) => arg === "-upw" || arg === "-opw" ? "--upw" : arg),
}, (ctx) => {
  const { options } = ctx;
  const choices = {
    first: options.get("first"),
    last: options.get("last"),
    password: options.get("password"),
    changes: options.get("changes"),
    encoding: options.get("encoding"),
  };
  const spelling = {
    bullet: options.get("bullet"),
    fence: options.get("fence"),
    rule: options.get("rule"),
    isSetext: options.get("headings") === "setext",
  };
  const readPdf = pdfReader(ctx.process, choices);

  async function convert(name: string): Promise<void> {
    const [source, meter] = [await ctx.open(name).ranged(), new Reservation(ctx)];
    const label = name === "-" ? "standard input" : name;
    const { blocks, notes, gaps } = await readDocument(source, label, {
      ...choices,
      meter,
      readPdf,
    })
      .catch((error) =>
        Promise.reject(error instanceof FormatError ? ctx.error(error.message) : error)
      );
    // Before the text, so that a reader that stops early does not keep them from being said.
    for (const note of notes) ctx.notice(`${label}: ${note}`);
    for (const gap of gaps) ctx.warn(`${label}: ${gap}`);
    for await (const piece of markdownOf(blocks, ctx, spelling)) ctx.print(piece.toWellFormed());
    meter.release();
  }

  const output = options.get("output");
  return ctx.printTo(output === "-" ? undefined : output, async () => {
    for (const [index, name] of (ctx.operands.length > 0 ? ctx.operands : ["-"]).entries()) {
      if (index > 0) ctx.print("\n");
      await convert(name);
    }
  });
});
