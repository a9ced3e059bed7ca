// The built-in functions that take a regex.
import type { Match, Regex } from "../../lib/regex/regex.ts";
import { type AwkArray, scalarOf } from "./array.ts";
import { type Expr, wholeRecord } from "./ast.ts";
import type { Builtin } from "./builtins.ts";
import type { Expressions, Thunk } from "./expressions.ts";
import type { Runtime } from "./runtime.ts";
import { Fields, splitByContent, splitCsv, splitOnRegex, type Splitter } from "./splitters.ts";
import { fromInput, toNumber, type Value } from "./values.ts";

/** A replacement: texts, and the numbers of the groups between them. */
type Template = (string | number)[];

/** In `sub` and `gsub` a backslash is special only before `&`, or in a row of four. */
function subTemplate(text: string): Template {
  const meanings: Record<string, Template> = {
    "&": [0],
    "\\&": ["&"],
    "\\\\&": ["\\", 0],
    "\\\\\\&": ["\\&"],
    "\\\\\\\\": ["\\\\"],
  };
  return text.split(/(\\{4}|\\{0,3}&)/).flatMap((part, at) => at % 2 ? meanings[part] : part || []);
}

function gensubTemplate(text: string): Template {
  return text.split(/(&|\\[^])/).flatMap((part, at) => {
    if (at % 2 === 0) return part || [];
    return part === "&" ? 0 : /\d/.test(part) ? Number(part[1]) : part[1];
  });
}

/** Works something out from a text, and again only when the text changes. */
function derived<T>(text: Thunk<string>, derive: (text: string) => T): Thunk<T> {
  let source: string | undefined;
  let result: T;
  return () => {
    const current = text();
    return current === source ? result : result = derive(source = current);
  };
}

/** Replaces matches, and counts them in `count`. */
class Replacer {
  count = 0;
  #template: Template = [];
  #added = 0;

  constructor(readonly runtime: Runtime) {}

  replace(text: string, regex: Regex, template: Template, nth: number): string {
    this.count = this.#added = 0;
    this.#template = template;
    const result = regex.replace(text, this.#expand, nth);
    this.runtime.budget.spend(this.count * (10 + template.length) + (result.length >> 3));
    return result;
  }

  readonly #expand = (match: Match): string => {
    let text = "";
    for (const part of this.#template) {
      text += typeof part === "string" ? part : match.group(part) ?? "";
    }
    this.count++;
    this.runtime.memory.admit(this.#added += text.length);
    return text;
  };
}

/** `sub`, where `nth` is 1, or `gsub`, where it is 0. */
export function substitute(nth: number): Builtin<number> {
  return (compiler, [pattern, replacement, target = wholeRecord()]) => {
    const { runtime } = compiler;
    const [regex, place] = [compiler.regex(pattern), compiler.cell(target)];
    const template = derived(compiler.text(replacement), subTemplate);
    const replacer = new Replacer(runtime);
    return () => {
      const wanted = regex();
      const parts = template();
      const cell = place();
      const text = runtime.text(scalarOf(cell.value, "the target of sub"));
      const result = replacer.replace(text, wanted, parts, nth);
      if (replacer.count > 0) runtime.memory.store(cell, result);
      return replacer.count;
    };
  };
}

/** Where nothing matches, the target comes back as it was, so a numeric field stays numeric. */
export const gensub: Builtin<Value> = (compiler, args) => {
  const [pattern, replacement, how, target = wholeRecord()] = args;
  const [regex, subject] = [compiler.regex(pattern), compiler.value(target)];
  const template = derived(compiler.text(replacement), gensubTemplate);
  const nth = derived(
    compiler.text(how),
    (which) => /^g/i.test(which) ? 0 : Math.max(1, Math.trunc(toNumber(which))),
  );
  const replacer = new Replacer(compiler.runtime);
  return () => {
    const [wanted, parts, which] = [regex(), template(), nth()];
    const value = subject();
    const text = compiler.runtime.text(value);
    const result = replacer.replace(text, wanted, parts, which);
    const matched = replacer.count > 0 || (which > 1 && wanted.test(text));
    return matched || typeof value === "number" ? result : value;
  };
};

function storeGroups(
  runtime: Runtime,
  array: AwkArray,
  text: string,
  found: Match,
  count: number,
): void {
  const { characters, settings } = runtime;
  for (let group = 0; group <= count; group++) {
    const span = found.span(group);
    if (!span) continue;
    const [start, end] = span.map((offset) => characters.before(text, offset));
    array.set(group, fromInput(text.slice(...span)));
    array.set(`${group}${settings.subscriptSeparator}start`, start + 1);
    array.set(`${group}${settings.subscriptSeparator}length`, end - start);
  }
  runtime.budget.spend(count * 60);
}

export const match: Builtin<number> = (compiler, [subject, pattern, target]) => {
  const { runtime } = compiler;
  const [text, regex] = [compiler.text(subject), compiler.regex(pattern)];
  const groups = target && compiler.array(target);
  const [start, length] = [runtime.global("RSTART"), runtime.global("RLENGTH")];
  return () => {
    const whole = text();
    const wanted = regex();
    const found = wanted.exec(whole);
    const array = groups?.();
    array?.clear();
    if (found && array) storeGroups(runtime, array, whole, found, wanted.groups);
    const before = found ? runtime.characters.before(whole, found.start) : -1;
    length.value = found ? runtime.characters.before(whole, found.end) - before : -1;
    return start.value = before + 1;
  };
};

function splitInto(compiler: Expressions, args: Expr[], splitter: Thunk<Splitter>): Thunk<number> {
  const { budget, memory } = compiler.runtime;
  const [text, target] = [compiler.text(args[0]), compiler.array(args[1])];
  const between = args[3] && compiler.array(args[3]);
  const fields = new Fields(compiler.runtime.process.memory);
  return () => {
    fields.reset(text());
    fields.separators = args[3] && [];
    memory.admit(fields.text.length);
    if (fields.position >= 0) splitter()(fields, Infinity);
    budget.spend(fields.text.length + fields.count * 10);
    const array = target();
    array.clear();
    for (let at = 0; at < fields.count; at++) array.set(at + 1, fromInput(fields.items[at]));
    const separators = between?.();
    separators?.clear();
    fields.separators?.forEach((separator, at) => separators.set(at, fromInput(separator)));
    return fields.count;
  };
}

export const split: Builtin<number> = (compiler, args) => {
  const { settings } = compiler.runtime;
  const separator: Expr | undefined = args[2];
  if (separator?.kind === "regex" && separator.source !== "") {
    const regex = compiler.regex(separator);
    return splitInto(compiler, args, () => splitOnRegex(regex()));
  }
  if (!separator && settings.isCsv) return splitInto(compiler, args, () => splitCsv);
  const given = separator?.kind === "regex" ? () => "" : separator && compiler.text(separator);
  return splitInto(compiler, args, () => settings.splitterFor(given?.() ?? settings.textOf("FS")));
};

export const patsplit: Builtin<number> = (compiler, args) => {
  const regex = compiler.regex(args[2] ?? { kind: "global", name: "FPAT", args: [] });
  return splitInto(compiler, args, () => splitByContent(regex()));
};
