// `import`. The engine links ES modules itself, and asks here for their names and their source.
const { loadBuiltin } = require("./builtins.js");
const { compileScript, directoryOf, isModule, load, prepare } = require("./commonjs.js");
const { defineHidden, host } = require("./host.js");
const { resolve } = require("./resolve.js");
const { scripts } = require("./stack.js");

// Generated source can reach values only through a global.
const VALUES = 'globalThis[Symbol.for("sluice.values")]';
const values = [];
defineHidden(globalThis, { [Symbol.for("sluice.values")]: values });
const refer = (value) => `${VALUES}[${values.push(value) - 1}]`;

let main;

function importMain(filename, source) {
  main = { filename, source };
  // Written as source, so that no tool takes it for an import of this file's.
  return require("./native.js").compile(["(name) => import(name)", "node:esm"])(filename);
}

function resolveImport(specifier, parent) {
  if (specifier === main?.filename) return specifier;
  return resolve(specifier, directoryOf(parent), "import");
}

/** Throws a module's syntax error, if it has one. Nothing of it runs. */
function check(source, filename) {
  const script = host("transpile", source, filename, "imports");
  compileScript(
    "(async function () {",
    script.replaceAll("import.meta", "module"),
    "\n})",
    filename,
  );
}

/** A module that exports a value as its default, and each of its properties by name. */
function facade(exports, hasNames = true) {
  const names = hasNames && Object(exports) === exports ? Object.keys(exports) : [];
  const lines = names.filter((name) => name !== "default").map((name, i) => {
    const quoted = JSON.stringify(name);
    return `const v${i} = all[${quoted}]; export { v${i} as ${quoted} };`;
  });
  return `const all = ${refer(exports)}; export default all; ${lines.join("")}`;
}

function withMeta(source, name) {
  let head = "";
  if (source.includes("import.meta")) {
    const { pathToFileURL } = require("./url.js");
    const [filename, dirname] = [host("resolve", name), directoryOf(name)];
    const meta = {
      dirname,
      filename,
      main: name === main?.filename,
      resolve(specifier) {
        const found = resolve(specifier, dirname, "import");
        return found[0] === "/" ? pathToFileURL(found).href : found.replace(/^(node:)?/, "node:");
      },
      url: pathToFileURL(filename).href,
    };
    head = `Object.assign(import.meta, ${refer(meta)});`;
  }
  scripts.get(name).shift = head.length;
  return head + source;
}

function sourceOf(name) {
  if (name === main?.filename) return withMeta(main.source, name);
  if (name[0] !== "/") return facade(loadBuiltin(name));
  if (name.endsWith(".json")) return facade(load(name), false);
  const source = prepare(require("./fs.js").readFileSync(name, "utf8"), name);
  return isModule(source, name) ? withMeta(source, name) : facade(load(name));
}

module.exports = { check, importMain, resolveImport, sourceOf };
