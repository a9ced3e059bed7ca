import { CommandError } from "../../command/mod.ts";
import type { Script } from "./ast.ts";
import { Compiler } from "./compiler.ts";
import { Exit, Signal } from "./control.ts";
import { call, newFrame, type Routine } from "./functions.ts";
import { MainInput } from "./main_input.ts";
import type { Runtime } from "./runtime.ts";
import { fatal } from "./values.ts";

const STEPS_PER_RECORD = 20;

/** Runs a program's rules over its input. */
export class Interpreter {
  readonly #runtime: Runtime;
  readonly #input: MainInput;
  readonly #begin: Routine;
  readonly #main: Routine;
  readonly #end: Routine;
  readonly #readsInput: boolean;
  #exitCode = 0;

  constructor(runtime: Runtime, script: Script) {
    const { BEGIN, BEGINFILE, main, ENDFILE, END } = script.rules;
    const input = this.#input = new MainInput(runtime);
    const compiler = new Compiler(runtime, script, input);
    this.#runtime = runtime;
    this.#begin = compiler.routine(BEGIN);
    this.#main = compiler.routine(main);
    this.#end = compiler.routine(END);
    this.#readsInput = [BEGINFILE, main, ENDFILE, END].some((rules) => rules.length > 0);
    input.onOpen = call(runtime, compiler.routine(BEGINFILE), []);
    input.onClose = call(runtime, compiler.routine(ENDFILE), []);
  }

  /** Gives the exit code. */
  async run(): Promise<number> {
    const { io } = this.#runtime;
    try {
      await this.#untilExit(async () => {
        await this.#once(this.#begin);
        if (this.#readsInput) await this.#eachRecord();
      });
      await this.#input.finishEdit();
      await this.#untilExit(() => this.#once(this.#end));
      await this.#input.finishEdit();
      await io.closePipes();
    } catch (error) {
      if (error instanceof CommandError) error.message += this.#input.place;
      throw error;
    } finally {
      io.flush();
    }
    return this.#exitCode;
  }

  async #untilExit(body: () => Promise<void>): Promise<void> {
    try {
      await body();
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
      this.#exitCode = error.code ?? this.#exitCode;
    }
  }

  async #once({ body, slots }: Routine): Promise<void> {
    this.#runtime.frame = newFrame(this.#runtime, slots);
    if (await body() !== Signal.Done) throw fatal("`next' cannot be called from BEGIN or END");
  }

  async #eachRecord(): Promise<void> {
    this.#runtime.frame = newFrame(this.#runtime, this.#main.slots);
    // A `getline` in BEGIN may have opened a file already.
    do while (await this.#burst() !== Signal.NextFile); while (await this.#input.nextFile());
  }

  /** Runs the rules on one record after another, until it must wait or the file ends. */
  #burst(): Signal | Promise<Signal | void> {
    const { record, budget } = this.#runtime;
    const { body, cost } = this.#main;
    const input = this.#input;
    for (let text; (text = input.read()) !== undefined;) {
      record.text = text;
      const outcome = body();
      const mustPause = budget.spend(STEPS_PER_RECORD + cost + text.length);
      if (outcome !== Signal.Done && outcome !== Signal.Next) return outcome;
      if (mustPause) return budget.pause();
    }
    return input.fill() ?? Signal.NextFile;
  }
}
