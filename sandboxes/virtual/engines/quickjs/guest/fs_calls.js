// The file system's calls, with Node's arguments and errors. `fs.js` makes its three styles of them.
const { coded, host, pack, refuseOptions, unsupported, wrongType } = require("./host.js");

const buffers = () => require("./buffer.js");
const optionsOf = (options) => typeof options === "string" ? { encoding: options } : options ?? {};
const modeOf = (mode) => typeof mode === "string" ? parseInt(mode, 8) : mode ?? undefined;

function pathOf(path) {
  if (typeof path === "string") return path;
  if (path instanceof Uint8Array) return buffers().toBuffer(path).toString();
  if (path?.protocol) return require("./url.js").fileURLToPath(path);
  throw wrongType("path", "of type string or an instance of Buffer or URL", path);
}

/** A path, or the number of an open file. */
const targetOf = (file) => typeof file === "number" ? file : file?.fd ?? pathOf(file);

/** Calls the host, and words a failure as Node does for `syscall` on `paths`. */
function attempt(syscall, paths, ...request) {
  try {
    return host(...request);
  } catch (error) {
    throw require("./fs_types.js").systemError(error, syscall, paths);
  }
}

function onPath(syscall, name, file, ...args) {
  const target = targetOf(file);
  return attempt(syscall, typeof target === "string" ? [target] : [], name, target, ...args);
}

function onPaths(syscall, name, from, to, ...args) {
  const paths = [pathOf(from), pathOf(to)];
  attempt(syscall, paths, name, ...paths, ...args);
}

const isUtf8 = (encoding) => encoding === "utf8" || encoding === "utf-8";

function dataOf(data, encoding) {
  const isReady = typeof data === "string" && isUtf8(encoding ?? "utf8");
  return pack(isReady ? data : buffers().toBuffer(data, encoding));
}

function statOf(syscall, file, options) {
  refuseOptions(`fs.${syscall}`, options, "bigint");
  if (options?.throwIfNoEntry === false && !host("kind", pathOf(file), syscall === "stat")) return;
  const { Stats } = require("./fs_types.js");
  return new Stats(...onPath(syscall, "stat", file, syscall !== "lstat"));
}

function writeFile(file, data, options, defaultFlag = "w") {
  const { encoding, flag = defaultFlag, mode } = optionsOf(options);
  onPath("open", "writeFile", file, dataOf(data, encoding), flag, modeOf(mode));
}

const positionOf = (position) => position !== null && position >= 0 ? Number(position) : undefined;

/** Reads `offset, length, position`, listed or named, as a part of `buffer` and a position. */
function windowOf(buffer, rest) {
  const named = typeof rest[0] === "object" && rest[0];
  const [offset, length, position] = named ? [named.offset, named.length, named.position] : rest;
  const part = buffers().toBuffer(buffer).subarray(offset ?? 0).subarray(0, length ?? Infinity);
  return [part, positionOf(position)];
}

