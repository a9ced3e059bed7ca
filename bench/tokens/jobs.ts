// just-bash-io's three editing jobs, and an aggregation. The data is synthetic.
import { listMilkings } from "../../examples/dairy.ts";

export interface Job {
  name: string;
  prompt: string;
  /** What the tool `loadData` returns. */
  source: string;
  /** What the user must get, worked out without the shell. */
  expected: string;
  /** The filter that the scripted model writes, from stdin to stdout. */
  filter: string;
  outputFile: string;
}

const COLUMNS = ["id", "name", "status", "amount", "note"];
// A saving grows with the data. These are as long as makes the inline CSV and HTML jobs cost about
// what just-bash-io reports for its own (18,712 and 33,573 tokens), so that the savings compare.
const NOTES = [
  "Café order placed by phone; deliver to the side door before noon",
  "Paid by card; the receipt goes to the accounts team by email",
  "Collect from the 東京 branch and check the seal on each box",
  "Call back next week to agree on a date for the second delivery",
];

function record(i: number, pending: string): string[] {
  const amount = ((i * 7919 % 100_000) / 100).toFixed(2);
  const status = i % 3 === 0 ? "SHIPPED" : pending;
  return [`R${String(i + 1).padStart(5, "0")}`, `Customer ${i + 1}`, status, amount, NOTES[i % 4]];
}

const htmlRow = (tag: string, cells: string[]) =>
  `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;

const FORMATS = {
  Markdown: {
    extension: "md",
    lines: (rows: string[][]) =>
      [COLUMNS, COLUMNS.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`),
  },
  CSV: { extension: "csv", lines: (rows: string[][]) => [COLUMNS, ...rows].map(String) },
  HTML: {
    extension: "html",
    lines: (rows: string[][]) => [
      "<table>",
      htmlRow("th", COLUMNS),
      ...rows.map((cells) => htmlRow("td", cells)),
      "</table>",
    ],
  },
};

export function editJob(format: keyof typeof FORMATS, records: number): Job {
  const { extension, lines } = FORMATS[format];
  const write = (status: string) =>
    `${lines(Array.from({ length: records }, (_, i) => record(i, status))).join("\n")}\n`;
  return {
    name: `${format}, ${records.toLocaleString("en")} records`,
    prompt: `Load the ${format} document, replace every PENDING_REVIEW with APPROVED, change ` +
      "nothing else, and send me the whole result.",
    source: write("PENDING_REVIEW"),
    expected: write("APPROVED"),
    filter: "sed 's/PENDING_REVIEW/APPROVED/g'",
    outputFile: `result.${extension}`,
  };
}

export function editJobs(records: number): Job[] {
  return (["Markdown", "CSV", "HTML"] as const).map((format) => editJob(format, records));
}

export function aggregationJob(): Job {
  const milkings = listMilkings(440);
  const source = JSON.stringify(milkings, null, 2);
  const totals = [...Map.groupBy(milkings, ({ barn }) => barn)].map(([barn, rows]) => {
    const decilitres = rows.reduce((sum, { litres }) => sum + Math.round(litres * 10), 0);
    return `${barn},${(decilitres / 10).toFixed(1)}\n`;
  });
  return {
    name: `JSON aggregation, ${(source.length / 1e6).toFixed(1)} MB`,
    prompt: 'Load the indented JSON array, add up "litres" for each "barn", and send me the ' +
      "totals as CSV lines with one decimal, sorted by barn.",
    source,
    expected: totals.sort().join(""),
    // jq would need read permission for its engine, and plain `deno bench` grants none.
    filter: `awk -F'[":]+' '/"barn"/ { b = $4 } /"litres"/ { s[b] += $3 } ` +
      `END { for (b in s) printf "%s,%.1f\\n", b, s[b] }' | sort`,
    outputFile: "totals.csv",
  };
}
