// What the real shell adds to the SQLite library.
import { dirname } from "../../../../../src/core/paths.ts";
import { FsError } from "../../../fs/errors.ts";
import { Regex, RegexError } from "../../../lib/regex/regex.ts";
import { openInput, pathOf, writeFile } from "../../../process/files.ts";
import type { Process } from "../../../process/process.ts";
import { SqliteError, type Value } from "../binding/api.ts";
import type { Connection } from "../binding/connection.ts";
import { type Arguments, FunctionFlag, type Scalar } from "../binding/functions.ts";

const ABSENT = new RegExp(
  "^no such (?:function|table|module|collation sequence): (?:main\\.)?(?:sha[13]\\w*|base(?:64|85)|" +
    "decimal\\w*|ieee754\\w*|soundex|uint|fsdir|zipfile|fts[34]|geopoly\\w*|load_extension)$",
  "i",
);

/** Adds a way round to the error for an extension that the real shell has and ours lacks. */
export function withWayRound(message: string): string {
  return ABSENT.test(message) ? `${message} (not supported here; use python3)` : message;
}

/** In the shell's dialect `.` matches a newline, and `$` only the very end. */
function toPerl(pattern: string): string {
  const tokens = /\\u([\da-fA-F]{4})|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\$/gs;
  const translate = (token: string, code?: string): string =>
    code ? `\\x{${code}}` : token === "$" ? "\\z" : token;
  return `(?s)${pattern.replace(tokens, translate)}`;
}

function matcher(process: Process, ignoreCase: boolean): Scalar {
  let last: { pattern: string; regex: Regex } | undefined;
  return (args) => {
    const [pattern, text] = [args.text(0), args.text(1)];
    if (pattern === null || text === null) return null;
    try {
      if (last?.pattern !== pattern) {
        last = {
          pattern,
          regex: new Regex(toPerl(pattern), { syntax: "perl", ignoreCase }, process),
        };
      }
      return last.regex.test(text) ? 1n : 0n;
    } catch (error) {
      throw error instanceof RegexError ? new SqliteError(error.message) : error;
    }
  };
}

function readFile(process: Process, args: Arguments): Value {
  const name = args.text(0);
  try {
    return name === null ? null : openInput(process, name).takeAll();
  } catch (error) {
    if (!(error instanceof FsError)) throw error;
    if (error.code === "EISDIR") throw new SqliteError(`${name}: ${error.reason}`);
    return null;
  }
}

function saveFile(process: Process, args: Arguments): Value {
  const name = args.text(0);
  if (name === null) return null;
  const bytes = args.bytes(1) ?? new Uint8Array();
  try {
    if (!name.startsWith("/dev/")) {
      process.fs.mkdir(dirname(pathOf(process, name)), { recursive: true });
    }
    writeFile(process, name, bytes);
    return BigInt(bytes.length);
  } catch (error) {
    if (!(error instanceof FsError)) throw error;
    throw new SqliteError(`failed to write file: ${name}: ${error.reason}`);
  }
}

/** Adds `generate_series`, `REGEXP`, `regexpi`, `readfile` and `writefile` to a connection. */
export function addExtras(connection: Connection, process: () => Process): void {
  const { functions, series } = connection.engine;
  const { deterministic, directOnly } = FunctionFlag;
  const define = (name: string, arity: number, flags: number, body: Scalar): void =>
    functions.defineScalar(connection, { name, arity, flags }, body);
  series.register(connection);
  define("regexp", 2, deterministic, matcher(process(), false));
  define("regexpi", 2, deterministic, matcher(process(), true));
  define("readfile", 1, directOnly, (args) => readFile(process(), args));
  define("writefile", 2, directOnly, (args) => saveFile(process(), args));
}
