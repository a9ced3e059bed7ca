// Stops the writer of a pipe whose readers want only its start, as in `writer | grep x | head`.
// Stages run in turn, so the readers are tried out on what there is so far. That is safe only for
// commands that change nothing, and whose output for the first lines does not depend on the rest.
import { Demand, PIPE_BYTES } from "../../process/demand.ts";
import { Output } from "../../process/streams.ts";
import { ShellError } from "../errors.ts";
import { evaluate } from "../expand/arithmetic.ts";
import { quickText } from "../expand/words.ts";
import { FailureLog } from "../state/failure_log.ts";
import type { Shell } from "../state/shell.ts";
import type { Command, Word } from "../syntax/tree.ts";
import { isOurs } from "./lookup.ts";
import { runProgram } from "./program.ts";
import { inputOf } from "./redirect.ts";

/** Line filters, and then how much of their output is wanted. */
export interface EarlyReader {
  filters: string[][];
  demand?(): Demand;
  /** In place of a demand: a command that succeeds if these lines are enough. */
  trial?(lines: number): string[];
}

const LOOK_EVERY_MS = 50;

/** How many looks a slow loop gets to finish in, once nothing wants its output. */
const LOOKS_OF_GRACE = 10;

/** What may let an awk program change something, or count other than lines. */
const AWK_UNFIT = /system|getline|[^|]\|[^|]|print[^;}]*>|RS|ARG|nextfile|NR *(?:=[^=]|[-+][-+=])/;

const SED_QUITS = /^(?:-n )?(?:[\d,]+p; ?)*(\d+)(?:q|\{p; ?q;?\})$/;

const isPlainGrep = (arg: string): boolean => /^(?!-)|^-[EFPivwx]+$|^--line-buffered$/.test(arg);

