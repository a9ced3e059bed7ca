// Errors as V8 words them, with only the script's own frames.

const WORDINGS = [
  [/^cannot read property '(.*)' of (\w+)$/s, "Cannot read properties of $2 (reading '$1')"],
  [/^cannot set property '(.*)' of (\w+)$/s, "Cannot set properties of $2 (setting '$1')"],
  [/^(\S+) is not initialized$/, "Cannot access '$1' before initialization"],
  [/^Date value is NaN$/, "Invalid time value"],
  [/^empty array$/, "Reduce of empty array with no initial value"],
  [/^circular reference$/, "Converting circular structure to JSON"],
  [/^invalid array length$/, "Invalid array length"],
  [/^BigInt are forbidden in JSON.stringify$/, "Do not know how to serialize a BigInt"],
  [
    /^(Blob|File|FormData|(Read|Writ)ableStream|TransformStream) is not defined$/,
    "$&; there are no Blobs or web streams here, so use Buffer or node:stream",
  ],
  [/^require is not defined$/, "$& in ES module scope, you can use import instead"],
];

/** The text of each script that has run, and the columns that its wrapper adds to line 1. */
const scripts = new Map();

function formatFrame(frame) {
  const [file, line] = [frame.getFileName(), frame.getLineNumber()];
  const shift = line === 1 ? scripts.get(file)?.shift ?? 0 : 0;
  const place = `${file}:${line}:${Math.max(1, frame.getColumnNumber() - shift)}`;
  const name = frame.getFunctionName();
  return name && name[0] !== "<" ? `\n    at ${name} (${place})` : `\n    at ${place}`;
}

function formatStack(error, frames) {
  if (error instanceof Error && error.name !== "Error") {
    const wording = WORDINGS.find(([pattern]) => pattern.test(error.message));
    if (wording) error.message = error.message.replace(...wording);
  }
  const own = frames.filter((frame) => scripts.has(frame.getFileName()));
  // Node reads the name later than we can, by when a class has usually set it to its own.
  const type = error.constructor;
  const isRenamed = type !== Error && /\bname\s*=/.test(String(type));
  const named = isRenamed ? { name: type.name, message: error.message } : error;
  return Error.prototype.toString.call(named) + own.map(formatFrame).join("");
}

/** The line that an error came from, as Node shows it. Of a long line, the part nearby. */
function excerpt(error) {
  const place = /^ {4}at (?:.* \()?(.+):(\d+):(\d+)\)?$/m.exec(error?.stack);
  const text = place && scripts.get(place[1])?.source.split("\n")[place[2] - 1];
  if (!text) return "";
  const start = Math.max(0, place[3] - 80);
  const shown = text.slice(start, start + 140);
  const lead = shown.slice(0, place[3] - 1 - start).replace(/[^\t]/g, " ");
  return `${place[1]}:${place[2]}\n${shown}\n${lead}^\n\n`;
}

/** What is printed for an exception that nothing caught. */
function describeUncaught(error) {
  const shown = require("./inspect.js").inspect(error);
  return error instanceof Error ? `${excerpt(error)}${shown}\n` : `Uncaught ${shown}\n`;
}

module.exports = { describeUncaught, formatStack, scripts };
