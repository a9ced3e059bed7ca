const MAX_ALTERNATIVES = 1024;

/** An escape, a class, or braces that hold no others. Only the last has a group. */
const TOKEN = /\\.|\[[!^]?\]?[^[\]]*\]|\{((?:\\.|[^{}\\])*)\}/gs;
const COMMA = /(?<!\\),/;

/** A glob cannot be used. */
export class GlobError extends Error {}

/**
 * Turns `a{b,c}` into `ab` and `ac`. Braces without a comma are text, as in a shell. With
 * `isStrict` they are a choice of one, as in ripgrep, and one that is never closed is an error.
 */
export function expandBraces(glob: string, { isStrict = false } = {}): string[] {
  const done: string[] = [];
  const waiting = [glob];
  for (let text = waiting.pop(); text !== undefined; text = waiting.pop()) {
    const group = text.matchAll(TOKEN)
      .find(([, body]) => body !== undefined && (isStrict || COMMA.test(body)));
    if (group) {
      const [before, after] = [
        text.slice(0, group.index),
        text.slice(group.index + group[0].length),
      ];
      waiting.push(...group[1].split(COMMA).map((choice) => before + choice + after).reverse());
    } else if (isStrict && text.replace(TOKEN, "").includes("{")) {
      throw new GlobError(`A brace in "${glob}" is not closed`);
    } else done.push(text);
    if (done.length + waiting.length > MAX_ALTERNATIVES) {
      throw new GlobError(`The braces in "${glob}" give over ${MAX_ALTERNATIVES} alternatives`);
    }
  }
  return [...new Set(done)];
}
