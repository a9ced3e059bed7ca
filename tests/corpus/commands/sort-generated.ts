// Random sort keys over small tables whose cells suit, and trouble, each ordering.
import { seeded } from "../../support/random.ts";

const CELLS = [
  [
    "10",
    "9",
    "-3",
    "0",
    "-0",
    "007",
    "1.5",
    "1.50",
    ".5",
    "-.5",
    "1e2",
    "+4",
    "",
    "x",
    "inf",
    "0x1F",
  ],
  ["9007199254740993", "9007199254740992", "-9007199254740993", "0.10000000000000000001", "0.1"],
  ["1K", "2k", "900", "1.5M", "-1G", "0K", "1023K", "3m"],
  ["apple", "Apple", "b-b", "B_a", "é", "Zoé", "日本", "😀", "ｚ", "applesauce", "applesaucy", ""],
  ["v1.10", "v1.9", "v1.9a", "v1.9~rc", "a.tar.gz", "a1.tar", ".x", "1.01", "1.1", "a", "a0", "a~"],
  ["jan", "FEB", "March", "dec", "xyz", "Ju"],
];
const ORDERS = ["", "", "n", "n", "g", "h", "V", "M", "f", "d", "i", "df", "fV"];
/** Large groups of ties are sorted in another way than small ones. */
const MULTIPLY =
  `awk '{ r[NR - 1] = $0 } END { for (i = 0; i < 900; i++) print r[i % NR] r[i % 97 % NR] }'`;

export default function cases(seed = 1, count = 180) {
  const { int, pick, chance } = seeded(seed);
  const some = (low, high, make) => Array.from({ length: int(low, high) }, make);
  return Array.from({ length: count }, (_, index) => {
    const tab = pick([",", ",", "", ":"]);
    const pools = some(1, 3, () => [...pick(CELLS), ...chance(0.3) ? pick(CELLS) : []]);
    const row = () =>
      pools.slice(chance(0.1) ? 1 : 0).map((pool) => pick(["", "", "", " "]) + pick(pool))
        .join(tab || pick([" ", "  ", "\\t"]));
    const letters = () => pick(ORDERS) + (chance(0.3) ? "r" : "") + (chance(0.2) ? "b" : "");
    const place = (field) => `${field}${chance(0.2) ? `.${int(1, 3)}` : ""}`;
    const key = () => {
      const field = int(1, 3);
      const end = chance(0.7) ? `,${place(pick([field, field, int(1, 4)]))}` : "";
      return chance(0.5)
        ? `-k${place(field)}${end}${letters()}`
        : `-k ${place(field)}${letters()}${end}`;
    };
    const global = chance(0.5) && letters();
    const flags = [
      tab && `-t${tab}`,
      global && `-${global}`,
      ...some(0, 2, key),
      pick(["", "", "-u", "-s"]),
    ];
    const rows = `printf -- '${some(3, 12, row).join("\\n")}\\n'`;
    const sort = `sort ${flags.filter(Boolean).join(" ")}`;
    return {
      id: `keys-${index}`,
      command: index < 120 ? `${rows} | ${sort}` : `${rows} | ${MULTIPLY} | ${sort} | md5sum`,
    };
  });
}
