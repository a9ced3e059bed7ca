// `util.format`: the placeholders of `console.log`.
const { inspect } = require("./inspect.js");

function hasOwnToString(value) {
  if (typeof value.toString !== "function") return false;
  if (typeof value[Symbol.toPrimitive] === "function" && !(value instanceof Date)) return true;
  let owner = value;
  while (!Object.hasOwn(owner, "toString")) owner = Object.getPrototypeOf(owner);
  const type = Object.hasOwn(owner, "constructor") && owner.constructor;
  return !type || globalThis[type.name] !== type || type.name === "Buffer";
}

const numeric = (convert) => (value, options) =>
  inspect(typeof value === "symbol" ? NaN : convert(value), { ...options, colors: false });

const PLACEHOLDERS = {
  s(value, options) {
    const isBuiltIn = typeof value === "object" && value !== null && !hasOwnToString(value);
    return isBuiltIn || typeof value === "number" || typeof value === "bigint"
      ? inspect(value, { ...options, depth: 0, colors: false, compact: 3 })
      : String(value);
  },
  d: numeric((value) => typeof value === "bigint" ? value : Number(value)),
  i: numeric((value) => typeof value === "bigint" ? value : parseInt(value)),
  f: numeric(parseFloat),
  j(value) {
    try {
      return String(JSON.stringify(value));
    } catch (error) {
      if (/circular/.test(error.message)) return "[Circular]";
      throw error;
    }
  },
  o: (value, options) => inspect(value, { ...options, showHidden: true, depth: 4 }),
  O: inspect,
  c: () => "",
};

function formatWithOptions(options, ...args) {
  if (typeof args[0] === "string" && args.length > 1) {
    const filled = args[0].replace(/%([sdifjoOc%])/g, (whole, letter) => {
      if (letter === "%") return "%";
      return args.length > 1 ? PLACEHOLDERS[letter](args.splice(1, 1)[0], options) : whole;
    });
    args[0] = filled;
  }
  return args.map((value) => typeof value === "string" ? value : inspect(value, options)).join(" ");
}

module.exports = { formatWithOptions };
