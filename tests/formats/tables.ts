// Seeded tables with values of every kind, as JSON Lines, which can say all of them.
const TEXTS = [
  "plain",
  "00501",
  "a,b",
  "a;b\tc|d",
  'say "hi"',
  "two\nlines",
  "cr\r\nlf",
  " edges ",
  "a  b",
  "é😀東京",
  "=1+1",
  "@SUM(A1)",
  "<b>&amp;</b>",
  "*a* _b_ `c` [d](e)",
  "back\\slash\\",
  "_x0041_",
  "\u0001",
  "NA",
  "'q",
  "<br>",
  "#DIV/0!",
  "12",
  "true",
];

export function randomTable(
  { pick, int, chance },
  { rows = int(2, 12), hasEmptyText = true } = {},
) {
  const digits = (count) => Array.from({ length: count }, (_, i) => int(i ? 0 : 1, 9)).join("");
  const two = (low, high) => `${int(low, high)}`.padStart(2, "0");
  const sign = () => pick(["", "-"]);
  const date = () => `${pick([int(1900, 2100), int(1700, 2200)])}-${two(1, 12)}-${two(1, 28)}`;
  const time = () =>
    `${two(0, 23)}:${two(0, 59)}` +
    pick(["", `:${two(0, 59)}`, `:${two(0, 59)}.${digits(pick([1, 3, 6, 9]))}`, ":00.500"]);
  const quote = JSON.stringify;
  const makers = [
    () => () => quote(chance(0.1) && hasEmptyText ? "" : pick(TEXTS)),
    () => () => quote(`00${digits(3)}`),
    () => () => sign() + digits(int(1, 15)),
    () => () => pick(["9223372036854775807", "-9223372036854775808", sign() + digits(int(1, 18))]),
    (most = pick([20, 38, 60, 90])) => () => sign() + digits(int(1, most)),
    (places = int(1, 4)) => () =>
      `${sign()}${digits(int(4, 7))}.${"0".repeat(places)}`.replace(/0$/, int(0, 9)),
    () => () => pick(["1.50", "0.1", "80.00", "0", "-0.0000001", "3.0", "0.30000000000000004"]),
    () => () => `${sign()}${digits(int(4, 25))}.${digits(int(1, 25))}0`,
    () => () => pick(["true", "false"]),
    () => () => quote(date()),
    () => () => quote(time()),
    (separator = pick(["T", " "]), zones = pick([[""], ["Z"], ["+05:30", "-04:00", "Z"]])) => () =>
      quote(date() + separator + time() + pick(zones)),
    () => () =>
      pick([
        '{"a":[1.50,null,{"b":"x, \\"y\\"\\n"}]}',
        "[]",
        "[12345678901234567890]",
        '{"<":"|"}',
      ]),
  ];
  const columns = Array.from({ length: int(1, 6) }, () => pick(makers)());
  const names = columns.map((_, i) => quote(pick(["c", "é ", 'a,"b" ', "<i>|*"]) + i));
  const line = (row) =>
    // The first rows are whole, and tell a column of text by a word.
    `{"id":${row},${
      columns.map((make, i) => {
        const value = row > 1 && chance(0.15) ? "null" : make();
        const isText = value[0] === '"' && (TEXTS.includes(JSON.parse(value)) || value === '""');
        return `${names[i]}:${row === 0 && isText ? '"plain"' : value}`;
      })
    }}\n`;
  return Array.from({ length: rows }, (_, row) => line(row)).join("");
}
