// Random regexes in each dialect, put to the tool that speaks it.
import { quote } from "../../../src/core/quote.ts";
import { seeded } from "../../support/random.ts";
import { randomPattern, randomText } from "../../regex/patterns.ts";

const TOOLS = {
  awk: (pattern) => `awk ${quote(`{ gsub(/${pattern}/, "<&>") } 1`)}`,
  basic: (pattern) => `sed ${quote(`s/${pattern}/<&>/`)}`,
  extended: (pattern) => `grep -noE -e ${quote(pattern)}`,
  perl: (pattern) => `grep -noP -e ${quote(pattern)}`,
};

export default function (count = 60, seed = 0) {
  return Array.from({ length: count }, (_, n) => {
    const random = seeded(seed + n);
    const syntax = Object.keys(TOOLS)[n % 4];
    const lines = Array.from({ length: 5 }, () => quote(randomText(random)));
    const runs = Array.from(
      { length: 5 },
      () => `${TOOLS[syntax](randomPattern(random, syntax))} t`,
    );
    return {
      id: `${syntax}-${n}`,
      command: [`printf '%s\\n' ${lines.join(" ")} > t`, ...runs].join("\n"),
    };
  });
}
