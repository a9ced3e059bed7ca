// A PDF has Arabic and Hebrew in the order in which it is seen, from left to right.
import type { Inline } from "../document/types.ts";

/** Without the Arabic digits and their separators, which run from left to right. */
const RIGHT = "\\u0590-\\u065f\\u066d-\\u06ef\\u06fa-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc";
const LEFT_LETTER = `(?![${RIGHT}])\\p{L}`;

export const RIGHT_TO_LEFT = new RegExp(`[${RIGHT}]`, "u");
const RIGHT_LETTERS = new RegExp(RIGHT_TO_LEFT, "gu");
const LEFT_LETTERS = new RegExp(LEFT_LETTER, "gu");
/** What runs from right to left, inside a line that does not. */
const RIGHT_RUN = new RegExp(`[${RIGHT}](?:(?:[${RIGHT}]|\\P{L}){0,2000}[${RIGHT}])?`, "gu");
/** Words and numbers that keep their order inside such a run, or any one character. */
const UNIT = new RegExp(
  `${LEFT_LETTER}(?:[^${RIGHT}]{0,2000}(?:${LEFT_LETTER}|\\d))?|` +
    `\\p{Sc}?\\p{Nd}+(?:[-.,:/\\u066b\\u066c]\\p{Nd}+)*%?|[^]`,
  "gu",
);

const MIRRORS: Readonly<Record<string, string>> = { "(": ")", ")": "(", "[": "]", "]": "[" };

/** Programs differ in whether they name a bracket by its looks or by its meaning. */
function withBracketsMended(text: string): string {
  const isBackwards = /^[^([]*[)\]]/.test(text) && /[([][^)\]]*$/.test(text);
  return isBackwards ? text.replace(/[()[\]]/g, (bracket) => MIRRORS[bracket]) : text;
}

/** The same content in the order of reading. */
export function inLogicalOrder(content: Inline[]): Inline[] {
  if (!content.some(({ text }) => RIGHT_TO_LEFT.test(text))) return content;
  const text = content.map(({ text }) => text).join("");
  const owners = content.flatMap((one) => Array<Inline>(one.text.length).fill(one));
  const order = Array.from(owners.keys());
  const isRightToLeft =
    text.match(RIGHT_LETTERS)!.length >= (text.match(LEFT_LETTERS)?.length ?? 0);
  for (const run of isRightToLeft ? [{ 0: text, index: 0 }] : text.matchAll(RIGHT_RUN)) {
    for (const { 0: unit, index } of run[0].matchAll(UNIT)) {
      const to = run.index + run[0].length - index - unit.length;
      for (let i = 0; i < unit.length; i++) order[to + i] = run.index + index + i;
    }
  }
  const logical = withBracketsMended(order.map((index) => text[index]).join(""));
  const result: Inline[] = [];
  order.forEach((from, to) => {
    if (owners[from] !== owners[order[to - 1]]) result.push({ ...owners[from], text: "" });
    result.at(-1)!.text += logical[to];
  });
  return result;
}
