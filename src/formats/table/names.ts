import { listed, quoted } from "./wording.ts";

/** Makes names that SQL can tell apart: none is empty, and no two differ only in case. */
export function uniqueNames(given: readonly string[]): { names: string[]; notes: string[] } {
  const taken = new Set(given.map((name) => name.toLowerCase()));
  const uses = new Map<string, number>();
  const renamed: string[] = [];
  const names = given.map((name, index) => {
    const base = name || `column${index + 1}`;
    const key = base.toLowerCase();
    let use = uses.get(key) ?? (name || !taken.has(key) ? 0 : 1);
    if (++use > 1) { while (taken.has(`${key}_${use}`)) use++; }
    uses.set(key, use);
    if (use === 1) return base;
    taken.add(`${key}_${use}`);
    if (name) renamed.push(quoted(`${base}_${use}`));
    return `${base}_${use}`;
  });
  return {
    names,
    notes: renamed.length > 0 ? [`numbered repeated names: ${listed(renamed)}`] : [],
  };
}
