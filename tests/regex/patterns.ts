// Random patterns and texts over one small alphabet, so that they often match.

const ATOMS = String.raw`a a b b c é , . [ab] [^a] [^,] \w \s [[:digit:]]`.split(" ");
const REPEATS = ["*", "*", "+", "?", "{2}", "{1,2}"];

export function randomText({ int, pick }, longest = 12) {
  return Array.from({ length: int(0, longest) }, () => pick([..."aaabbcé, 1😀"])).join("");
}

export function randomPattern({ int, pick, chance }, syntax: string) {
  const isPerl = syntax === "perl";
  const piece = (depth: number) => {
    if (isPerl && chance(0.1)) return `(?${pick(["=", "!", "<=", "<!"])}${pick(ATOMS)})`;
    const opening = isPerl ? pick(["(", "(?:", "(?>"]) : "(";
    const atom = depth > 0 && chance(0.3) ? `${opening}${choice(depth - 1)})` : pick(ATOMS);
    return chance(0.45) ? atom + pick(REPEATS) + (isPerl ? pick(["", "", "?", "+"]) : "") : atom;
  };
  const sequence = (depth: number) =>
    Array.from({ length: int(1, 3) }, () => piece(depth)).join("");
  const choice = (depth: number) => sequence(depth) + (chance(0.35) ? `|${sequence(depth)}` : "");
  const pattern = (chance(0.15) ? "^" : "") + choice(2) + (chance(0.15) ? "$" : "");
  return syntax === "basic" ? pattern.replace(/[(){}|+?]/g, "\\$&") : pattern;
}
