// What poppler's commands have in common: options, exit codes and messages.
import { pagesIn } from "../../../../src/formats/document/content.ts";
import type { Findings } from "../../../../src/formats/document/types.ts";
import { FormatError } from "../../../../src/formats/io/errors.ts";
import { CommandError, type Context, type OptionTable, parseCount } from "../../command/mod.ts";
import { FsError } from "../../fs/errors.ts";
import { type PdfFile, withPdf } from "./file.ts";

const ExitCode = { input: 1, output: 2, other: 99 };

export const parseInteger = (text: string, what: string): number =>
  parseCount(text, what, -Infinity);

export function parseResolution(text: string, what: string): number {
  if (Number(text) > 0 && Number(text) < Infinity) return Number(text);
  throw new CommandError(`invalid ${what}: '${text}'`);
}

export const COMMON_OPTIONS = {
  first: { short: "f", value: "N", parse: parseInteger, help: "the first page" },
  last: { short: "l", value: "N", parse: parseInteger, help: "the last page" },
  userPassword: { short: "upw", value: "PASSWORD", help: "for an encrypted file" },
  ownerPassword: { short: "opw", value: "PASSWORD", help: "the same" },
  quiet: { short: "q", help: "print no messages" },
} as const satisfies OptionTable;

export const AREA_OPTIONS = {
  x: { short: "x", value: "N", parse: parseInteger, help: "the left of an area, in pixels" },
  y: { short: "y", value: "N", parse: parseInteger, help: "its top" },
  width: { short: "W", value: "N", parse: parseCount, help: "its width" },
  height: { short: "H", value: "N", parse: parseCount, help: "its height" },
  cropBox: { short: "cropbox", help: "use the crop box, not the media box" },
} as const satisfies OptionTable;

export const POPPLER_SYNTAX = {
  wholeWords: true,
  failure: ExitCode.other,
  rewrite: (args: readonly string[]): readonly string[] =>
    ["-h", "-help", "-?"].includes(args[0]) ? ["--help"] : args[0] === "-v" ? ["--version"] : args,
};

type PopplerContext = Context<typeof COMMON_OPTIONS>;

/** Lends the PDF that an operand names, with the numbers of the chosen pages. */
export async function withPdfOperand(
  ctx: PopplerContext,
  name: string,
  use: (file: PdfFile, pages: number[], size: number) => Promise<void>,
): Promise<void> {
  const { options } = ctx;
  const password = options.get("userPassword") ?? options.get("ownerPassword");
  let exitCode = ExitCode.input;
  try {
    const input = ctx.tryOpen(name);
    if (!input) return void (ctx.status = exitCode);
    const source = await input.ranged();
    await withPdf(ctx.process, source, { meter: ctx, password }, (file) => {
      exitCode = ExitCode.other;
      const pages = pagesIn(file.pageCount, {
        first: options.get("first"),
        last: options.get("last"),
      });
      exitCode = ExitCode.input;
      return use(file, pages, source.size);
    });
  } catch (error) {
    if (error instanceof FsError && !error.isLimit) {
      throw new CommandError(`cannot write ${error.path}: ${error.reason}`, ExitCode.output);
    }
    throw error instanceof FormatError
      ? new CommandError(`${name}: ${error.message}`, exitCode)
      : error;
  }
}

/** Says what is missing. That holds back `send` even when `-q` keeps it from being printed. */
export function report(ctx: PopplerContext, name: string, ...all: Findings[]): void {
  const isQuiet = ctx.options.has("quiet");
  for (const note of isQuiet ? [] : all.flatMap(({ notes }) => notes)) {
    ctx.notice(`${name}: ${note}`);
  }
  for (const gap of all.flatMap(({ gaps }) => gaps)) {
    if (isQuiet) ctx.process.flag(`${name}: ${gap}`);
    else ctx.warn(`${name}: ${gap}`);
  }
}
