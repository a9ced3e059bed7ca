// What the file system's calls give and throw.
const { defineLazy } = require("./host.js");

const KINDS = { 0o04: "directory", 0o10: "file", 0o12: "symlink", 0o01: "pipe" };
const ERRORS = {
  EPERM: [1],
  ENOENT: [2],
  EBADF: [9, "bad file descriptor"],
  EACCES: [13],
  EBUSY: [16],
  EEXIST: [17, "file already exists"],
  ENOTDIR: [20],
  EISDIR: [21, "illegal operation on a directory"],
  EINVAL: [22],
  EMFILE: [24, "too many open files"],
  ESPIPE: [29, "invalid seek"],
  ENAMETOOLONG: [36, "name too long"],
  ENOTEMPTY: [39],
  ELOOP: [40, "too many symbolic links encountered"],
};

/** Makes Node's error of one from the host, which holds only a code and a reason. */
function systemError(error, syscall, [path, dest]) {
  const { code } = error;
  if (!Object.hasOwn(ERRORS, code)) return error;
  const [errno, reason = error.message] = ERRORS[code];
  const subject = [path, dest].filter((name) => name !== undefined).map((name) => ` '${name}'`);
  return Object.assign(
    new Error(`${code}: ${reason}, ${syscall}${subject.join(" ->")}`),
    { errno: -errno, code, syscall },
    path !== undefined && { path },
    dest !== undefined && { dest },
  );
}

class Entry {
  #kind;

  constructor(kind) {
    this.#kind = kind;
  }

  static {
    const tests = {
      isFile: "file",
      isDirectory: "directory",
      isSymbolicLink: "symlink",
      isFIFO: "pipe",
      isSocket: "socket",
      isBlockDevice: "block device",
      isCharacterDevice: "character device",
    };
    for (const [name, kind] of Object.entries(tests)) {
      this.prototype[name] = function () {
        return this.#kind === kind;
      };
    }
  }
}

class Dirent extends Entry {
  constructor(name, kind, parentPath) {
    super(kind);
    Object.assign(this, { name, parentPath, path: parentPath });
  }
}

/** The workspace keeps one time for a file, which stands for all four. */
class Stats extends Entry {
  constructor(mode, size, time, ino, nlink) {
    super(KINDS[mode >> 12]);
    const blocks = Math.ceil(size / 4096) * 8;
    Object.assign(this, { dev: 1, mode, nlink, uid: 0, gid: 0, blksize: 4096, ino, size, blocks });
    for (const name of ["atime", "mtime", "ctime", "birthtime"]) {
      this[`${name}Ms`] = time;
      defineLazy(this, name, () => new Date(time));
    }
  }
}

module.exports = { Dirent, Stats, systemError };
