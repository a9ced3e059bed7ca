// Calls to the host. Only primitives, ArrayBuffers and arrays of them cross.
const { call, checkCanWait, wait } = require("./native.js");

const PIECE = 1 << 20;

/** Makes an error of the `[type, message, code]` that the host threw. */
function revive(thrown) {
  if (!Array.isArray(thrown)) return thrown;
  const [type, message, code] = thrown;
  const error = new ({ TypeError, RangeError, SyntaxError }[type] ?? Error)(message);
  if (code !== undefined) error.code = code;
  return error;
}

/** Calls a host function by name, and waits for its answer. */
function host(...request) {
  try {
    return call(request);
  } catch (thrown) {
    if (thrown !== "pending") throw revive(thrown);
  }
  try {
    checkCanWait();
  } catch (thrown) {
    throw revive(thrown);
  }
  wait();
  const [failure, value] = call(["awaited"]);
  if (failure) throw revive(failure);
  return value;
}

/** Readies text or bytes as an argument. Much data goes ahead in pieces, to save copies of it. */
function pack(data) {
  const isText = typeof data === "string";
  const size = isText ? data.length : data.byteLength;
  if (isText && size <= PIECE) return data;
  if (size === undefined) throw wrongType("data", "of type string or an instance of Buffer", data);
  const offset = data.byteOffset ?? 0;
  const piece = (at) =>
    isText
      ? data.slice(at, at + PIECE)
      : (data.buffer ?? data).slice(offset + at, offset + Math.min(size, at + PIECE));
  if (size <= PIECE) return piece(0);
  for (let at = 0; at < size; at += PIECE) host("stage", piece(at), at === 0);
  return null;
}

/** An error with one of Node's codes. */
function coded(Type, code, message) {
  return Object.assign(new Type(message), { code });
}

/** Node's error for an argument of the wrong type. */
function wrongType(name, expected, value) {
  const received = value === null || value === undefined
    ? value
    : typeof value === "object"
    ? `an instance of ${value.constructor?.name ?? "Object"}`
    : `type ${typeof value} (${require("./inspect.js").inspect(value)})`;
  const message = `The "${name}" argument must be ${expected}. Received ${received}`;
  return coded(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

/** The error for a part of Node that is absent. */
function unsupported(feature, wayRound = "use python3 or a shell command") {
  return coded(Error, "ERR_NOT_SUPPORTED", `${feature} is not supported here; ${wayRound}`);
}

/** Throws if one of the options that Node knows and we lack is set. */
function refuseOptions(api, options, ...names) {
  const name = names.find((name) => options?.[name] !== undefined && options[name] !== false);
  if (name) throw unsupported(`The option "${name}" of ${api}`, "leave it out");
}

/** Defines properties as classes do: writable, but not listed. */
function defineHidden(target, members) {
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(target, key, { value: members[key], writable: true, configurable: true });
  }
  return target;
}

/** The engine says only "not a function", so each function that we lack says its own name. */
function defineAbsent(target, label, names, wayRound) {
  for (const name of names.split(" ")) {
    const value = function () {
      throw unsupported(`${label}.${name}`, wayRound);
    };
    // Those of a module are listed, so that they can be imported by name.
    const enumerable = !Object.hasOwn(target, "constructor");
    Object.defineProperty(target, name, { value, enumerable, writable: true, configurable: true });
  }
}

/** Defines a property whose value is made on first use. */
function defineLazy(target, name, make, enumerable = false) {
  const settle = (value) =>
    Object.defineProperty(target, name, { value, enumerable, writable: true, configurable: true });
  const get = () => settle(make())[name];
  function set(value) {
    // What inherits the property gets one of its own, and leaves this one as it was.
    settle(this === target ? value : make());
    this[name] = value;
  }
  Object.defineProperty(target, name, { get, set, enumerable, configurable: true });
}

module.exports = {
  INSPECT: Symbol.for("nodejs.util.inspect.custom"),
  coded,
  defineAbsent,
  defineHidden,
  defineLazy,
  host,
  pack,
  refuseOptions,
  revive,
  settings: JSON.parse(host("settings")),
  unsupported,
  wrongType,
};
