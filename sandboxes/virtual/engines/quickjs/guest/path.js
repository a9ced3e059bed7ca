const { host, wrongType } = require("./host.js");

function checked(path) {
  if (typeof path !== "string") throw wrongType("path", "of type string", path);
  return path;
}

const onHost = (name, count) => (...paths) => host(name, ...paths.slice(0, count).map(checked));

const path = {
  sep: "/",
  delimiter: ":",
  basename: (path, suffix = "") => host("basename", checked(path), checked(suffix)),
  dirname: onHost("dirname", 1),
  extname: onHost("extname", 1),
  isAbsolute: (path) => checked(path).startsWith("/"),
  join: onHost("join"),
  normalize: onHost("normalize", 1),
  relative: onHost("relative", 2),
  resolve: onHost("resolve"),
  toNamespacedPath: (path) => path,
  parse(whole) {
    const [base, ext] = [path.basename(whole), path.extname(whole)];
    const root = path.isAbsolute(whole) ? "/" : "";
    const dir = whole.slice(0, Math.max(0, whole.lastIndexOf(base) - 1));
    const name = base.slice(0, base.length - ext.length);
    return { root, dir: base && dir || root, base, ext, name };
  },
  format({ root = "", dir = root, base, name = "", ext = "" }) {
    const file = base || name + (ext && ext[0] !== "." ? `.${ext}` : ext);
    return !dir || dir === root ? root + file : `${dir}/${file}`;
  },
};

module.exports = path.posix = path;
