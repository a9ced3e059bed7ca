// All that a command is written with. docs/extending.md shows how.
export { BYTES } from "../commands/text/common/codec.ts";
export { parseCount, parseSize } from "../commands/text/common/values.ts";
export type { Input } from "../process/input.ts";
export { CommandError, type Process, type Program, unsupported } from "../process/process.ts";
export { command } from "./command.ts";
export type { Context } from "./context.ts";
export { type Options, type OptionTable, ZERO_TERMINATED } from "./options.ts";
