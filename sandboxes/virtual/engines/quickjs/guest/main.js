// Runs the application's bootstrap code, then the script.
const { defineLazy, host, settings } = require("./host.js");
const { compileScript, createModule, evaluate, isModule, namesOf, prepare } = require(
  "./commonjs.js",
);
const loop = require("./loop.js");

const INLINE_GLOBALS = "assert buffer child_process events os path querystring readline stream " +
  "string_decoder url util zlib";

function runBootstrap(source) {
  try {
    compileScript("(function () {", source, "\n})", "[bootstrap]")();
  } catch (error) {
    host("write", 2, `js-exec: bootstrap error: ${error?.message ?? error}\n`);
    host("exit", 1);
  }
}

function awaitTopLevel(promise) {
  loop.state.isAwaiting = true;
  promise.finally(() => loop.state.isAwaiting = false).catch(loop.fail);
}

function checkSyntax(source, filename, format) {
  if (format === "module" || isModule(source, filename)) {
    require("./esm.js").check(source, filename);
  } else compileScript("(function () {", source, "\n})", filename);
}

function defineGlobals(main) {
  const { isInline } = settings;
  const globals = { require: main.require, ...(isInline && namesOf(main)) };
  for (const [name, value] of Object.entries(globals)) defineLazy(globalThis, name, () => value);
  for (const name of isInline ? ["fs", ...INLINE_GLOBALS.split(" ")] : ["fs"]) {
    defineLazy(globalThis, name, () => main.require(name));
  }
}

function start() {
  const { bootstrap, filename, format, action } = settings;
  const main = createModule(filename, true);
  if (!settings.lacksRequire) defineGlobals(main);
  if (bootstrap) runBootstrap(bootstrap);
  for (const name of settings.preload ?? []) createModule("[preload]").require(name);

  const source = prepare(settings.source, filename);
  if (action === "check") return checkSyntax(source, filename, format);
  if (action === "print") {
    // An indirect eval gives the last statement's value, and unlike `compile` it can wait.
    const value = (0, eval)(source);
    return require("./process.js").on("exit", () => require("./console.js").log(value));
  }
  const asModule = () => awaitTopLevel(require("./esm.js").importMain(filename, source));
  if (format === "module") return asModule();
  evaluate(main, source, { asModule: format ? undefined : asModule, onAwait: awaitTopLevel });
}

module.exports = { start };
