const { defineAbsent, host, pack } = require("./host.js");
const { state } = require("./loop.js");

const counts = new Map();
const timers = new Map();
let indentation = "";

const isPlain = (value) =>
  typeof value === "string" || (typeof value === "number" && !Object.is(value, -0));

function format(args) {
  // Most calls print strings and numbers, and need not load the inspector.
  if (args.length === 1 && typeof args[0] === "string") return args[0];
  if (args.every(isPlain) && !String(args[0]).includes("%")) return args.join(" ");
  return require("./format.js").formatWithOptions({}, ...args);
}

function print(fd, args) {
  const text = format(args);
  const line = `${indentation ? indentation + text.replaceAll("\n", `\n${indentation}`) : text}\n`;
  // A script may have replaced `process.stdout.write` to capture what is printed.
  if (state.process) state.process[fd === 1 ? "stdout" : "stderr"].write(line);
  else host("print", fd, pack(line));
}

const log = (...args) => print(1, args);
const error = (...args) => print(2, args);

function group(...label) {
  if (label.length > 0) log(...label);
  indentation += "  ";
}

function timeLog(label = "default", ...args) {
  if (!timers.has(label)) return error(`Warning: No such label '${label}'`);
  const ms = host("uptime") - timers.get(label);
  const elapsed = ms >= 1000 ? `${(ms / 1000).toFixed(3)}s` : `${Number(ms.toFixed(3))}ms`;
  log("%s: %s", label, elapsed, ...args);
}

module.exports = {
  log,
  info: log,
  debug: log,
  error,
  warn: error,
  dir(value, options) {
    log(require("./inspect.js").inspect(value, { customInspect: false, ...options }));
  },
  table(data, columns) {
    log(Object(data) === data ? require("./table.js").formatTable(data, columns) : data);
  },
  trace(...args) {
    error(new Error().stack.replace("Error", () => `Trace: ${format(args)}`));
  },
  assert(condition, ...args) {
    if (!condition) error(args.length ? `Assertion failed: ${format(args)}` : "Assertion failed");
  },
  count(label = "default") {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    log(`${label}: ${counts.get(label)}`);
  },
  countReset: (label = "default") => void counts.delete(label),
  group,
  groupCollapsed: group,
  groupEnd: () => void (indentation = indentation.slice(2)),
  time: (label = "default") => void timers.set(label, host("uptime")),
  timeLog,
  timeEnd(label = "default") {
    timeLog(label);
    timers.delete(label);
  },
  // As in Node, when the output is no terminal.
  clear() {},
};
defineAbsent(module.exports, "console", "Console", "write util.format(...) to the stream");
