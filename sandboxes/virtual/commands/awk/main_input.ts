import { copyFile, openDraft } from "../../command/mod.ts";
import { FsError } from "../../fs/errors.ts";
import { pathOf } from "../../process/files.ts";
import { scalarOf } from "./array.ts";
import { normalText } from "../../process/text.ts";
import { type Action, Signal } from "./control.ts";
import { unescape } from "./lexer.ts";
import type { Reader } from "./reader.ts";
import type { Runtime } from "./runtime.ts";
import { type Cell, fatal, fromInput, toNumber } from "./values.ts";

/** Carries out `name=value`, and tells whether the word had that form. */
export function assignWord(runtime: Runtime, word: string): boolean {
  const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(word) ?? [];
  if (name === undefined) return false;
  const cell = runtime.global(name);
  scalarOf(cell.value, name);
  cell.value = fromInput(runtime.imported(unescape(value)));
  return true;
}

const count = (cell: Cell): number => toNumber(scalarOf(cell.value, "NR"));

/** The records of the files in ARGV, or else of standard input. */
export class MainInput {
  /** The BEGINFILE and ENDFILE rules. */
  onOpen: Action = () => Signal.Done;
  onClose: Action = () => Signal.Done;
  readonly #runtime: Runtime;
  readonly #total: Cell;
  readonly #inFile: Cell;
  readonly #ending: Cell;
  #reader: Reader | undefined;
  #nextOperand = 1;
  #sawFile = false;
  /** Under `-i inplace`, puts what was printed in the place of the current file. */
  #saveEdit: (() => Promise<void>) | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#total = runtime.global("NR");
    this.#inFile = runtime.global("FNR");
    this.#ending = runtime.global("RT");
  }

  /** Which record is being worked on, for the end of an error message. */
  get place(): string {
    if (!this.#reader) return "";
    const name = this.#runtime.text(scalarOf(this.#runtime.global("FILENAME").value, "FILENAME"));
    return ` (FILENAME=${name} FNR=${count(this.#inFile)})`;
  }

  /** The next record of the current file, if it is at hand. */
  read(): string | undefined {
    const reader = this.#reader;
    const record = reader?.next(this.#runtime.settings.terminator);
    if (record === undefined) return undefined;
    this.#total.value = count(this.#total) + 1;
    this.#inFile.value = count(this.#inFile) + 1;
    this.#ending.value = reader!.ending;
    return record;
  }

  /** Reads more of the current file. Undefined when there is no more. */
  fill(): Promise<void> | undefined {
    return this.#reader?.hasAll === false ? this.#reader.fill() : undefined;
  }

  /** The next record when `read` has none, from this file or from those after it. */
  async readLater(): Promise<string | undefined> {
    while (await (this.fill() ?? this.nextFile()) !== false) {
      const record = this.read();
      if (record !== undefined) return record;
    }
  }

  /** Leaves the current file, and tells whether another could be opened. */
  async nextFile(): Promise<boolean> {
    const runtime = this.#runtime;
    if (this.#reader) {
      this.#reader = undefined;
      await this.onClose();
      await this.finishEdit();
    }
    for (let name; (name = this.#nextName()) !== undefined;) {
      runtime.global("ERRNO").value = "";
      runtime.global("FILENAME").value = name;
      this.#inFile.value = 0;
      const opened = runtime.io.open(name);
      if (await this.onOpen() === Signal.NextFile) continue;
      if (!(opened instanceof FsError)) {
        this.#reader = opened;
        if (runtime.mode.inPlace && name !== "-") this.#startEdit(name);
        return true;
      }
      if (opened.code !== "EISDIR") {
        throw fatal(`cannot open file \`${name}' for reading: ${opened.reason}`);
      }
      runtime.process.stderr.write(`awk: warning: \`${name}' is a directory: skipped\n`);
    }
    return false;
  }

  /** Saves the file that is being edited. After an error this is not called, so it stays whole. */
  async finishEdit(): Promise<void> {
    await this.#saveEdit?.();
    this.#saveEdit = undefined;
  }

  #nextName(): string | undefined {
    const runtime = this.#runtime;
    while (this.#nextOperand < count(runtime.global("ARGC"))) {
      runtime.budget.spend(100);
      const word = runtime.lookUp("ARGV", this.#nextOperand++);
      if (word === "" || assignWord(runtime, word)) continue;
      runtime.global("ARGIND").value = this.#nextOperand - 1;
      this.#sawFile = true;
      return word;
    }
    if (this.#sawFile) return undefined;
    this.#sawFile = true;
    return "-";
  }

  #startEdit(name: string): void {
    const runtime = this.#runtime;
    const { process, io: { stdout } } = runtime;
    const { deliver } = stdout;
    const path = pathOf(process, normalText(name));
    const draft = openDraft(process, path, { force: true });
    process.onExit(draft.discard);
    stdout.flush();
    stdout.deliver = (text) => draft.output.write(text);
    this.#saveEdit = async () => {
      const suffix = runtime.text(scalarOf(runtime.global("INPLACE_SUFFIX").value, "the suffix"));
      stdout.flush();
      stdout.deliver = deliver;
      if (suffix) await copyFile(process, process.fs.open(path), path + suffix, { force: true });
      await draft.commit();
    };
  }
}
