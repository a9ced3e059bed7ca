// Two command lines for one engine: just-bash's `js-exec`, and Node's.
import { toText } from "../../../../src/core/bytes.ts";
import { dirname } from "../../../../src/core/paths.ts";
import { FsError } from "../../fs/errors.ts";
import { openInput, pathOf } from "../../process/files.ts";
import { loadWhatFits } from "../../process/stored_files.ts";
import { CommandError, type Process, type Program, unsupported } from "../../process/process.ts";
import { runScript } from "./run.ts";
import { NODE_VERSION, type Script } from "./script.ts";
import { runTests } from "./test_files.ts";

const MODULES = `
Modules: assert buffer child_process crypto events fs fs/promises os path process querystring
readline stream string_decoder test timers url util zlib, and local files. There is no npm.
`;

const JS_EXEC_HELP = `Usage: js-exec [OPTIONS] [-c CODE | FILE | -] [ARGS...]
Runs JavaScript or TypeScript (.js .mjs .cjs .ts .mts) on QuickJS, with Node's APIs.

  -c CODE        run CODE
  -m, --module   run it as an ES module (import and export are also detected)
  --strip-types  run it as TypeScript
  -V, --version  show the version
${MODULES}`;

const NODE_HELP = `Usage: node [OPTIONS] [-e CODE | FILE | -] [ARGS...]
Runs JavaScript or TypeScript on QuickJS, with Node's APIs.

  -e, --eval CODE    run CODE
  -p, --print CODE   run CODE and print its value
  -c, --check        only check the syntax
  -r, --require FILE load a module first
  --test [FILE...]   run test files, or find them
  --input-type=TYPE  module or commonjs
  -v, --version      show the version of Node that is followed
${MODULES}`;

/** Node's options that change nothing here. */
const NO_EFFECT =
  /^--(no-warnings|no-deprecation|enable-source-maps|max-old-space-size=\d+|test-reporter=spec)$/;

/** What the options ask for. `code` is inline code, and `operands` follow the options. */
type Request = Pick<Script, "format" | "hasTypes" | "action" | "preload"> & {
  code?: string;
  operands: string[];
};

function answer(process: Process, text: string): number {
  process.stdout.write(text);
  return 0;
}

async function readSource(process: Process, name: string, exitCode: number): Promise<string> {
  try {
    return toText(await openInput(process, name).readAll());
  } catch (error) {
    if (!(error instanceof FsError)) throw error;
    throw new CommandError(`can't open file '${name}': ${error.reason}`, exitCode);
  }
}

function manifestIn(
  process: Process,
  folder: string,
): { main?: string; type?: string } | undefined {
  const manifest = `${folder}/package.json`;
  if (!process.fs.find(pathOf(process, manifest))) return undefined;
  try {
    return JSON.parse(toText(process.fs.readFile(pathOf(process, manifest)))) ?? {};
  } catch (error) {
    throw error instanceof SyntaxError ? new CommandError(`${manifest}: ${error.message}`) : error;
  }
}

/** Whether the extension, or else the nearest package.json, makes a file an ES module. */
function isDeclaredModule(process: Process, filename: string): boolean {
  if (!/^\/.*\.[jt]s$/s.test(filename)) return /\.m[jt]s$/.test(filename);
  for (let folder = dirname(filename);; folder = dirname(folder)) {
    const manifest = manifestIn(process, folder);
    if (manifest || folder === "/") return manifest?.type === "module";
  }
}

/** As in Node, the extension may be left out, and a folder stands for its main file. */
function findScript(process: Process, name: string): string | undefined {
  const first = (...names: string[]): string | undefined =>
    names.map((one) => pathOf(process, one)).find((path) => process.fs.find(path)?.kind === "file");
  const file = first(name, `${name}.js`);
  if (file || process.fs.find(pathOf(process, name))?.kind !== "directory") return file;
  const main = `${name}/${manifestIn(process, name)?.main ?? "index.js"}`;
  return first(main, `${main}.js`, `${main}/index.js`, `${name}/index.js`);
}

/** The files that the engine may read while it links modules, when it cannot wait. */
const CODE = /\.[cm]?[jt]s$|\/package\.json$/;

