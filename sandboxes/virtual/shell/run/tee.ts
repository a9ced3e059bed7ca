// `> >(tee FILE)`, with which a script logs itself. Other readers of `>(...)` start after their
// writer, but a script may go on to read this log, so it is written as the output comes.
import { Output } from "../../process/streams.ts";
import { expandFields } from "../expand/words.ts";
import type { Descriptor, Shell } from "../state/shell.ts";
import { plainText, type Redirect, type SimpleCommand, type Word } from "../syntax/tree.ts";
import { noteSubstitution } from "./jobs.ts";
import { isOurs } from "./lookup.ts";
import { applyRedirects } from "./redirect.ts";

const OPTIONS = /^-(?:[ai]+|-append|-)$/;

function teeOf({ operator, target: [part, more] }: Redirect): SimpleCommand | undefined {
  if (part?.kind !== "process" || part.direction !== ">" || more || operator[0] === "<") return;
  const { body } = part;
  return body.kind === "simple" && plainText(body.words[0]) === "tee" ? body : undefined;
}

/** Whether a redirection leads to a plain `tee`. */
export function isTee(shell: Shell, redirect: Redirect): boolean {
  const texts = teeOf(redirect)?.words.map((word) => plainText(word) ?? "");
  return texts !== undefined && texts.every((text) => text[0] !== "-" || OPTIONS.test(text)) &&
    isOurs(shell, "tee");
}

/** The descriptor for a redirection that {@linkcode isTee} accepts. */
export async function openTee(shell: Shell, redirect: Redirect): Promise<Descriptor> {
  const { words, redirects } = teeOf(redirect)!;
  const child = shell.fork();
  const args = await expandFields(child, words.slice(1) as Word[]);
  const appends = args.some((arg) => OPTIONS.test(arg) && arg.includes("a"));
  const isOpen = await applyRedirects(child, redirects);
  const outputs = isOpen ? [child.descriptors[1]?.output] : [];
  child.status = +!isOpen;
  for (const name of isOpen ? args.filter((arg) => !OPTIONS.test(arg)) : []) {
    const target: Word = [{ kind: "text", text: name, quoted: true }];
    if (await applyRedirects(child, [{ operator: appends ? ">>" : ">|", target }])) {
      outputs.push(child.descriptors[1]?.output);
    } else child.status = 1;
  }
  noteSubstitution(shell, child);
  const copy = (bytes: Uint8Array): void => {
    shell.call.budget.spend(outputs.length * (100 + (bytes.length >> 2)));
    for (const output of outputs) output?.write(bytes);
  };
  shell.substitutions.push(...child.substitutions.splice(0));
  return { output: new Output(shell.machine.limits, copy) };
}
