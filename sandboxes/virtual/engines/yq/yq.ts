import { toBytes } from "../../../../src/core/bytes.ts";
import { decodeTextFile } from "../../../../src/core/decode.ts";
import { command, writeFile } from "../../command/mod.ts";
import { evaluate, type Filter, printJson } from "./filter.ts";
import { EditError, editStream } from "./in_place.ts";
import { OPTIONS, readOperands, rewrite, type YqContext } from "./options.ts";
import { parseStream, type Stream } from "./parse.ts";
import { isCollection, isSame, toJson, type Value } from "./values.ts";
import { Writer } from "./write.ts";

const BOM = "\ufeff";

/** A file's documents, and how to give an edited text the file's byte order mark and line ends. */
type File = Stream & { encoding: string; restore(text: string): string };

async function read(ctx: YqContext, name: string): Promise<File> {
  const { text, encoding } = decodeTextFile(await ctx.open(name).readAll(), {
    name,
    keepBom: true,
  });
  const bom = text.startsWith(BOM) ? BOM : "";
  const isCrlf = text.includes("\r\n") && !/(?<!\r)\n/.test(text);
  const plain = (isCrlf ? text.replaceAll("\r\n", "\n") : text).slice(bom.length);
  const restore = (edited: string): string =>
    bom + (isCrlf ? edited.replaceAll("\n", "\r\n") : edited);
  return { ...await parseStream(ctx, name, plain), encoding, restore };
}

