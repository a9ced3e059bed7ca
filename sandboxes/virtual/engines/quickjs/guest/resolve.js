// Finds what a specifier names. `import` is as forgiving about extensions as `require`.
const { isBuiltin } = require("./builtins.js");
const { coded, host, wrongType } = require("./host.js");

const EXTENSIONS = ["", ".js", ".json", ".mjs", ".cjs", ".ts", ".mts", ".cts"];

function asFile(path) {
  // TypeScript files import each other by the names that they would be compiled to.
  const candidates = [...EXTENSIONS.map((end) => path + end), path.replace(/js$/, "ts")];
  const found = candidates.find((candidate) => host("kind", candidate) === "file");
  return found && host("realpath", found);
}

function manifestIn(directory) {
  const path = `${directory}/package.json`;
  return host("kind", path) === "file" ? require("./commonjs.js").load(path) : undefined;
}

/** The file that a package's `exports` or `imports` gives for a subpath. */
function exported(target, subpath, condition) {
  if (typeof target !== "object" || target === null) return subpath === "." ? target : undefined;
  if (subpath in target) return exported(target[subpath], ".", condition);
  for (const key of Object.keys(target).sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [start, end] = key.split("*");
    if (end === undefined || !subpath.startsWith(start) || !subpath.endsWith(end)) continue;
    const middle = subpath.slice(start.length, subpath.length - end.length);
    return exported(target[key], ".", condition)?.split("*").join(middle);
  }
  return Object.keys(target)
    .filter((key) => ["node", condition, "default"].includes(key))
    .map((key) => exported(target[key], subpath, condition))
    .find(Boolean);
}

function asFileOrDirectory(path) {
  const file = asFile(path);
  const entry = file ?? manifestIn(path)?.main;
  return file ?? (entry && asFile(`${path}/${entry}`) || asFile(`${path}/index`));
}

/** A file of the package that holds a directory, by an `#alias` or by the package's own name. */
function inOwnPackage(name, rest, directory, condition) {
  const manifest = manifestIn(directory);
  if (!manifest) {
    return directory !== "/" && inOwnPackage(name, rest, host("dirname", directory), condition);
  }
  const target = name.startsWith("#")
    ? exported(manifest.imports, name + rest, condition)
    : name === manifest.name && exported(manifest.exports, `.${rest}`, condition);
  return target && asFile(`${directory}/${target}`);
}

function asPackage(specifier, directory, condition) {
  const [, name, rest] = /^((?:@[^/]*\/)?[^/]*)(.*)$/s.exec(specifier);
  const own = inOwnPackage(name, rest, directory, condition);
  if (own) return own;
  for (let at = directory;; at = host("dirname", at)) {
    const root = `${at}/node_modules/${name}`;
    const target = exported(manifestIn(root)?.exports, `.${rest}`, condition);
    const found = asFileOrDirectory(target ? `${root}/${target}` : root + rest);
    if (found || at === "/") return found;
  }
}

/** Gives a file's real path, or the specifier itself for one of Node's modules. */
function resolve(specifier, directory, condition) {
  if (typeof specifier !== "string") throw wrongType("id", "of type string", specifier);
  if (isBuiltin(specifier)) return specifier;
  const path = specifier.startsWith("file:")
    ? require("./url.js").fileURLToPath(specifier)
    : specifier;
  const isPath = /^(\/|\.\.?(\/|$))/.test(path);
  const found = isPath
    ? asFileOrDirectory(host("resolve", directory, path))
    : asPackage(path, directory, condition);
  if (found) return found;
  const hint = isPath ? "" : ". There are no npm packages here; js-exec --help lists the modules";
  const code = condition === "import" ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND";
  throw coded(Error, code, `Cannot find module '${specifier}'${hint}`);
}

module.exports = { resolve };
