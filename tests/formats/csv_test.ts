import { gzipSync } from "node:zlib";
import { fromLatin1, toBytes } from "../../src/core/bytes.ts";
import { Kind } from "../../src/formats/mod.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { assertReads, assertRefuses, cellsOf, open, read } from "./support.ts";

const CLEAN = "name,qty,price\nCafé,1,2.50\nTea,2,3.25\nSoda,4,1.00\n";
const [HEADER, ...ROWS] = CLEAN.trim().split("\n");
const lines = (...all) => `${all.flat().join("\n")}\n`;
const utf16 = (text) =>
  Uint8Array.from([...text].flatMap((c) => [c.charCodeAt(0) & 255, c.charCodeAt(0) >> 8]));

for (
  const [name, content, note = "", options] of [
    ["no change", CLEAN],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["CR CR LF", CLEAN.replaceAll("\n", "\r\r\n")],
    ["no last line end", CLEAN.trim()],
    ["a byte order mark", `\ufeff${CLEAN}`],
    ["UTF-16", utf16(`\ufeff${CLEAN.replaceAll(",", "\t")}`)],
    ["a named charset", fromLatin1(CLEAN), "", { encoding: "cp1252" }],
    ["gzip", gzipSync(CLEAN)],
    [
      "two gzip members",
      new Uint8Array([...gzipSync(CLEAN.slice(0, 9)), ...gzipSync(CLEAN.slice(9))]),
    ],
    ["a name that lies", CLEAN, "", { name: "t.xlsx" }],
    ["tabs", CLEAN.replaceAll(",", "\t")],
    ["bars", CLEAN.replaceAll(",", "|")],
    ["a named delimiter", CLEAN.replaceAll(",", "~"), "", { delimiter: "~" }],
    ["decimal commas", CLEAN.replaceAll(",", ";").replaceAll(".", ","), 'read "2,50" as 2.50'],
    ["quotes everywhere", CLEAN.replace(/[^,\n]+/g, '"$&"')],
    ["spaces after commas", CLEAN.replaceAll(",", ", "), "trimmed"],
    ["a delimiter after each row", CLEAN.replaceAll("\n", ",\n")],
    ["a delimiter after each row of data", lines(HEADER, ROWS.map((row) => `${row},`))],
    ["an empty first column", CLEAN.replace(/^(?=.)/gm, ",")],
    ["Excel's sep line", `sep=;\n${CLEAN.replaceAll(",", ";")}`, "skipped 1 line"],
    ["a code fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`, "skipped 1 line"],
    ["comments", `# Exported: 2026-01-10\n# By Al, Bo, Cy, and Di\n${CLEAN}`, "skipped 2 lines"],
    ...["Sales", "Sales,,", "Sales, March", "From,2026-01-01,", "Sales, March, 2026"].map((
      title,
    ) => [`the title ${title}`, `${title}\n\n${CLEAN}`, "skipped 2 lines above the table"]),
    ["a title with no gap", `Sales,,\n${CLEAN}`, 'from "Sales" on'],
    [
      "export details",
      `Account,123\nFrom,2026-01-01\nTo,2026-02-01\n\n${CLEAN}`,
      "skipped 4 lines",
    ],
    ["groups above the names", `Item,Figures,\n${CLEAN}`, "skipped 1 line"],
    ["units", lines(HEADER, ",pcs,€", ROWS), "skipped the units at line 2: pcs, €"],
    ["units in words", lines(HEADER, ",Stück,Euro", ROWS), "units"],
    ["units in brackets", lines(HEADER, "[-],[boxes],(USD)", ROWS), "units"],
    [
      "blank rows",
      lines(HEADER, "", ROWS[0], ",,", " ", ROWS.slice(1), ""),
      "4 blank rows (first at line 2)",
    ],
    [
      "a repeated header",
      lines(HEADER, ROWS[0], `\ufeff${HEADER}`, ROWS.slice(1)),
      "repeating the header (line 3)",
    ],
    ["a total", `${CLEAN}Total,7,6.75\n`, "skipped 1 row of totals (line 5)"],
    ["a total with an average", `${CLEAN}TOTAL:,7,2.25\n`, "totals"],
    ["a total and an average", `${CLEAN}\nSum,7,6.75\nAverage,2.33,2.25\n`, "2 rows of totals"],
    ["a total with no label", `${CLEAN},7,6.75\n`, "totals"],
    ["a total for all items", `${CLEAN}All drinks,7,6.75\n`, "totals"],
    ["cells that are guarded for Excel", CLEAN.replace(/,(\d),/g, ',="$1",'), 'like ="007"'],
    ["a total with a longer label", `${CLEAN}Total sales,7,$6.75\n`, "totals"],
    [
      "subtotals",
      lines(
        HEADER,
        ROWS.slice(0, 2),
        "Hot Total,3,5.75",
        ROWS[2],
        "Subtotal,4,1",
        "Grand Total,7,6.75",
      ),
      "3 rows of totals (first at line 4)",
    ],
    [
      "a total and a footnote",
      `${CLEAN}Total,7,6.75\n\nSource: our books, 2026\n`,
      '"Source: our books"',
    ],
    ["a padded footnote", `${CLEAN},,\nPrices include all taxes,,\n`, "1 row of text"],
  ]
) {
  test(`a CSV with ${name} reads as the clean one`, () =>
    assertReads(content, CLEAN, { types: "text,integer,decimal", note, ...options }));
}

for (
  const [name, text, note] of [
    ["a company called Total", `${CLEAN}Total,5,9.10\n`, "kept 1 row labelled as a total"],
    ["a company that adds up by chance", "co,land,n\nBP,UK,1\nEni,IT,2\nTotal,FR,3\n", "kept"],
    ["a name that starts with Total", `${CLEAN}Total Energies,7,1.00\n`, ""],
    [
      "a total that is a category",
      "sex,year,n\nF,2020,1\nM,2020,2\nTotal,2020,3\nF,2021,4\n",
      "kept",
    ],
    ["a last row with only a name", `${CLEAN}New York,,\n`, ""],
    ["a first row with only a name", lines(HEADER, "Al,,", ROWS), ""],
    ["a last row with no name", `${CLEAN},5,1.00\n`, ""],
    ["a code among numbers", "id,note\n1,a\n2,b\nA3,\n", "text, because"],
    ["a word among numbers, in sparse rows", "id,note\n1,a\n2,\n3,\nnext,\n", "text, because"],
    ["a last row that adds up by chance", "id,v\n0,1\n1,2\n2,3\n3,\n", ""],
    ["a nameless row that adds up by chance", "k,v\na,1\nb,2\nc,3\n,6\n", ""],
    ["a mean among statistics", "stat,v\nmin,1\nmax,5\nmean,3\n", ""],
    ["a plan called All", "plan,seats\nBasic,5\nAll,5\n", ""],
    ["a last item that starts like a note", "item,qty\nPens,4\nNote pad A4,\n", ""],
    ["a hashtag", `${CLEAN}#sale,,\n${ROWS[0]}\n`, ""],
    [
      "a word in the first row",
      "name,score\nAl,absent\nBo,3\nCy,4\nDi,5\n",
      'like "absent" at line 2',
    ],
    ["words in the first row", "name,a,b\nAl,ill,ill\nBo,1,2\nCy,3,4\n", "text, because"],
    ["only text", "name,city\nAl,Rome\nBo,Oslo\n", ""],
    ["years as names", "name,2025,2026\nA,1.5,2\nB,3,4\n", ""],
    ["one year as a name", "land,2025\nDE,83.2\nFR,68.4\n", ""],
    ["months as names", "shop,1,2,3,4\nA,7,2,9,1\nB,3,4,8,8\n", ""],
    ["dates as names", "port,2026-01-01,2026-02-01\nKiel,1,2\nOslo,3,4\n", ""],
    ["a header that starts with #", "#,name\n1,Al\n2,Bo\n", ""],
    ["no rows", "a,b\n", ""],
    ["one column", "price\n12\n13\n", ""],
    ["one column with a NULL", "price\n12\n\n13\n", ""],
    ["one column with commas", 'name\n"Doe, J"\n"Roe; K"\n', ""],
    ["quotes and line breaks", 'a,b\n"x\ny",1\n"say ""hi"", then",2\n" z ",3\n', ""],
    ["empty text beside NULL", 'a,b\n"",1\n,2\nx,3\n', ""],
    ["semicolons in cells", "a,b\nx;y;z,1\nu;v;w,2\n", ""],
    [
      "pages in cells further down",
      'id,doc\n1,x\n2,"T\n| a |\n|---|\n| 1 |"\n3,"T\n<table><tr><td>1</table>"\n',
      "",
    ],
    ["a Markdown table in a cell", 'id,doc\n1,"| a |\n|---|\n| 1 |"\n', ""],
  ]
) test(`a CSV with ${name} stays as it is`, () => assertReads(text, text, { note }));

for (
  const [name, text, csv, note] of [
    ["no header", "A,1\nB,2\nC,3\n", "column1,column2\nA,1\nB,2\nC,3\n", "found no header"],
    [
      "a title and no header",
      "Stock\n\nA,1\nB,2\n",
      "column1,column2\nA,1\nB,2\n",
      "found no header",
    ],
    [
      "an unnamed index",
      ",city,land\nAl,Rome,IT\nBo,Oslo,NO\n",
      "column1,city,land\nAl,Rome,IT\nBo,Oslo,NO\n",
    ],
    [
      "names that repeat",
      "a,A,a_2\n1,2,3\n",
      "a,A_3,a_2\n1,2,3\n",
      'numbered repeated names: "A_3"',
    ],
    ["a name on two lines", '"net\nkg",b\n1,2\n', "net kg,b\n1,2\n", ""],
    [
      "names that need their groups",
      "Region,Sales,,Cost,\n,Q1,Q2,Q1,Q2\nN,1,2,3,4\nS,5,6,7,8\n",
      "Region,Sales Q1,Sales Q2,Cost Q1,Cost Q2\nN,1,2,3,4\nS,5,6,7,8\n",
      "took the names from lines 1 to 2",
    ],
    [
      "names in two rows",
      "Name,Team,Sales,\n,,2025,2026\nAl,x,1,2\nBo,y,3,4\n",
      "Name,Team,2025,2026\nAl,x,1,2\nBo,y,3,4\n",
    ],
    [
      "names that wrap onto a second row",
      "Customer,Order,Net\nname,count,amount\nAl,1,2.5\nBo,3,4.5\n",
      "Customer name,Order count,Net amount\nAl,1,2.5\nBo,3,4.5\n",
      "took the names from lines 1 to 2",
    ],
    [
      "a first row with one word for all its figures",
      "who,maths,art\nAl,absent,absent\nBo,3,4\nCy,5,6\n",
      "who,maths,art\nAl,absent,absent\nBo,3,4\nCy,5,6\n",
      "kept line 2 as data",
    ],
    [
      "a name that was merged over two rows",
      "Shop,Sales,Cost\nShop,Q1,Q1\nA,1,2\nB,3,4\n",
      "Shop,Sales Q1,Cost Q1\nA,1,2\nB,3,4\n",
    ],
    [
      "pandas' named levels",
      "Price,Low,High\nTicker,AB,AB\nDate,,\n2026-01-02,1,2\n2026-01-03,3,4\n",
      "Date,Low AB,High AB\n2026-01-02,1,2\n2026-01-03,3,4\n",
    ],
    [
      "an accounting format",
      'k,v\na,"$   1,200.50"\nb, $ - \nc,$ (3.00)\n',
      "k,v\na,1200.50\nb,0\nc,-3.00\n",
    ],
    [
      "pandas' levels with merged names",
      ",v,,y\n,sum,mean,sum\nr,,,\nN,3,1.5,3\nS,9,4.5,3\n",
      "r,v sum,v mean,y sum\nN,3,1.5,3\nS,9,4.5,3\n",
    ],
    ["a total that is only set apart", "k,v\na,10\nb,25\n\n,35\n", "k,v\na,10\nb,25\n", "totals"],
    ["a NUL in a tiny file", "a,b\nx\0y,1\n", "a,b\nx\0y,1\n"],
    [
      "pandas' column levels",
      ",n,n\n,min,max\nport,,\nKiel,1,2\nOslo,3,4\n",
      "port,min,max\nKiel,1,2\nOslo,3,4\n",
    ],
    [
      "a pivot's booleans and margins",
      "s,false,true\na,1,2\nb,3,4\nAll,4,6\n",
      "s,false,true\na,1,2\nb,3,4\n",
      "totals",
    ],
    [
      "levels that repeat",
      ",a,a,b,b\n,min,max,min,max\nx,1,2,3,4\ny,5,6,7,8\n",
      "column1,a min,a max,b min,b max\nx,1,2,3,4\ny,5,6,7,8\n",
    ],
    [
      "a task after a gap",
      "task,who\nFix the door,Bo\n\nCall the bank,\n",
      "task,who\nFix the door,Bo\nCall the bank,\n",
    ],
    [
      "no header and a first value that is missing",
      "Al,n/a\nBo,3\nCy,4\n",
      "column1,column2\nAl,\nBo,3\nCy,4\n",
    ],
    [
      "a closing balance",
      "day,text,sum\n2026-01-02,Rent,-5\n2026-01-03,Pay,9\n\nBalance,,104\n",
      "day,text,sum\n2026-01-02,Rent,-5\n2026-01-03,Pay,9\n",
      "totals (line 5)",
    ],
    [
      "psql's lines",
      " id | name\n----+-----\n  1 | Al\n  2 | Bo\n(2 rows)\n",
      "id,name\n1,Al\n2,Bo\n",
    ],
    [
      "mysql's lines",
      "+----+---+\n| id | n |\n+----+---+\n|  1 | A |\n|  2 | B |\n+----+---+\n",
      "id,n\n1,A\n2,B\n",
    ],
    ["a title as wide as the table", "Sales, March\n\nrep,qty\nA,1\nB,2\n", "rep,qty\nA,1\nB,2\n"],
    [
      "a short row",
      "a,b,c\n1,2,3\n4,5\n",
      "a,b,c\n1,2,3\n4,5,\n",
      "fewer than 3 fields with NULL (line 3)",
    ],
    ["a section's title", "id,n\n1,5\nNorth,\n2,6\n", "id,n\n1,5\n2,6\n", '1 row of text, "North"'],
    ["one column of decimal commas", "Menge\n1,5\n2,25\n", "Menge\n1.5\n2.25\n"],
    ["one column with a few commas", "name\nAl\nDoe, J\nBo\nCy\n", 'name\nAl\n"Doe, J"\nBo\nCy\n'],
    ["empty fields in quotes", '"a","b"\n"","1"\n"x",""\n', "a,b\n,1\nx,\n", ""],
    [
      "backslashes before quotes",
      'id,t\n1,"a \\"b\\", c"\n2,"d"\n',
      'id,t\n1,"a ""b"", c"\n2,d\n',
      "as a quote",
    ],
    [
      "stray quotes",
      'id\tt\n1\t"Weird Al\n2\tB\n3\t27" screen\n',
      'id,t\n1,"""Weird Al"\n2,B\n3,"27"" screen"\n',
      "unmatched quote as text in 1 row (line 2)",
    ],
  ]
) test(`a CSV with ${name}`, () => assertReads(text, csv, { note }));

const TWO_TABLES = "a,n\nx,1\ny,2\nz,3\n\nCosts\nb,m\nw,4\nv,5\n";

test("two tables in one file are refused, and the options that are named read each", async () => {
  await assertRefuses(TWO_TABLES, ["line 7", "--last-line 4", "--header 7"]);
  await assertReads(TWO_TABLES, "a,n\nx,1\ny,2\nz,3\n", { lastLine: 4 });
  await assertReads(TWO_TABLES, "b,m\nw,4\nv,5\n", { header: 7 });
});

test("a first line that may be a title or the only name is refused", async () => {
  const text = "name\nDoe, J\nRoe, K\nPoe, E\n";
  await assertRefuses(text, ["--header 1", "--header 2"]);
  await assertReads(text, 'name\n"Doe, J"\n"Roe, K"\n"Poe, E"\n', { header: 1 });
});

test("the header can be named, or declared absent", async () => {
  await assertReads("shop,10,20\nA,1,2\n", "shop,10,20\nA,1,2\n", { header: 1 });
  await assertReads("Al,Rome\nBo,Oslo\n", "column1,column2\nAl,Rome\nBo,Oslo\n", { header: 0 });
  await assertRefuses(CLEAN, "--header 9", { header: 9 });
});

test("raw keeps every row and cell, as text", () =>
  assertReads(
    "a,b\n 1 ,01/02/2026\n,\n2,n/a,extra\nTotal,3\n",
    'a,b,column3\n" 1 ",01/02/2026,\n,,\n2,n/a,extra\nTotal,3,\n',
    { raw: true, types: "text,text,text", note: "" },
  ));

for (
  const [name, content, parts, options] of [
    ["too many fields", `${CLEAN}Doe, J,1,2.00\n`, ["more than 3 fields", "line 5", "--raw"]],
    [
      "two tables of text",
      "name,city\nAl,Rome\nBo,Oslo\n\nteam,lead,size\nred,Al,x\n",
      "--header 5",
    ],
    ["a title or half a header", "name,\nAl,Rome\nBo,Oslo\n", "--header 2 or --header 1"],
    ["a cut in a quoted field", `${CLEAN}Milk,1,"2`, ["quote at line 5 is never closed"]],
    ["nothing", "", "t: the file is empty"],
    ["only delimiters", ",,\n,,\n", "is empty"],
    ["another charset", fromLatin1(CLEAN), ["not UTF-8", "iconv", "--encoding"]],
    ["a bad byte far down", fromLatin1(`a,b\n${"1,x\n".repeat(50_000)}2,é\n`), "not UTF-8"],
    ["an unknown charset", CLEAN, '"klingon" is not known', { encoding: "klingon" }],
    ["a cut gzip stream", gzipSync(CLEAN).subarray(0, 30), "damaged"],
    ["a PDF's start", "%PDF-1.7\n", "pdf format"],
    ["too many columns", `${"a,".repeat(20_000)}a\n`, "16384 columns"],
    ["an endless row", `a,b\n1,"${"x".repeat(9 << 20)}`, ["line 2", "8 MiB"]],
    ["a bad option", CLEAN, "--dates takes dmy or mdy", { dates: "ymd" }],
    ["a part", CLEAN, "It is a single table", { part: "Orders" }],
  ]
) test(`a CSV with ${name} is refused`, () => assertRefuses(content, parts, options));

test("the layout tells other tools how to read the file", async () => {
  const { file, table } = await read('Sales\n\na\tb\n"x\ty"\t1\nz\t\n', { name: "t.csv" });
  assertEquals([file.format, file.isGzipped, table.rowCount], ["tsv", false, 2]);
  assertEquals(table.layout, { header: "certain", line: 3, delimiter: "\t", quotes: "needed" });
  assertEquals(table.columns.map(({ nulls }) => nulls), [0, 1]);
});

test("prose, logs and code are told from tables", async () => {
  for (
    const text of [
      "Well, it rained all day.\nThen, at last, it stopped.\nSo, we went out.\n",
      "[2026-01-02 10:00:00,123] started\n[2026-01-02 10:00:01,456] stopped\n",
      "let a = 1;\nlet b = 2;\nprint(a);\n",
      "# settings\nname: x\nports:\n  - 80\n",
      "# Farm\n\n- hay, oats\n- milk, eggs\n",
    ]
  ) assertEquals((await open(text)).isPlausible, false, text);
  for (const text of [CLEAN, "name,city\nAl,Rome\n", "A,1\nB,2\n", "price\n12\n13\n"]) {
    assertEquals((await open(text)).isPlausible, true, text);
  }
});

test("generated tables read the same in every dialect, wherever a chunk ends", async () => {
  const { pick, int, chance } = seeded(9);
  for (let round = 0; round < 100; round++) {
    const delimiter = pick([",", ";", "\t", "|"]);
    const makers = [
      () => pick(["Al", "Smith, J", 'say "hi"', "a;b", "two\nlines", "é😀", "a|b", ""]),
      () => `${int(0, 999)}.${int(10, 99)}`,
      () => `2026-01-${int(10, 28)}`,
    ];
    const columns = [
      () => `${int(1, 9999)}`,
      ...Array.from({ length: int(1, 5) }, () => pick(makers)),
    ];
    const rows = [
      columns.map((_, i) => `column ${i}`),
      ...Array.from(
        { length: round % 40 ? int(3, 30) : 6000 },
        () => columns.map((make) => make()),
      ),
    ];
    const join = (row, mark) =>
      row.map((cell) =>
        cell.includes(mark) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell
      ).join(mark);
    const local = (cell) => delimiter === ";" ? cell.replace(".", ",") : cell;
    const padding = chance(0.5) ? delimiter.repeat(columns.length - 1) : "";
    const titles = pick([[], ["Report"], ["Report", ""], ["Report 2026", "By Al", ""]]);
    const text = [
      ...titles.map((title) => title + padding),
      ...rows.flatMap((row) => [join(row.map(local), delimiter), ...chance(0.1) ? [padding] : []]),
    ].join(pick(["\n", "\r\n", "\r"]));
    const { csv } = await read(toBytes(text)).catch((error) => ({ csv: error.message }));
    assertEquals(csv, lines(rows.map((row) => join(row, ","))), JSON.stringify(text.slice(0, 500)));
  }
});

test("whatever the rows, a scan finds the rows, NULLs and kinds that were described", async () => {
  const { pick, int, chance } = seeded(4);
  const families = [
    ["1", "-20", "1,5", "1.234", "1.234,50", "$3", "(4)", "9007199254740993", "inf", "1e3"],
    ["2026-01-02", "31/01/2026", "1.2.2026", "2026-01-02T03:04Z", "2026-01-02 03:04:05+01:00"],
    ["true", "FALSE"],
    ["9:05", "10:15:00"],
    ["[1]", "{}"],
    ["Al", "Total", "Source: x", "kg", "```", "a b c d"],
  ];
  const kinds = {
    integer: [Kind.Integer],
    bigint: [Kind.Integer, Kind.BigInteger],
    decimal: [Kind.Decimal, Kind.Float],
    date: [Kind.Date],
    datetime: [Kind.Date, Kind.DateTime],
    time: [Kind.Time],
    boolean: [Kind.Boolean],
    json: [Kind.Json],
    text: [Kind.Text],
  };
  let scanned = 0;
  for (let round = 0; round < 400; round++) {
    const columns = Array.from({ length: int(1, 3) }, () => pick(families));
    const cell = (family) =>
      chance(0.2) ? pick(["", "", "n/a", '""']) : pick(chance(0.05) ? pick(families) : family);
    const row = () => chance(0.1) ? "" : columns.map(cell).join(";");
    const text = lines(
      columns.map((_, i) => `c${i}`).join(";"),
      Array.from({ length: int(1, 6) }, row),
    );
    const table = await (await open(text, { raw: chance(0.1) })).read();
    if (table.doubts.length > 0) continue;
    const rows = await cellsOf(table);
    assertEquals(rows.length, table.rowCount, text);
    table.columns.forEach(({ type, nulls }, column) => {
      const found = rows.map((cells) => cells[column][0]).filter((kind) => kind !== Kind.Null);
      assertEquals([rows.length - found.length, found.filter((k) => !kinds[type].includes(k))], [
        nulls,
        [],
      ], text);
    });
    scanned++;
  }
  assert(scanned > 300);
});
