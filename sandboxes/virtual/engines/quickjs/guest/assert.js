const { isDeepEqual } = require("./equality.js");

const show = (value) => require("./inspect.js").inspect(value, { depth: 6 });

class AssertionError extends Error {
  constructor({ message, actual, expected, operator }) {
    super(message);
    Object.assign(this, { code: "ERR_ASSERTION", actual, expected, operator });
  }
}
Object.defineProperty(AssertionError.prototype, "name", {
  value: "AssertionError",
  writable: true,
});

function raise(message, standard, details) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ message: message ?? standard, ...details });
  throw Object.assign(error, { generatedMessage: message === undefined });
}

function ok(value, message) {
  const details = { actual: value, expected: true, operator: "==" };
  if (!value) raise(message, "The expression evaluated to a falsy value", details);
}

const isLooselyEqual = (a, b) => a == b || Object.is(a, b);
const COMPARISONS = {
  equal: [isLooselyEqual, "loosely equal", "!="],
  strictEqual: [Object.is, "strictly equal", "!=="],
  deepEqual: [(a, b) => isDeepEqual(a, b, false), "loosely deep-equal", "!="],
  deepStrictEqual: [(a, b) => isDeepEqual(a, b, true), "strictly deep-equal", "!=="],
};

const methods = {};
for (const [name, [holds, words, sign]] of Object.entries(COMPARISONS)) {
  const negation = `not${name[0].toUpperCase()}${name.slice(1)}`;
  methods[name] = (actual, expected, message) => {
    if (holds(actual, expected)) return;
    const standard = name === "equal"
      ? `${show(actual)} == ${show(expected)}`
      : `Expected values to be ${words}:\n\n${show(actual)} ${sign} ${show(expected)}\n`;
    raise(message, standard, { actual, expected, operator: name });
  };
  methods[negation] = (actual, expected, message) => {
    if (!holds(actual, expected)) return;
    const standard = `Expected "actual" not to be ${words} to: ${show(expected)}`;
    raise(message, standard, { actual, expected, operator: negation });
  };
}

function fits(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected(error) === true;
  }
  const keys = [...Object.keys(expected), ...expected instanceof Error ? ["name", "message"] : []];
  return keys.every((key) =>
    expected[key] instanceof RegExp && typeof error?.[key] === "string"
      ? expected[key].test(error[key])
      : isDeepEqual(error?.[key], expected[key], true)
  );
}

/** `outcome` holds the `error`, if there was one. */
function expectFailure(outcome, operator, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  const details = { actual: outcome.error, expected, operator };
  const missing = `Missing expected ${operator === "throws" ? "exception" : "rejection"}.`;
  if (!("error" in outcome)) raise(message, missing, details);
  if (expected && !fits(outcome.error, expected)) {
    raise(message, `The error does not match ${show(expected)}: ${outcome.error}`, details);
  }
}

function expectSuccess(outcome, operator) {
  const details = { actual: outcome.error, operator };
  if ("error" in outcome) raise(undefined, `Got unwanted exception: ${outcome.error}`, details);
}

function outcomeOf(run) {
  if (typeof run !== "function") throw new TypeError('The "fn" argument must be a function');
  try {
    return { value: run() };
  } catch (error) {
    return { error };
  }
}

const settled = (run) =>
  (typeof run === "function" ? run() : run).then(() => ({}), (error) => ({ error }));

const matcher = (operator, wanted, words) => (actual, expected, message) => {
  if (typeof actual === "string" && expected.test(actual) === wanted) return;
  const standard = `The input ${words} the regular expression ${expected}. Input:\n\n${
    show(actual)
  }\n`;
  raise(message, standard, { actual, expected, operator });
};

Object.assign(methods, {
  AssertionError,
  ok,
  fail: (message) => raise(message, "Failed", { operator: "fail" }),
  ifError(value) {
    if (value === undefined || value === null) return;
    raise(undefined, `ifError got unwanted exception: ${value.message ?? show(value)}`);
  },
  match: matcher("match", true, "did not match"),
  doesNotMatch: matcher("doesNotMatch", false, "was expected to not match"),
  throws: (run, ...rest) => expectFailure(outcomeOf(run), "throws", ...rest),
  doesNotThrow: (run) => expectSuccess(outcomeOf(run), "doesNotThrow"),
  rejects: async (run, ...rest) => expectFailure(await settled(run), "rejects", ...rest),
  doesNotReject: async (run) => expectSuccess(await settled(run), "doesNotReject"),
});

const strict = Object.assign(ok.bind(), methods, {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
});
module.exports = Object.assign(ok, methods, { strict });
strict.strict = strict;
