// The order in which awk visits an array, for every kind of subscript, with tied values.
import { seeded } from "../../support/random.ts";

const KEYS = [
  "1 2 3 4 5 6 7 8 9 10 11 12",
  "200 404 500 301 2024 2025 0 17",
  "100234 98001 75008 1234567 4000000000",
  "-1 -20 -3",
  "tea Tea mug é 2025-01 09 1.5 x10 x9",
].map((keys) => keys.split(" "));
const VALUES = ["1 2", "10 9 9.0 0", "a B b 3 10"].map((values) => values.split(" "));
const ORDERS = ["ind_str", "ind_num", "val_num", "val_num", "val_str", "val_type"];

export default function cases(seed = 1, count = 60) {
  const { int, pick, chance } = seeded(seed);
  return Array.from({ length: count }, (_, index) => {
    const [keys, values] = [[...pick(KEYS), ...chance(0.4) ? pick(KEYS) : []], pick(VALUES)];
    const rows = Array.from({ length: int(3, 16) }, () => `${pick(keys)} ${pick(values)}\\n`);
    const order = `"@${pick(ORDERS)}_${pick(["asc", "desc"])}"`;
    const fill = pick(["a[$1] = $2", "a[$1]++", "a[$1] += $2", "a[$1 + 0] = $2", "a[NR] = $2"]);
    const visit = pick([
      "for (k in a) print k",
      `PROCINFO["sorted_in"] = ${order}; for (k in a) print k, a[k]`,
      `PROCINFO["sorted_in"] = ${order}; for (k in a) print k, a[k]`,
      `n = asorti(a, b, ${order}); for (i = 1; i <= n; i++) print b[i]`,
      `n = asort(a, b, ${order}); for (i = 1; i <= n; i++) print b[i]`,
    ]);
    const deletion = chance(0.2) ? `delete a["${pick(keys)}"]; ` : "";
    return {
      id: `order-${index}`,
      command: `printf -- '${rows.join("")}' | awk '{ ${fill} } END { ${deletion}${visit} }'`,
    };
  });
}