/** `missingCode` is the exit code for a script that cannot be read. */
async function scriptOf(process: Process, request: Request, missingCode: number): Promise<Script> {
  await loadWhatFits(process, { text: "", others: (path) => CODE.test(path) });
  const { code, operands, ...rest } = request;
  if (code !== undefined) return { ...rest, source: code, filename: "[eval]", args: operands };
  const [name = "-", ...args] = operands;
  const path = name === "-" ? undefined : findScript(process, name);
  const source = await readSource(process, path ?? name, missingCode);
  if (!path) return { ...rest, source, filename: "[stdin]", args: operands };
  const filename = process.fs.realPath(path);
  const format = /\.m[jt]s$/.test(filename) ? "module" : rest.format;
  const hasTypes = rest.hasTypes || /\.[cm]?ts$/.test(filename);
  return { ...rest, source, filename, format, hasTypes, args: [filename, ...args] };
}

/** Shifts options off the arguments, up to the first operand or `--`. */
function* optionsIn(args: string[]): Generator<string> {
  while (/^-./.test(args[0] ?? "")) {
    const option = args.shift()!;
    if (option === "--") return;
    yield option;
  }
}

function valueFor(option: string, args: string[]): string {
  if (args.length === 0) throw new CommandError(`option ${option} requires an argument`, 2);
  return args.shift()!;
}

/** `js-exec`. Everything after the code or the file is the script's own. */
export const jsExec: Program = async (process) => {
  const operands = [...process.args];
  const request: Request = { operands, action: "run" };
  for (const option of optionsIn(operands)) {
    if (option === "--help" || option === "-h") return answer(process, JS_EXEC_HELP);
    if (option === "--version" || option === "-V") return answer(process, "QuickJS-ng 0.18.0\n");
    if (option === "-m" || option === "--module") request.format = "module";
    else if (option === "--strip-types") request.hasTypes = true;
    else if (option === "-c" || option === "-e") request.code = valueFor(option, operands);
    else throw unsupported(`option ${option}`, "js-exec --help lists the options");
    if (request.code !== undefined) break;
  }
  if (request.code !== undefined && operands[0] === "--") operands.shift();
  const script = await scriptOf(process, request, 2);
  if (script.filename === "[stdin]" && script.source.trim() === "") {
    throw new CommandError("no input provided (use -c CODE or provide a script file)", 2);
  }
  return runScript(process, script);
};

/** `node`. */
export const node: Program = async (process) => {
  const operands = [...process.args];
  const request: Request = { operands, action: "run" };
  let isTest = false;
  for (const whole of optionsIn(operands)) {
    const [, option, attached] = /^(-[^=]*)(?:=(.*))?$/s.exec(whole)!;
    const value = (): string => attached ?? valueFor(option, operands);
    if (option === "--help" || option === "-h") return answer(process, NODE_HELP);
    if (option === "--version" || option === "-v") return answer(process, `${NODE_VERSION}\n`);
    if (option === "-e" || option === "--eval") {
      request.code = value();
    } else if (option === "-p" || option === "-pe" || option === "--print") {
      request.action = "print";
      if (operands.length > 0 && !/^-(e$|-)/.test(operands[0])) request.code = value();
    } else if (option === "-c" || option === "--check") {
      request.action = "check";
    } else if (option === "--input-type") {
      const [, format, types] = /^(module|commonjs)(-typescript)?$/.exec(value()) ?? [];
      if (!format) throw new CommandError("--input-type must be module or commonjs", 9);
      Object.assign(request, { format, hasTypes: types !== undefined });
    } else if (/^--experimental-(strip|transform)-types$/.test(option)) {
      request.hasTypes = true;
    } else if (option === "-r" || option === "--require") {
      (request.preload ??= []).push(value());
    } else if (option === "--test") {
      isTest = true;
    } else if (!NO_EFFECT.test(whole)) {
      throw unsupported(`option ${option}`, "node --help lists the options");
    }
  }
  if (isTest) return runTests(process, operands, request.preload);
  const script = await scriptOf(process, request, 1);
  // A project's code must fail here as it would in Node. js-exec is more forgiving.
  if (!isDeclaredModule(process, script.filename)) return runScript(process, script);
  return runScript(process, { ...script, format: "module", lacksRequire: true });
};