function writerFor(ctx: YqContext, filter: Filter, streams: readonly Stream[]): Writer {
  const given = ctx.options.get("indent");
  const found = /^[^\s#-].*:(?: +#.*)?\n( {1,8})[^\s#-]/m.exec(streams[0]?.text.slice(0, 1e4) ?? "")
    ?.[1].length;
  const variables = Object.entries(ctx.process.env).filter(([name]) => filter.text.includes(name))
    .map(([, value]) => value);
  return new Writer(ctx, streams, {
    indent: Math.min(given || found || 2, 8),
    typed: filter.text + [...filter.args, ...variables].map((text) => JSON.stringify(text) + text),
    copies: given === undefined,
    isStrict: ctx.options.has("inPlace"),
  });
}

const isBlock = ({ roots }: Stream): boolean => roots.every(({ style }) => style === "block");

/** Whether a result is its whole document, changed or not, rather than something taken out of it. */
function isRevision(before: Value, after: Value): boolean {
  if (!(before instanceof Map && after instanceof Map)) {
    return isSame(before, after) && isCollection(after);
  }
  return [...before.keys()].filter((key) => after.has(key)).length * 2 >= before.size &&
    [...before].some(([key, value]) =>
      isCollection(value) === isCollection(after.get(key)) && after.has(key)
    );
}

/** A revised file is printed as `-i` would write it, so that `yq ... a.yaml > b.yaml` keeps comments. */
async function revisionOf(
  stream: Stream,
  results: Value[][],
  writer: Writer,
): Promise<string | undefined> {
  const { roots } = stream;
  const isWhole = writer.options.copies && roots.length > 0 && isBlock(stream) &&
    results.length === roots.length &&
    results.every((values, i) => values.length === 1 && isRevision(roots[i].value, values[0]));
  if (!isWhole) return undefined;
  return await editStream(stream, results.map(([value]) => value), writer).catch((error) => {
    if (!(error instanceof EditError)) throw error;
    return undefined;
  });
}

async function printYaml(
  ctx: YqContext,
  filter: Filter,
  streams: readonly Stream[],
): Promise<void> {
  const { options } = ctx;
  const results = await evaluate(ctx, filter, streams.flatMap(({ roots }) => roots));
  if (typeof results === "number") return void (ctx.status = results);
  const values = results.flat(1) as Value[];
  if (options.has("exitStatus") && (values.at(-1) ?? false) === false) {
    ctx.status = values.length > 0 ? 1 : 4;
  }
  const writer = writerFor(ctx, filter, streams);
  const separates = !options.has("noSeparators");
  const revision = streams.length === 1 && separates &&
    await revisionOf(streams[0], results, writer);
  if (revision) return ctx.print(revision.replace(/(?<!\n)$/, "\n"));
  for (const [i, value] of values.entries()) {
    if (separates && i > 0 && (isCollection(value) || isCollection(values[i - 1]))) {
      ctx.printLine("---");
    }
    const text = typeof value === "string" ? value : writer.document(value);
    ctx.printLine(text);
    if (ctx.due(text.length)) await ctx.pause();
  }
}

function jsonFilter({ options }: YqContext, { text, args }: Filter): Filter {
  const indent = options.has("compact") ? 0 : options.get("indent") ?? 2;
  const flags = [
    indent === 0 ? "-c" : ["--indent", String(indent)],
    options.has("raw") ? "-r" : [],
    options.has("exitStatus") ? "-e" : [],
  ];
  return { text, args: [...args, ...flags.flat()] };
}

/** The one new value of each document, or nothing for a document that the filter drops. */
function newValuesOf(
  ctx: YqContext,
  { name, roots }: Stream,
  results: Value[][],
): (Value | undefined)[] {
  const refuse = (problem: string): Error => ctx.error(`${name} is unchanged: ${problem}`);
  if (results.length !== (roots.length || 1) || results.some(({ length }) => length > 1)) {
    throw refuse(
      "-i needs one result for each document. To change many values, write (.a[] | .b) = 1 or .a[] |= FILTER",
    );
  }
  const values = results.map(([value]): Value | undefined => value);
  const isKept = (value: Value | undefined, i: number): boolean =>
    value === undefined || isSame(value, roots[i].value);
  if (
    values.includes(undefined) &&
    (values.every((value) => value === undefined) || !values.every(isKept))
  ) {
    throw refuse("documents that select() passes over would be lost. Write (select(...) | .a) = 1");
  }
  return values;
}

/** A file's new text, or nothing if jq has failed. */
async function editFile(
  ctx: YqContext,
  filter: Filter,
  file: File,
  format: string,
): Promise<string | undefined> {
  const results = await evaluate(ctx, filter, file.roots);
  if (typeof results === "number") return void (ctx.status = results);
  const values = newValuesOf(ctx, file, results);
  const writer = writerFor(ctx, filter, [file]);
  if (format === "json" || (!format && file.name.endsWith(".json"))) {
    const indent = ctx.options.has("compact") ? 0 : ctx.options.get("indent") ?? 2;
    return values.map((value) =>
      value === undefined ? "" : `${toJson(value, Math.min(indent, 8))}\n`
    ).join("");
  }
  const becomesBlock = format === "yaml" && file.roots.length === 1 &&
    file.roots[0].style === "flow";
  return await editStream(becomesBlock ? { ...file, text: "", roots: [] } : file, values, writer)
    .catch((error) => {
      throw error instanceof EditError
        ? ctx.error(`${file.name} is unchanged: ${error.message}`)
        : error;
    });
}

async function run(ctx: YqContext): Promise<void> {
  const { options, process } = ctx;
  const { filter, files } = readOperands(ctx);
  const format = options.get("format") ||
    (options.has("yaml") ? "yaml" : options.has("compact") ? "json" : "");
  if (!options.has("inPlace")) {
    const streams: Stream[] = [];
    const names = files.length > 0 || options.has("nullInput") ? files : ["-"];
    for (const name of names) streams.push(await read(ctx, name));
    if (format !== "json") return await printYaml(ctx, filter, streams);
    ctx.status = await printJson(
      ctx,
      jsonFilter(ctx, filter),
      streams.flatMap(({ roots }) => roots),
      ctx.output,
    );
    return;
  }
  if (files.length === 0 || files.includes("-")) throw ctx.error("-i needs the name of a file");
  if (options.has("slurp")) {
    throw ctx.error("-i edits each file by itself, so it does not go with -s. Print to a new file");
  }
  // No file is written unless all can be.
  const texts: Uint8Array[] = [];
  for (const name of files) {
    const { bytes } = process.memory;
    const file = await read(ctx, name);
    if (file.encoding !== "utf-8") {
      throw ctx.error(`${name} is ${file.encoding}. Convert it to UTF-8 with iconv first`);
    }
    const text = await editFile(ctx, filter, file, format);
    if (text === undefined) return;
    texts.push(toBytes(file.restore(text)));
    process.memory.resize(bytes + texts.at(-1)!.length);
  }
  files.forEach((name, i) => writeFile(process, name, texts[i]));
}

/** The `yq` command. */
export const yq = command({
  summary: "Runs a jq filter on each YAML document, and prints YAML.",
  usage: "[e] [OPTION]... [FILTER] [FILE]...",
  options: OPTIONS,
  exact: true,
  rewrite,
  notes: "FILTER is in jq's language. env(NAME) and strenv(NAME) work too.",
}, run);
