// Expanding words: to fields, to one string, to a pattern or to a number.
import { escapePattern } from "../../../../src/core/glob/parse.ts";
import { ShellError } from "../errors.ts";
import type { Shell } from "../state/shell.ts";
import {
  type Binding,
  type Item,
  type Reference,
  textOf,
  unbound,
  valueOf,
} from "../state/values.ts";
import { checkSize } from "../state/variables.ts";
import { parseSubscript } from "../syntax/mod.ts";
import { type Assignment, isList, type Part, type Word } from "../syntax/tree.ts";
import { evaluate } from "./arithmetic.ts";
import { expandBraces } from "./braces.ts";
import { Fields, joinPieces, type Piece } from "./fields.ts";
import { expandParameter } from "./parameter.ts";
import { ShellPattern } from "./pattern.ts";

const TILDE = /^~([+-]?|user)(?=\/|$)/;
const TILDES_IN_ASSIGNMENT = /(?<=^|:)~([+-]?|user)(?=[/:]|$)/;
const TILDES_IN_ARGUMENT = /(?<=^\w+=|:)~([+-]?|user)(?=[/:]|$)/;
const ACTIVE_IN_SUBSCRIPT = /[$`'"\\]/;
const NEEDS_MORE = /[*?[({~]/;

/** A part's text when it is a literal or a plain variable, which is most of the time. */
function quickPart(shell: Shell, part: Part): string | undefined {
  if (part.kind === "text") return part.quoted || !part.text.includes("~") ? part.text : undefined;
  if (part.kind !== "parameter" || part.operator || part.prefix) return undefined;
  // The slow way would draw a second number.
  if (part.all || part.subscript || part.name === "RANDOM") return undefined;
  return textOf(shell, part.name);
}

/** A word's text, if it takes no waiting. With `asField`, also if it is surely one field. */
export function quickText(shell: Shell, word: Word, asField = false): string | undefined {
  let joined = "";
  for (const part of word) {
    if (asField && !part.quoted && (part.kind !== "text" || NEEDS_MORE.test(part.text))) {
      if (part.kind !== "text" || word.length > 1 || part.text !== "[") return undefined;
    }
    const text = quickPart(shell, part);
    if (text === undefined) return undefined;
    checkSize(joined.length + text.length, shell.system.limits);
    joined += text;
  }
  return joined;
}

function withHomes(shell: Shell, word: Word, index: number, text: string, tilde: RegExp): Piece[] {
  const stretches = text.split(tilde);
  return stretches.flatMap((stretch, i): Piece[] => {
    if (i % 2 === 0) return stretch ? [{ kind: "bare", text: stretch }] : [];
    const follows = i === 1 && index > 0 && stretches[0] === "";
    const precedes = i === stretches.length - 2 && !stretches[i + 1] && index < word.length - 1;
    const home = textOf(shell, stretch === "+" ? "PWD" : stretch === "-" ? "OLDPWD" : "HOME");
    return [{ kind: "quoted", text: (follows || precedes ? undefined : home) ?? `~${stretch}` }];
  });
}

/** Carries out a word's substitutions. */
export async function expandPieces(shell: Shell, word: Word, tilde = TILDE): Promise<Piece[]> {
  const pieces: Piece[] = [];
  let bytes = 0;
  const add = (piece: Piece): void => {
    checkSize(bytes += piece.text.length, shell.system.limits);
    pieces.push(piece);
  };
  for (let index = 0; index < word.length; index++) {
    const part = word[index];
    const kind = part.quoted ? "quoted" : part.kind === "text" ? "bare" : "loose";
    const text = quickPart(shell, part);
    if (text !== undefined) add({ kind, text });
    else if (part.kind === "text") withHomes(shell, word, index, part.text, tilde).forEach(add);
    else if (part.kind === "parameter") (await expandParameter(shell, part)).forEach(add);
    else if (part.kind === "command") {
      add({ kind, text: await shell.call.substituteCommand(shell, part.body) });
    } else if (part.kind === "process") {
      add({ kind, text: await shell.call.substituteProcess(shell, part) });
    } else if (part.kind === "invalid") throw new ShellError(`${part.source}: bad substitution`);
    else add({ kind, text: String(await expandNumber(shell, part.expression)) });
  }
  // Like "$@" alone, "$@$empty" gives no field when the list is empty.
  const vanishes = bytes === 0 && pieces.length < word.length && word.some(isList) &&
    word.every(({ kind }) => kind !== "text");
  return vanishes ? [] : pieces;
}

/** Expands a word in full, and adds its fields. `isItem` is for a word in `name=( ... )`. */
export async function expandInto(
  shell: Shell,
  word: Word,
  fields: Fields,
  isItem = false,
): Promise<void> {
  const hasBraces = shell.options.has("braceexpand") &&
    word.some((part) => part.kind === "text" && !part.quoted && part.text.includes("{"));
  const looksAssigned = word[0]?.kind === "text" && !word[0].quoted &&
    /^[A-Za-z_]\w*=/.test(word[0].text);
  const tilde = looksAssigned && !isItem ? TILDES_IN_ARGUMENT : TILDE;
  for (const variant of hasBraces ? expandBraces(shell, word) : [word]) {
    const text = hasBraces && quickText(shell, variant, true);
    if (text) fields.add(text);
    else fields.split(await expandPieces(shell, variant, tilde));
    if (shell.budget.spend(50)) await shell.budget.pause();
  }
}

/** Expands words in full: braces, substitutions, splitting and file names. */
export async function expandFields(shell: Shell, words: Word[]): Promise<string[]> {
  const fields = new Fields(shell);
  for (const word of words) await expandInto(shell, word, fields);
  return fields.list;
}

/** Expands a word without splitting it. */
export async function expandText(shell: Shell, word: Word, tilde = TILDE): Promise<string> {
  return quickText(shell, word) ?? joinPieces(await expandPieces(shell, word, tilde));
}

/** Expands a word to a pattern, in which quoted text matches itself. */
export async function expandPattern(
  shell: Shell,
  word: Word,
  { extended = shell.options.has("extglob"), foldCase = shell.options.has("nocasematch") } = {},
): Promise<ShellPattern> {
  const source = joinPieces(await expandPieces(shell, word), escapePattern);
  return new ShellPattern(shell, source, { extended, foldCase });
}

/** Expands and evaluates an arithmetic expression. `set -x` shows it if it `isCommand`. */
export async function expandNumber(
  shell: Shell,
  expression: Word,
  isCommand = false,
): Promise<bigint> {
  let text = "";
  let brackets = 0;
  for (const part of expression) {
    if (part.kind === "text") {
      for (const character of part.text) brackets += +(character === "[") - +(character === "]");
      text += part.text.includes("$") ? part.text.replace(/\$(?=[\w{])/g, "\\$") : part.text;
    } else {
      const value = quickPart(shell, part) ?? await expandText(shell, [part]);
      // A key stays a key, whatever characters it has.
      text += brackets > 0 ? value.replace(/[[\]'"\\$`]/g, "\\$&") : value;
    }
  }
  if (isCommand && shell.options.has("xtrace")) await shell.call.trace(shell, `(( ${text} ))`);
  return evaluate(shell, text);
}

