// `util.parseArgs`.
const { coded, refuseOptions, settings } = require("./host.js");

const failure = (kind, message) => coded(TypeError, `ERR_PARSE_ARGS_${kind}`, message);

/** Takes the first argument, which is an option, and gives its flag, name and attached value. */
function takeOption(args, options) {
  const arg = args.shift();
  if (arg.startsWith("--")) {
    const [, name, value] = /^--(.[^=]*)(?:=(.*))?$/s.exec(arg);
    return [`--${name}`, name, value];
  }
  const name = Object.keys(options).find((name) => options[name].short === arg[1]) ?? arg[1];
  const rest = arg.slice(2) || undefined;
  if (options[name]?.type === "string") return [arg.slice(0, 2), name, rest];
  if (rest) args.unshift(`-${rest}`);
  return [arg.slice(0, 2), name];
}

function check(flag, type, value, isAttached) {
  if (!type) throw failure("UNKNOWN_OPTION", `Unknown option '${flag}'`);
  const problem = type === "boolean"
    ? value !== undefined && "does not take an argument"
    : value === undefined
    ? "argument missing"
    : !isAttached && /^-./.test(value) && "argument is ambiguous";
  if (problem) throw failure("INVALID_OPTION_VALUE", `Option '${flag}' ${problem}`);
}

function parseArgs(config = {}) {
  refuseOptions("util.parseArgs", config, "allowNegative", "tokens");
  const { options = {}, strict = true, allowPositionals = !strict } = config;
  const args = [...config.args ?? require("./process.js").argv.slice(settings.isInline ? 1 : 2)];
  const values = Object.create(null);
  const positionals = [];
  while (args.length > 0) {
    if (args[0] === "--") {
      positionals.push(...args.splice(0).slice(1));
    } else if (!/^-./.test(args[0])) {
      positionals.push(args.shift());
    } else {
      const [flag, name, attached] = takeOption(args, options);
      const { type, multiple } = options[name] ?? {};
      const value = attached ?? (type === "string" ? args.shift() : undefined);
      if (strict) check(flag, type, value, attached !== undefined);
      values[name] = multiple ? [...values[name] ?? [], value ?? true] : value ?? true;
    }
  }
  if (positionals.length > 0 && !allowPositionals) {
    throw failure("UNEXPECTED_POSITIONAL", `Unexpected argument '${positionals[0]}'`);
  }
  for (const [name, option] of Object.entries(options)) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return { values, positionals };
}

module.exports = { parseArgs };
