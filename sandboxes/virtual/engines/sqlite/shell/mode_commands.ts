import { unsupported } from "../../../process/process.ts";
import { DEFAULT_MODE, type Mode, MODE_NAMES, switchMode } from "../output/mode.ts";
import type { Call, DotCommand } from "./call.ts";
import { optionName } from "./words.ts";

const MAX_WIDTH = 10_000;
const QUOTINGS = ["off", "sql", "csv", "html", "tcl", "json"] as const;
const ABSENT = /^(?:-(?:\w*limits?|multiinsert|screenwidth|sw|tag|textjsonb|v|verbose)|split|tty)$/;

/** The values of `-escape`. */
export const ESCAPES = ["ascii", "symbol", "off"] as const;

function widthOf(word: string): number {
  return Math.max(-MAX_WIDTH, Math.min(MAX_WIDTH, parseInt(word) || 0));
}

function oneOf<Choice extends string>(value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw unsupported(`the value "${value}" in .mode`, `use one of: ${choices.join(" ")}`);
}

function titles(value: string): Partial<Mode> {
  if (value === "on" || value === "off") return { headers: value === "on" };
  return { headers: true, titleQuoting: oneOf(value, QUOTINGS) };
}

/** The options of `.mode` that take a value. */
const SETTINGS: Readonly<Record<string, (value: string, call: Call) => Partial<Mode>>> = {
  "-align": (value) => ({ align: value.toUpperCase() }),
  "-blob-quote": (value) => ({
    blobs: oneOf(value, ["auto", "text", "sql", "hex", "tcl", "json"] as const),
  }),
  "-border": (value, call) => ({ border: call.boolean(value) }),
  "-colsep": (columnSeparator) => ({ columnSeparator }),
  "-escape": (value) => ({ escape: oneOf(value === "auto" ? "ascii" : value, ESCAPES) }),
  "-null": (nullText) => ({ nullText }),
  "-quote": (value) => ({ quoting: oneOf(value === "on" ? "sql" : value, QUOTINGS) }),
  "-rowsep": (rowSeparator) => ({ rowSeparator }),
  "-tablename": (table) => ({ table }),
  "-title": titles,
  "-titles": titles,
  "-widths": (value) => ({ widths: value.split(/[ ,]+/).filter(Boolean).map(widthOf) }),
  "-wordwrap": (value, call) => ({ wordWrap: call.boolean(value) }),
  "-wrap": (value) => ({ wrap: Math.abs(widthOf(value)) }),
};

const FLAGS: Readonly<Record<string, Partial<Mode>>> = {
  "-noquote": { quoting: "off" },
  "-quote": { quoting: "sql" },
  "-reset": DEFAULT_MODE,
  "-ww": { wordWrap: true },
};

function mode(call: Call): void {
  const { session, args } = call;
  if (args.length === 0) return session.write(`.mode ${session.mode.name}\n`);
  for (let i = 0; i < args.length; i++) {
    const word = args[i];
    const option = optionName(word);
    const hasValue = i + 1 < args.length && !(option === "-quote" && optionName(args[i + 1]));
    if (MODE_NAMES.includes(word)) {
      session.mode = switchMode(session.mode, word);
      if (word === "insert" && hasValue && !optionName(args[i + 1])) session.mode.table = args[++i];
    } else if (ABSENT.test(option ?? word)) {
      throw unsupported(`.mode ${word}`, "shape the values in SQL, as with substr()");
    } else if (option === undefined) {
      throw call.error(`unknown mode; use one of: ${MODE_NAMES.join(" ")}`, i);
    } else if (option in SETTINGS && hasValue) {
      session.mode = { ...session.mode, ...SETTINGS[option](args[++i], call) };
    } else if (option in FLAGS) {
      session.mode = { ...session.mode, ...FLAGS[option] };
    } else if (option === "-once") {
      session.modeAfterNext = { ...session.mode };
    } else if (option === "-list") {
      session.write(`available modes: ${MODE_NAMES.join(" ")}\n`);
    } else {
      throw call.error(option in SETTINGS ? "missing argument" : "bad option", i);
    }
  }
}

/** The dot commands that change how results are printed. */
export const MODE_COMMANDS: Readonly<Record<string, DotCommand>> = {
  headers(call) {
    const headers = call.boolean(call.expect(".headers on|off", 1)[0]);
    Object.assign(call.session.mode, { headers, headersChosen: true });
  },
  mode,
  nullvalue(call) {
    [call.session.mode.nullText] = call.expect(".nullvalue STRING", 1);
  },
  separator(call) {
    const { mode } = call.session;
    [mode.columnSeparator, mode.rowSeparator = mode.rowSeparator] = call.expect(
      ".separator COL ?ROW?",
      1,
      2,
    );
  },
  width({ session, args }) {
    session.mode.widths = args.map(widthOf);
  },
};