/** Expands a subscript that reached a builtin in quotes, as in `unset 'a[$key]'`. */
export async function expandReference(shell: Shell, reference: Reference): Promise<Reference> {
  const { name, subscript } = reference;
  if (subscript === undefined || !ACTIVE_IN_SUBSCRIPT.test(subscript)) return reference;
  const value = valueOf(shell, name);
  if (typeof value === "object" && value.get(subscript) !== undefined) return reference;
  const word = parseSubscript(subscript);
  return { name, subscript: word ? await expandText(shell, word) : subscript };
}

/** The same where nothing can wait: in arithmetic, and in the target of `declare -n`. */
export function expandSubscript(shell: Shell, subscript: string): string {
  const word = ACTIVE_IN_SUBSCRIPT.test(subscript) && parseSubscript(subscript);
  if (!word) return subscript;
  return word.map((part) => {
    if (part.kind === "text") return part.text;
    if (
      part.kind === "parameter" && !(part.operator || part.prefix || part.all || part.subscript)
    ) {
      return textOf(shell, part.name) ?? unbound(shell, part.name);
    }
    const message = `the subscript [${subscript}] is not supported here; put the key in a variable`;
    shell.refuse(`bash: ${message}`, 1);
    throw new ShellError(message);
  }).join("");
}

/** Expands the subscript and the value of an assignment. */
export async function expandAssignment(shell: Shell, assignment: Assignment): Promise<Binding> {
  const { name, append, items } = assignment;
  const value = items ? [] as Item[] : quickText(shell, assignment.value) ??
    joinPieces(await expandPieces(shell, assignment.value, TILDES_IN_ASSIGNMENT));
  const subscript = assignment.subscript && await expandText(shell, assignment.subscript);
  if (typeof value === "string") return { name, subscript, append, value };
  for (const item of items!) {
    if (item.subscript) {
      const subscript = await expandText(shell, item.subscript);
      value.push({ subscript, append: item.append, value: await expandText(shell, item.value) });
    } else {
      const fields = new Fields(shell);
      await expandInto(shell, item.value, fields, true);
      for (const field of fields.list) value.push({ value: field });
    }
  }
  return { name, append, value };
}
