// `require`, for the script's own files.
const { host, settings } = require("./host.js");
const { compile } = require("./native.js");
const { scripts } = require("./stack.js");

// Outside an async function, `await (x)` parses too: as a call.
const AMBIGUOUS_AWAIT = /(?<!\bfor )\bawait\s*[([`]/;
const MODULE_SYNTAX = /(?:^|[;}])\s*(?:import\b\s*[^\s(]|export\b)|\bimport\.meta\b|\bawait\b/m;

const cache = Object.create(null);
let main;

const isTypeScript = (filename) => /\.[cm]?ts$/.test(filename);
const directoryOf = (filename) => filename[0] === "/" ? host("dirname", filename) : host("cwd");

/** Makes a file's text into JavaScript that can be wrapped. Lines keep their numbers. */
function prepare(text, filename) {
  const source = text.replace(/^\uFEFF/, "").replace(/^#!/, "//");
  scripts.set(filename, { source, shift: 0 });
  const hasTypes = filename === settings.filename ? settings.hasTypes : isTypeScript(filename);
  return hasTypes ? host("transpile", source, filename, "typescript") : source;
}

/** Evaluates source between a wrapper's two halves. */
function compileScript(head, source, tail, filename) {
  scripts.set(filename, { source, ...scripts.get(filename), shift: head.length });
  return compile([head + source + tail, filename]);
}

/** The variables that a CommonJS file sees. */
function namesOf(module) {
  const { exports, require, filename, path } = module;
  return { exports, require, module, __filename: filename, __dirname: path };
}

/**
 * Runs source as CommonJS. What only parses as an ES module is left to `asModule`. With `onAwait`,
 * the top level may use `await`, and then that is given its promise.
 */
function evaluate(module, source, { asModule, onAwait } = {}) {
  const names = namesOf(module);
  const mayAwait = onAwait && source.includes("await");
  const kinds = !mayAwait ? [""] : AMBIGUOUS_AWAIT.test(source) ? ["async"] : ["", "async"];
  let failure;
  for (const kind of kinds) {
    // The inner function lets the file declare a `require` or `__dirname` of its own.
    const head = `(function (${Object.keys(names)}) { return ${kind} () => {`;
    let wrapper;
    try {
      wrapper = compileScript(head, source, "\n}})", module.filename);
    } catch (error) {
      failure = error;
      continue;
    }
    const result = wrapper.apply(module.exports, Object.values(names))();
    return kind && onAwait(result);
  }
  if (asModule && MODULE_SYNTAX.test(source)) return asModule();
  throw failure;
}

/** Whether a file is an ES module, by its extension or else by its syntax. */
function isModule(source, filename) {
  if (/\.[cm][jt]s$/.test(filename)) return /\.m[jt]s$/.test(filename);
  if (!MODULE_SYNTAX.test(source)) return false;
  try {
    return !compileScript("(function () {", source, "\n})", filename);
  } catch {
    return true;
  }
}

function parseJson(text, filename) {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new SyntaxError(`${filename}: ${error.message}`);
  }
}

/** The exports of a file. An ES module is rewritten as CommonJS, since this cannot wait. */
function load(filename, parent) {
  if (filename in cache) return cache[filename].exports;
  const module = cache[filename] = Object.assign(createModule(filename), { parent });
  try {
    const text = require("./fs.js").readFileSync(filename, "utf8");
    if (filename.endsWith(".json")) {
      module.exports = parseJson(text, filename);
    } else {
      const source = prepare(text, filename);
      const asModule = () => evaluate(module, host("transpile", source, filename, "imports"));
      evaluate(module, source, { asModule });
    }
  } catch (error) {
    delete cache[filename];
    throw error;
  }
  module.loaded = true;
  return module.exports;
}

function createModule(filename, isMain = false) {
  const module = {
    id: isMain ? "." : filename,
    path: directoryOf(filename),
    exports: {},
    filename,
  };
  const resolve = (specifier) => require("./resolve.js").resolve(specifier, module.path, "require");
  module.require = (specifier) => {
    const found = resolve(specifier);
    return found[0] === "/" ? load(found, module) : require("./builtins.js").loadBuiltin(found);
  };
  if (isMain) main = cache[filename] = module;
  Object.assign(module.require, { resolve, cache, main });
  return module;
}

module.exports = {
  compileScript,
  createModule,
  directoryOf,
  evaluate,
  isModule,
  load,
  namesOf,
  prepare,
};