const calls = {
  readFile(file, options) {
    const { encoding, flag } = optionsOf(options);
    if (isUtf8(encoding)) return onPath("open", "readFile", file, true, flag);
    const bytes = buffers().Buffer.from(onPath("open", "readFile", file, false, flag));
    return encoding ? bytes.toString(encoding) : bytes;
  },
  writeFile,
  appendFile: (file, data, options) => writeFile(file, data, options, "a"),
  open: (path, flags, mode) => onPath("open", "open", path, flags ?? "r", modeOf(mode)),
  close: (fd) => onPath("close", "close", fd),
  read(fd, buffer, ...rest) {
    const [room, position] = windowOf(buffer, rest);
    const bytes = new Uint8Array(onPath("read", "read", fd, room.length, position));
    room.set(bytes);
    return bytes.length;
  },
  write(fd, data, ...rest) {
    const isText = typeof data === "string";
    const [part, position] = isText ? [data, positionOf(rest[0])] : windowOf(data, rest);
    return onPath("write", "write", fd, dataOf(part, isText ? rest[1] : undefined), position);
  },
  fsync: (fd) => void onPath("fsync", "stat", fd),
  stat: (path, options) => statOf("stat", path, options),
  lstat: (path, options) => statOf("lstat", path, options),
  fstat: (fd, options) => statOf("fstat", fd, options),
  access(path, mode = 0) {
    const [bits] = onPath("access", "stat", path, true);
    if (mode & 1 && !(bits & 0o111)) {
      throw coded(Error, "EACCES", `EACCES: permission denied, access '${path}'`);
    }
  },
  readdir(path, options) {
    const { recursive, withFileTypes, encoding } = optionsOf(options);
    const root = pathOf(path);
    const found = [];
    const pending = [""];
    for (const below of pending) {
      const parent = below ? host("join", root, below) : root;
      for (const [name, kind] of onPath("scandir", "readdir", parent)) {
        const relative = below ? `${below}/${name}` : name;
        if (withFileTypes) found.push(new (require("./fs_types.js").Dirent)(name, kind, parent));
        else found.push(encoding === "buffer" ? buffers().toBuffer(relative) : relative);
        if (recursive && kind === "directory") pending.push(relative);
      }
    }
    return found;
  },
  mkdir(path, options) {
    const mode = modeOf(typeof options === "object" ? options?.mode : options);
    return onPath("mkdir", "mkdir", path, Boolean(options?.recursive), mode);
  },
  mkdtemp(prefix) {
    const path = pathOf(prefix) + Math.random().toString(36).slice(2, 8);
    calls.mkdir(path, 0o700);
    return path;
  },
  rm(path, { force, recursive } = {}) {
    if (force && !host("kind", pathOf(path), false)) return;
    onPath("rm", "remove", path, recursive ? "tree" : "file");
  },
  rmdir: (path, options) => onPath("rmdir", "remove", path, options?.recursive ? "tree" : "empty"),
  unlink: (path) => onPath("unlink", "remove", path, "file"),
  rename: (from, to) => onPaths("rename", "rename", from, to),
  copyFile: (from, to, mode) => onPaths("copyfile", "copyFile", from, to, Boolean(mode & 1)),
  cp(from, to, options = {}) {
    refuseOptions("fs.cp", options, "preserveTimestamps", "mode");
    const { recursive, force = true, errorOnExist, filter, dereference, verbatimSymlinks } =
      options;
    const isWanted = filter ? filter(from, to) : true;
    if (isWanted instanceof Promise) {
      throw unsupported("An async filter of fs.cp", "drop the async");
    }
    if (!isWanted) return;
    const stats = dereference ? calls.stat(from) : calls.lstat(from);
    if (stats.isDirectory()) {
      if (!recursive || `${host("resolve", to)}/`.startsWith(`${host("resolve", from)}/`)) {
        const problem = recursive ? "into itself" : "without the option recursive";
        throw coded(Error, "ERR_FS_EISDIR", `Cannot copy the directory '${from}' ${problem}`);
      }
      calls.mkdir(to, { recursive });
      for (const name of calls.readdir(from)) {
        calls.cp(host("join", from, name), host("join", to, name), options);
      }
    } else if (force || errorOnExist || !host("kind", to)) {
      calls.mkdir(host("dirname", to), { recursive: true });
      if (!stats.isSymbolicLink()) return calls.copyFile(from, to, force ? 0 : 1);
      const target = calls.readlink(from);
      calls.symlink(verbatimSymlinks ? target : host("resolve", from, "..", target), to);
    }
  },
  link: (from, to) => onPaths("link", "link", from, to),
  symlink: (target, path) => onPaths("symlink", "symlink", target, path),
  readlink: (path) => onPath("readlink", "readlink", path),
  realpath: (path) => onPath("realpath", "realpath", path),
  chmod: (path, mode) => onPath("chmod", "chmod", path, modeOf(mode)),
  truncate: (file, size) => onPath("open", "truncate", file, size ?? 0),
  ftruncate: (fd, size) => onPath("ftruncate", "truncate", fd, size ?? 0),
  utimes(path, _accessed, modified) {
    onPath("utime", "setTime", path, modified instanceof Date ? +modified : modified * 1000);
  },
};

const chdir = (path) => onPath("chdir", "chdir", path);

module.exports = { calls, chdir, optionsOf, pathOf };
