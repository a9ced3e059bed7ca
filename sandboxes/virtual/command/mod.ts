// All that a command is written with. docs/extending.md shows how.
export { childPath, type Visit, type WalkOptions } from "../fs/walk.ts";
export { type Codec, UTF8 } from "../process/codec.ts";
export {
  checkWritable,
  copyFile,
  openDraft,
  openInput,
  openOutput,
  replaceFile,
  writeFile,
} from "../process/files.ts";
export { Input } from "../process/input.ts";
export { loadAllFiles, loadNode, loadOperands } from "../process/lazy_files.ts";
export type { Output } from "../process/output.ts";
export { CommandError, type Process, type Program, unsupported } from "../process/process.ts";
export { CHUNK_BYTES } from "../process/sources.ts";
export { command } from "./command.ts";
export type { Context } from "./context.ts";
export { countByte, LineReader, lineStarts, splitLines, textChunks, wordsOf } from "./lines.ts";
export {
  ASCII,
  BYTES,
  compareText,
  countsBytes,
  foldAscii,
  INVALID_BYTE,
  localeCodec,
  requirePlainLocale,
} from "./locale.ts";
export { type Options, type OptionTable, type ValuedName, ZERO_TERMINATED } from "./options.ts";
export { parseChoice, parseCount, parseOffset, parsePositive, parseSize } from "./values.ts";
