// A command for each engine, and for each library that loads late, with what it prints.

const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 34>> stream
BT /F 12 Tf 20 50 Td (seven) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF`;

const CHART = { data: { values: [{ n: 7 }] }, mark: "bar", encoding: { x: { field: "n" } } };

export const ENGINE_COMMANDS: Record<string, [command: string, stdout: string]> = {
  python: [
    `python3 -c 'import sqlite3; print(*sqlite3.connect("").execute("select 7"))'`,
    "(7,)\n",
  ],
  javascript: [`echo 'const n: number = 7; console.log(n)' > a.ts && node a.ts`, "7\n"],
  jq: ["jq -n 3+4", "7\n"],
  yq: ["echo 'n: 7' | yq .n", "7\n"],
  sqlite: ["sqlite3 :memory: 'SELECT 3 + 4'", "7\n"],
  pdf: [`printf %s '${PDF}' > a.pdf && pdftotext a.pdf - | head -n 1`, "seven\n"],
  chart: [
    `chart '${JSON.stringify(CHART)}' -o a.png > /dev/null && head -c 4 a.png | tail -c 3`,
    "PNG",
  ],
};

export const LIBRARY_COMMANDS: [command: string, stdout: string][] = [
  ["TZ=Asia/Tokyo date -d @0 +%H%Z", "09JST\n"],
  ["echo 7 > n && zip -q n.zip n && unzip -p n.zip", "7\n"],
  ["printf 日本 | iconv -t SHIFT_JIS | wc -c", "4\n"],
  [
    "printf 'n\\n7\\n' > n.csv && table n.csv -o n.xlsx > /dev/null && table n.xlsx -o n.parquet > /dev/null && table n.parquet -o m.csv > /dev/null && tail -n 1 m.csv | tr -d '\\r'",
    "7\n",
  ],
  ["printf '\\0seven\\0' | strings", "seven\n"],
];