/** For each line filter, whether an argument keeps it one. */
const FILTERS = new Map<string, (arg: string) => boolean>([
  ...["cat", "cut", "fold", "nl", "rev", "tr"].map((name) =>
    [name, (arg: string) => !/^-\w*z|^--z/.test(arg)] as const
  ),
  ["grep", (arg) => isPlainGrep(arg) || /^-[EFPivwxno]+$/.test(arg)],
  ["sed", (arg) => /^-[Eru]+$|^s([/|#])(?:(?!\1)[^\n])*\1(?:(?!\1)[^\n])*\1[gi]*$/.test(arg)],
  ["jq", (arg) => /^-[cr]+$|^\.[\w.]*$/.test(arg)],
  ["awk", (arg) => !/END|system|getline|\||print.*>|^-[^Fv]/s.test(arg)],
]);

/** A word's text, if it is made of literals, plain variables and arithmetic. */
function textAhead(shell: Shell, word: Word): string | undefined {
  const texts = word.map((part) => {
    if (part.kind !== "arithmetic") return quickText(shell, [part]);
    const sum = quickText(shell, part.expression);
    if (sum === undefined || sum.includes("RANDOM")) return undefined;
    try {
      return String(evaluate(shell.fork(), sum));
    } catch (error) {
      if (!(error instanceof ShellError)) throw error;
    }
  });
  return texts.includes(undefined) ? undefined : texts.join("");
}

/** A stage's command line, if it is one of our programs and is known beforehand. */
function argvOf(shell: Shell, stage: Command, isLast: boolean): string[] | undefined {
  if (stage.kind !== "simple" || stage.assignments.length > 0) return undefined;
  if (stage.redirects.some(({ fd, operator }) => fd !== 2 && !(isLast && operator[0] === ">"))) {
    return undefined;
  }
  const argv: string[] = [];
  for (const word of stage.words) {
    const text = Array.isArray(word) ? textAhead(shell, word) : undefined;
    if (text === undefined) return undefined;
    argv.push(text);
  }
  return argv;
}

/** An awk that calls `exit` has stopped early if it has not come to the last line. */
function awkStopper(args: string[]): EarlyReader | undefined {
  const [settings, program] = [args.slice(0, -1), args.at(-1) ?? ""];
  if (!/\bexit\b/.test(program) || AWK_UNFIT.test(args.join("\n"))) return undefined;
  if (!/^(?:-[Fv]\0?[^\0]+\0)*$/.test(settings.map((arg) => `${arg}\0`).join(""))) return undefined;
  const trial = (lines: number) => ["awk", ...settings, `END { exit NR >= ${lines} }\n${program}`];
  return { filters: [], trial };
}

/** The reader that a command is, if it stops by itself: `head`, `sed Nq`, `grep -m N`, `grep -q` or awk. */
function stopper([name, ...args]: string[]): EarlyReader | undefined {
  const lines = (count: string) => () => Demand.of("head", [`-${count}`])!;
  if (Demand.of(name, args)) return { filters: [], demand: () => Demand.of(name, args)! };
  if (name === "awk") return awkStopper(args);
  const [, last] = name === "sed" && SED_QUITS.exec(args.join(" ")) || [];
  if (last) return { filters: [], demand: lines(last) };
  const [option, count] = name === "grep" && /^-m ?(\d+) |^-q /.exec(args.join(" ")) || [];
  if (!option) return undefined;
  const rest = args.slice(option.split(" ").length - 1);
  if (rest.every(isPlainGrep)) return { filters: [[name, ...rest]], demand: lines(count ?? "1") };
}

/** What the stages after a writer will read, if that is only a start. */
export function earlyReaderOf(shell: Shell, stages: Command[]): EarlyReader | undefined {
  const filters: string[][] = [];
  for (const stage of stages) {
    const argv = argvOf(shell, stage, stage === stages.at(-1));
    if (!argv) return undefined;
    const last = stopper(argv);
    const keepsFilter = FILTERS.get(argv[0]);
    if (!last && !(keepsFilter && argv.slice(1).every(keepsFilter))) return undefined;
    if (!isOurs(shell, argv[0])) return undefined;
    if (last) return { ...last, filters: [...filters, ...last.filters] };
    filters.push(argv);
  }
}

/** Runs a program on the whole lines among `bytes`. */
async function tryOut(shell: Shell, [name, ...args]: string[], bytes: Uint8Array) {
  const child = shell.fork();
  child.failures = new FailureLog();
  const output = new Output(shell.machine.limits);
  child.descriptors = [inputOf(bytes.subarray(0, bytes.lastIndexOf(0x0a) + 1)), { output }];
  return { status: await runProgram(child, name, args), output: output.take() };
}

async function isSatisfied(
  shell: Shell,
  { filters, demand, trial }: EarlyReader,
  bytes: Uint8Array,
) {
  for (const argv of filters) bytes = (await tryOut(shell, argv, bytes)).output;
  if (demand) return demand().add(bytes);
  let lines = 0;
  for (let at = 0; (at = bytes.indexOf(0x0a, at) + 1) > 0;) lines++;
  shell.budget.spend(lines * 4);
  return (await tryOut(shell, trial!(lines), bytes)).status === 0;
}

/** Waits for a writer, and breaks its pipe once the reader has enough. `isLoop` may be slow. */
export async function watchWriter(
  shell: Shell,
  writer: Promise<number>,
  pipe: Output,
  reader: EarlyReader,
  isLoop: boolean,
): Promise<number> {
  let tried = 0;
  let grace = LOOKS_OF_GRACE;
  const look = async (): Promise<void> => {
    if (pipe.isUnwanted) {
      if (isLoop && --grace < 0) pipe.breakAt(0);
    } else if (pipe.size > tried * 2 || (pipe.size > tried && pipe.size < PIPE_BYTES)) {
      tried = pipe.size;
      if (await isSatisfied(shell, reader, pipe.peek())) pipe.breakAt(pipe.size + PIPE_BYTES);
    }
  };
  const ended = writer.then(() => true, () => true);
  // A trial that fails proves nothing. The real run will report why.
  while (!await endsWithin(ended, LOOK_EVERY_MS)) await look().catch(() => {});
  const status = await writer;
  if (pipe.endless) await look();
  return status;
}

/** Whether `ended` comes in time. */
export function endsWithin(ended: Promise<boolean>, milliseconds: number): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<boolean>((resolve) => timer = setTimeout(resolve, milliseconds, false));
  return Promise.race([ended, late]).finally(() => clearTimeout(timer));
}
