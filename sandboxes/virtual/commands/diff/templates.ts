// The output that `--new-line-format`, `--changed-group-format` and their kin describe.
import { unsupported } from "../../command/mod.ts";
import { padField } from "../files/metadata.ts";
import { type Comparison, stretches } from "./formats.ts";
import type { DiffContext } from "./options.ts";

/** Whether any template is given. */
export function hasTemplates({ options }: DiffContext): boolean {
  return options.list.some(({ name }) => /(Line|Group)$/.test(name));
}

function fill(template: string, values: Record<string, () => string>): string {
  return template.replace(/%(-?\d{0,3})d(n)|%(.?)/gs, (code, width, number, letter) => {
    if (number && values.dn) return padField(values.dn(), width);
    if (letter !== "%" && !values[letter]) {
      throw unsupported(`${code} in this format`, "use comm or awk");
    }
    return values[letter]?.() ?? letter;
  });
}

/** Every stretch of both files, through its template. */
export function* templated(ctx: DiffContext, files: Comparison): Generator<string> {
  const [changed, removed, added] = (["changedGroup", "oldGroup", "newGroup"] as const).map((
    name,
  ) => ctx.text(ctx.options.get(name)));
  // How many lines of each file lie before the stretch in hand.
  const passed = [0, 0];
  const spell = (lines: string[], option: "oldLine" | "newLine" | "sameLine") => (): string => {
    const first = 1 + passed[Number(option === "newLine")];
    const template = ctx.text(ctx.options.get(option)) ?? "%l\n";
    return lines.map((line, i) =>
      fill(template, { L: () => line, l: () => line.replace(/\n$/, ""), dn: () => `${first + i}` })
    )
      .join("");
  };
  const groupOf = (before: string[], after: string[]): string => {
    if (after.length === 0) return removed ?? changed ?? "%<";
    if (before.length === 0) return added ?? changed ?? "%>";
    return changed ?? (removed ?? "%<") + (added ?? "%>");
  };
  for (const [before, after, agree] of stretches(files)) {
    if (before.length + after.length === 0) continue;
    yield agree
      ? fill(ctx.text(ctx.options.get("sameGroup")) ?? "%=", { "=": spell(before, "sameLine") })
      : fill(groupOf(before, after), {
        "<": spell(before, "oldLine"),
        ">": spell(after, "newLine"),
      });
    passed[0] += before.length;
    passed[1] += after.length;
  }
}
