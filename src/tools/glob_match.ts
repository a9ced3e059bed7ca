// Globs, matched without regular expressions: those backtrack, and a model writes these patterns.

const MAX_ALTERNATIVES = 1024;
const ANY_RUN = Symbol("any run");

/** A test of one item, or a stand-in for any number of items. */
type Piece = typeof ANY_RUN | ((item: string) => boolean);

/** Takes at most pieces × items steps, because only the latest run ever needs to grow. */
function matchesAll(pieces: readonly Piece[], items: readonly string[]): boolean {
  let [next, at] = [0, 0];
  let run: { next: number; at: number } | undefined;
  while (at < items.length) {
    const piece = pieces[next];
    if (piece === ANY_RUN) run = { next: ++next, at };
    else if (piece?.(items[at])) [next, at] = [next + 1, at + 1];
    else if (run) [next, at] = [run.next, ++run.at];
    else return false;
  }
  return pieces.slice(next).every((piece) => piece === ANY_RUN);
}

const NAMED_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \t",
  digit: "0-9",
  lower: "a-z",
  punct: "!-/:-@[-`{-~",
  space: " \t",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
};

function compileClass(token: string): Piece {
  const isNegated = "!^".includes(token[1]);
  const body = token.slice(isNegated ? 2 : 1, -1)
    .replace(/\[:([a-z]+):\]/g, (whole, name) => NAMED_CLASSES[name] ?? whole);
  const ranges = [...body.matchAll(/(.)(?:-(.))?/gsu)];
  return (char) => ranges.some(([, low, high = low]) => low <= char && char <= high) !== isNegated;
}

const TOKEN = /\\.|\[[!^]?\]?(?:\[:[a-z]+:\]|[^[\]]|\[(?=\]))*\]|./gsu;

function compileName(glob: string, isStrict: boolean): Piece {
  if (glob === "**") return ANY_RUN;
  const pieces = (glob.match(TOKEN) ?? []).map((token): Piece => {
    if (token === "*") return ANY_RUN;
    if (token === "?") return () => true;
    if (token.length > 2 && token[0] === "[") return compileClass(token);
    const literal = token.length > 1 && token[0] === "\\" ? token.slice(1) : token;
    return (char) => char === literal;
  });
  // So a model can name a folder such as `[id]` as it is written.
  return (name) => (!isStrict && name === glob) || matchesAll(pieces, [...name]);
}

/** Turns `a{b,c}` into `ab` and `ac`. */
export function expandBraces(glob: string): string[] {
  const done: string[] = [];
  const waiting = [glob];
  for (let text = waiting.pop(); text !== undefined; text = waiting.pop()) {
    const whole = text;
    const group = [...whole.matchAll(/(?<!\\)\{([^{}]*)\}/g)].find(([, body]) =>
      body.includes(",")
    );
    if (!group) done.push(whole);
    else {
      const [before, after] = [
        whole.slice(0, group.index),
        whole.slice(group.index + group[0].length),
      ];
      waiting.push(...group[1].split(",").map((choice) => before + choice + after).reverse());
    }
    if (done.length + waiting.length > MAX_ALTERNATIVES) {
      throw new Error(`The braces in "${glob}" give over ${MAX_ALTERNATIVES} alternatives`);
    }
  }
  return [...new Set(done)];
}

/**
 * Tests whole paths with `*`, `**`, `?` and `[a-z]`. A leading dot is like any character. Unless
 * `isStrict`, a name also matches a part of the glob that is spelt the same.
 */
export function compileGlob(glob: string, { isStrict = false } = {}): (path: string) => boolean {
  // A final `**` stands for what is in a directory, and not for the directory itself.
  const pieces = glob.replace(/(^|\/)\*\*$/, "$&/*").split("/").map((name) =>
    compileName(name, isStrict)
  );
  return (path) => matchesAll(pieces, path.split("/"));
}

/** Divides a glob into the plain path at its start and the rest, which may be empty. */
export function splitGlob(glob: string): { base: string; rest: string } {
  const names = glob.split("/");
  const first = names.findIndex((name) => /[*?[\\]/.test(name));
  if (first < 0) return { base: glob, rest: "" };
  const base = names.slice(0, first).join("/") || (first > 0 ? "/" : ".");
  return { base, rest: names.slice(first).filter((name) => name && name !== ".").join("/") };
}

/** Throws for syntax that we lack, which would otherwise just match nothing. */
export function checkGlob(glob: string): void {
  if (glob.length > 4096) throw new Error("The glob is longer than 4096 characters");
  const hasOtherClass = [...glob.matchAll(/\[:([a-z]+):\]/g)]
    .some(([, name]) => !Object.hasOwn(NAMED_CLASSES, name));
  if (!hasOtherClass && !/^!|[@+!]\(|[?*]\([^()]*\||\{\w+\.\.\w+\}/.test(glob)) return;
  throw new Error(`"${glob}" has syntax that is not supported. Use *, **, ?, [a-z] and {a,b}.`);
}
