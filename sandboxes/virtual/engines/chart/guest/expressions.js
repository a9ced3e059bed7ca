// Makes the spec's expressions strict. In JavaScript null * 2 is 0, and a date's text is neither
// before nor after a date, so a filter or a calculation would be wrong without a word.
const vega = require("vega");
const { Fault, show } = require("./faults.js");
const { asWritten, isDateText, isNumeric, toTime } = require("./values.js");

const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};
const ARITHMETIC = new Set(["+", "-", "*", "/", "%"]);
/** The functions whose first argument is a date. */
const DATE_FUNCTION =
  /^(utc)?(date|day|dayofyear|year|quarter|month|week|hours|minutes|seconds|milliseconds)$|^(time|toDate|timeFormat|utcFormat)$/;
/** The functions that would make a number of null. */
const MATH_FUNCTION = /^(abs|ceil|floor|round|sqrt|exp|log|pow|format)$/;

const isNull = (value) => value === null || value === undefined;

function toNumber(value, source) {
  if (isDateText(value) || value instanceof Date) return toTime(value, source);
  if (isNumeric(value)) return +value;
  if (typeof value === "number") return value;
  throw new Fault(
    `${source} is ${show(value)}, which is neither a number nor a date. Clean the column, or ` +
      `leave such rows out first, with {"filter": "isFinite(toNumber(${source}))"}`,
  );
}

function operate(operator, a, b, left, right) {
  const apply = OPERATORS[operator];
  if (typeof a === "number" && typeof b === "number") return apply(a, b);
  const isEquality = operator === "==" || operator === "!=";
  const texts = [a, b].filter((value) => typeof value === "string");
  if (operator === "+" && texts.length > 0) return a + b;
  if (isNull(a) || isNull(b)) {
    return isEquality ? apply(a ?? null, b ?? null) : ARITHMETIC.has(operator) ? null : false;
  }
  if (texts.length === 2 && !ARITHMETIC.has(operator)) return apply(a, b);
  if (isEquality && texts.some((text) => !isNumeric(text) && !isDateText(text))) {
    return apply(String(a), String(b));
  }
  return apply(toNumber(a, left), toNumber(b, right));
}

/** The reader has made ISO dates of what it could, so the format may no longer apply. */
function parsedTime(parsed, text, source) {
  if (parsed !== null || isNull(text)) return parsed;
  if (isDateText(text)) return new Date(toTime(text, source));
  throw new Fault(`${source} is ${show(text)}, which does not fit the date format. Correct that`);
}

const FUNCTIONS = {
  asWritten,
  operate,
  parsedTime,
  toTime,
  // Text is left for a later check to name.
  toFigure: (value) => typeof value === "string" && isNumeric(value) ? +value : value,
  inRange: (value, range, source) =>
    !isNull(value) &&
    vega.inrange(toNumber(value, source), range.map((end) => toNumber(end, source))),
};
for (const [name, run] of Object.entries(FUNCTIONS)) vega.expressionFunction(name, run);

/** The field that a node reads, if it is one like `datum.price`. */
function fieldOf({ type, object, property, computed }) {
  if (type !== "MemberExpression" || object.name !== "datum") return undefined;
  return computed ? property.value?.toString() : property.name;
}

/** An expression's source, with `rewrite` in place of its parts where that gives something. */
function print(node, rewrite) {
  const part = (inner) => print(inner, rewrite);
  const own = rewrite?.(node);
  if (own !== undefined) return own;
  switch (node.type) {
    case "Literal":
      return node.raw;
    case "Identifier":
      return node.name;
    case "MemberExpression":
      return part(node.object) +
        (node.computed ? `[${part(node.property)}]` : `.${node.property.name}`);
    case "CallExpression":
      return `${part(node.callee)}(${node.arguments.map(part).join(", ")})`;
    case "ArrayExpression":
      return `[${node.elements.map(part).join(", ")}]`;
    case "ObjectExpression":
      return `{${
        node.properties.map(({ key, value }) => `${print(key)}: ${part(value)}`).join(", ")
      }}`;
    case "UnaryExpression":
      return `(${node.operator}${part(node.argument)})`;
    case "ConditionalExpression":
      return `(${part(node.test)} ? ${part(node.consequent)} : ${part(node.alternate)})`;
    default:
      return `(${part(node.left)} ${node.operator} ${part(node.right)})`;
  }
}

function strict(node) {
  const part = (inner) => print(inner, strict);
  const source = (inner) => JSON.stringify(print(inner));
  const field = fieldOf(node);
  if (field !== undefined) return `asWritten(${print(node)}, ${JSON.stringify(field)})`;
  const operator = node.type === "BinaryExpression" && node.operator.slice(0, 2);
  if (Object.hasOwn(OPERATORS, operator)) {
    const { left, right } = node;
    return `operate("${operator}", ${part(left)}, ${part(right)}, ${source(left)}, ${
      source(right)
    })`;
  }
  if (node.type !== "CallExpression" || node.arguments.length === 0) return undefined;
  const { callee: { name = "" }, arguments: [first, ...others] } = node;
  const call = (value) => `${name}(${[value, ...others.map(part)].join(", ")})`;
  const unlessNull = (result) => `(${print(first)} == null ? null : ${result})`;
  if (name === "inrange" && others.length === 1) {
    return `inRange(${part(first)}, ${part(others[0])}, ${source(first)})`;
  }
  if (name === "timeParse" || name === "utcParse") {
    return `parsedTime(${call(part(first))}, ${part(first)}, ${source(first)})`;
  }
  if (DATE_FUNCTION.test(name)) {
    return unlessNull(
      call(`toTime(${part(first)}, ${JSON.stringify(fieldOf(first) ?? print(first))})`),
    );
  }
  return MATH_FUNCTION.test(name) && fieldOf(first) ? unlessNull(call(part(first))) : undefined;
}

/** Gives the strict form of an expression, and calls `onField` for each field that it reads. */
function strictExpression(text, onField) {
  let tree;
  try {
    tree = vega.parseExpression(text);
  } catch (error) {
    throw new Fault(
      `${show(text)} is not a Vega expression (${error.message}). Write it like ` +
        `datum.a > 1 && datum['b c'] == 'x'`,
    );
  }
  print(tree, (node) => void (fieldOf(node) !== undefined && onField(fieldOf(node))));
  return print(tree, strict);
}

const COMPARISONS = { equal: "==", lt: "<", lte: "<=", gt: ">", gte: ">=" };

/** A predicate like `{field, gt}` as an expression, unless it needs Vega-Lite's own handling. */
function expressionOf({ field, timeUnit, ...tests }) {
  const [[test, given]] = Object.entries(tests);
  const isPlain = [given].flat().every((value) => value === null || typeof value !== "object");
  if (timeUnit || !isPlain || test === "valid") return undefined;
  const value = `datum${
    vega.splitAccessPath(field).map((key) => `[${JSON.stringify(key)}]`).join("")
  }`;
  const compare = (operator, other) =>
    other === null ? "true" : `${value} ${operator} ${JSON.stringify(other)}`;
  if (test === "oneOf") return given.map((one) => compare("==", one)).join(" || ") || "false";
  if (test !== "range") return compare(COMPARISONS[test], given);
  const [low, high] = given.includes(null) || given[0] <= given[1] ? given : given.toReversed();
  return `${compare(">=", low)} && ${compare("<=", high)}`;
}

module.exports = { expressionOf, strictExpression };
