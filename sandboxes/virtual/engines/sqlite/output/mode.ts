/** How rows are laid out. */
export type Layout =
  | "box"
  | "column"
  | "count"
  | "html"
  | "insert"
  | "jobject"
  | "json"
  | "line"
  | "list"
  | "markdown"
  | "off"
  | "table";

/** How text is quoted. */
export type Quoting = "off" | "sql" | "csv" | "html" | "tcl" | "json";

/** How a blob is written. */
export type BlobForm = "auto" | "text" | "sql" | "hex" | "tcl" | "json";

/** What stands for a control character: `^A`, `␁` or the character itself. */
export type Escape = "ascii" | "symbol" | "off";

/** Everything that decides how a result is printed. */
export interface Mode {
  name: string;
  layout: Layout;
  columnSeparator: string;
  rowSeparator: string;
  nullText: string;
  quoting: Quoting;
  titleQuoting: Quoting;
  blobs: BlobForm;
  escape: Escape;
  headers: boolean;
  /** Set by `.headers`, whose choice outlasts a change of mode. */
  headersChosen: boolean;
  border: boolean;
  /** 0 fits the data, and a negative width aligns right. */
  widths: readonly number[];
  /** `L`, `C` or `R` for each column. */
  align: string;
  /** The widest that a column grows, or 0. */
  wrap: number;
  wordWrap: boolean;
  /** The table that insert mode names. */
  table: string;
}

function list(
  columnSeparator: string,
  rowSeparator: string,
  quoting: Quoting = "off",
  nullText = "",
): Partial<Mode> {
  return { layout: "list", columnSeparator, rowSeparator, quoting, nullText };
}

function titled(layout: Layout): Partial<Mode> {
  return { layout, headers: true, nullText: "" };
}

/** What each mode sets. The other settings carry over from the mode before. */
const PRESETS: Readonly<Record<string, Partial<Mode>>> = {
  ascii: list("\x1f", "\x1e"),
  box: titled("box"),
  c: list(",", "\n", "tcl", "NULL"),
  column: titled("column"),
  count: { layout: "count" },
  csv: list(",", "\r\n", "csv"),
  html: { ...titled("html"), quoting: "html" },
  insert: { layout: "insert", quoting: "sql", nullText: "NULL" },
  jatom: list(",", "\n", "json", "null"),
  jobject: { layout: "jobject", quoting: "json", nullText: "null", rowSeparator: "\n" },
  json: { layout: "json", quoting: "json", nullText: "null" },
  line: { ...list(": ", "\n"), layout: "line" },
  list: list("|", "\n"),
  markdown: titled("markdown"),
  off: { layout: "off" },
  psql: { ...titled("table"), border: false },
  qbox: { ...titled("box"), quoting: "sql", titleQuoting: "off", nullText: "NULL" },
  quote: list(",", "\n", "sql", "NULL"),
  table: titled("table"),
  tabs: list("\t", "\n", "csv"),
  tcl: list(" ", "\n", "tcl", '""'),
};

/** The names that `.mode` takes. */
export const MODE_NAMES: readonly string[] = Object.keys(PRESETS);

/** The mode that the shell starts in. */
export const DEFAULT_MODE: Readonly<Mode> = {
  name: "list",
  layout: "list",
  columnSeparator: "|",
  rowSeparator: "\n",
  nullText: "",
  quoting: "off",
  titleQuoting: "off",
  blobs: "auto",
  escape: "ascii",
  headers: false,
  headersChosen: false,
  border: true,
  widths: [],
  align: "",
  wrap: 0,
  wordWrap: true,
  table: "tab",
};

/** The settings after a switch to one of {@linkcode MODE_NAMES}. */
export function switchMode(mode: Mode, name: string): Mode {
  const { quoting = "off", headers = false } = PRESETS[name];
  return {
    ...mode,
    name,
    quoting,
    titleQuoting: quoting,
    blobs: "auto",
    border: true,
    ...PRESETS[name],
    headers: mode.headersChosen ? mode.headers : headers,
  };
}
