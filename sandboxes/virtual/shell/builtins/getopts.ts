import { CommandError } from "../../process/process.ts";
import type { Shell } from "../state/shell.ts";
import { setText, textOf } from "../state/values.ts";

export function getopts(shell: Shell, [spec, name, ...given]: string[]): number {
  if (name === undefined) throw new CommandError("usage: getopts optstring name [arg ...]", 2);
  const args = given.length > 0 ? given : shell.args;
  let index = Math.max(Number(textOf(shell, "OPTIND")) || 1, 1);
  let offset = shell.optionOffset || 1;
  const arg = args[index - 1] ?? "";
  const finish = (option: string, value?: string): number => {
    setText(shell, "OPTIND", String(index));
    shell.optionOffset = offset;
    setText(shell, name, option);
    if (value === undefined) shell.variables.unset("OPTARG");
    else setText(shell, "OPTARG", value);
    return 0;
  };
  if (arg === "--" || arg[0] !== "-" || offset >= arg.length) {
    index += +(arg === "--");
    offset = 0;
    finish("?");
    return 1;
  }

  const letter = arg[offset++];
  const isKnown = letter !== ":" && spec.includes(letter);
  const takesValue = isKnown && spec.includes(`${letter}:`);
  const attached = arg.slice(offset);
  if (takesValue || attached === "") {
    index++;
    offset = 0;
  }
  if (isKnown && !takesValue) return finish(letter);
  if (isKnown && (attached || index <= args.length)) {
    return finish(letter, attached || args[index++ - 1]);
  }
  if (spec[0] === ":") return finish(isKnown ? ":" : "?", letter);
  const problem = isKnown ? "option requires an argument" : "illegal option";
  shell.warn(`${shell.name}: ${problem} -- ${letter}`);
  return finish("?");
}
