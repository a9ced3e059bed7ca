import { FsError } from "../../../fs/errors.ts";
import { openInput } from "../../../process/files.ts";
import type { Script } from "./script.ts";
import { DotError, type Session } from "./session.ts";
import { optionName, splitWords, type Word } from "./words.ts";

/** Runs a dot command. Giving `false` fails it without a further message. */
export type DotCommand = (call: Call) => unknown;

/** One use of a dot command. */
export class Call {
  /** The name as it was typed, without the dot. */
  readonly name: string;
  readonly args: string[];
  readonly #words: Word[];

  /** `where` starts each message, and `script` is the one that holds the line. */
  constructor(
    readonly session: Session,
    readonly line: string,
    readonly where: string,
    readonly script?: Script,
  ) {
    this.#words = splitWords(line);
    [this.name = "", ...this.args] = this.#words.map((word) => word.text);
  }

  /** The arguments, which must be from `least` to `most` in number. */
  expect(usage: string, least: number, most: number = least): string[] {
    if (this.args.length >= least && this.args.length <= most) return this.args;
    throw new DotError(`Usage: ${usage}`);
  }

  /** An error, which may point at an argument. */
  error(message: string, argument?: number): DotError {
    if (argument === undefined) return new DotError(`${this.where}: ${message}`);
    const pointer = `${" ".repeat(this.#words[argument + 1].at)}^--- ${message}`;
    return new DotError(`${this.where}: ${this.line}\n${this.where}: ${pointer}`);
  }

  /** Sorts the arguments into options and operands. A name in `known` ends in `=` for a value. */
  parse(known: string[]): { options: Map<string, string>; operands: string[] } {
    const options = new Map<string, string>();
    const operands: string[] = [];
    for (let i = 0; i < this.args.length; i++) {
      const name = optionName(this.args[i])?.slice(1);
      if (name === undefined) operands.push(this.args[i]);
      else if (known.includes(name)) options.set(name, "");
      else if (!known.includes(`${name}=`)) {
        const names = known.map((one) => `--${one.replace("=", "")}`).join(" ");
        throw this.error(`unknown option${names && `; these work here: ${names}`}`, i);
      } else if (i + 1 < this.args.length) options.set(name, this.args[++i]);
      else throw this.error("missing argument", i);
    }
    return { options, operands };
  }

  /** Reads `on` or `off` in any of their spellings. */
  boolean(word: string): boolean {
    if (/^\d+$/.test(word)) return Number(word) !== 0;
    if (/^(?:on|yes)$/i.test(word)) return true;
    if (!/^(?:off|no)$/i.test(word)) {
      this.session.complain(`ERROR: Not a boolean value: "${word}". Assuming "no".`);
    }
    return false;
  }

  /** The bytes of a file or of the output of `|command`, or undefined when there is no such file. */
  async read(name: string): Promise<Uint8Array | undefined> {
    const { process } = this.session;
    if (name.startsWith("|")) {
      const { stdout, stderr } = await process.shell(name.slice(1), { cwd: process.cwd });
      process.stderr.write(stderr);
      return stdout;
    }
    try {
      return await openInput(process, name).readAll();
    } catch (error) {
      if (error instanceof FsError) return undefined;
      throw error;
    }
  }
}
