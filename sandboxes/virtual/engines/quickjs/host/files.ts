import { isUtf8 } from "node:buffer";
import { toBytes, toText } from "../../../../../src/core/bytes.ts";
import { FsError } from "../../../fs/errors.ts";
import { NotLoaded } from "../../../fs/lazy.ts";
import { contentOf, type FsNode } from "../../../fs/nodes.ts";
import { FileSource } from "../../../process/file_streams.ts";
import { writeFile, writeFrom } from "../../../process/files.ts";
import { Input } from "../../../process/input.ts";
import { loadNodes } from "../../../process/lazy_files.ts";
import { Pipe } from "../../../process/pipe.ts";
import type { Process } from "../../../process/process.ts";
import { Descriptors, type Device, Open, type OpenFile } from "../../../wasm/host/descriptors.ts";
import { read, statusOf, WouldBlock, write } from "../../../wasm/host/open_file.ts";
import { type Services, Utf8 } from "./services.ts";
import * as paths from "../../../../../src/core/paths.ts";

/** A path, or a descriptor. */
type Target = string | number;
type Data = string | Uint8Array;

const DEVICES = /^\/dev\/(null|stdin|stdout|stderr)$/;

/** Nothing vouches for the guest's arguments, and the workspace counts on whole sizes. */
function encodeData(data: Data): Uint8Array {
  if (typeof data === "string" || data instanceof Uint8Array) return toBytes(data);
  throw new TypeError("The data must be text or bytes");
}

function textOf(bytes: Uint8Array): string | Utf8 {
  if (!isUtf8(bytes)) return toText(bytes);
  return new Utf8(bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length);
}

function placeOf(position: number | undefined): number | undefined {
  if (position === undefined || (Number.isInteger(position) && position >= 0)) return position;
  throw new FsError("EINVAL", "");
}

/** Reads Node's flags, such as `r+` or `wx`. */
function flagsOf(text: string): number {
  if (!/^(rs?|[wa]x?|as)\+?$/.test(text)) {
    throw new TypeError(
      `The file flags '${text}' are not supported here; use r, w or a, with x or +`,
    );
  }
  const access = text.endsWith("+") ? Open.readWrite : text[0] === "r" ? 0 : Open.writeOnly;
  const start = { w: Open.create | Open.truncate, a: Open.create | Open.append }[text[0]] ?? 0;
  return access | start | (text.includes("x") ? Open.exclusive : 0);
}

/** A script's files, standard streams and working directory. */
export class FileServices {
  readonly #process: Process;
  readonly #files: Descriptors;

  constructor(process: Process) {
    this.#process = process;
    this.#files = new Descriptors(process, {});
  }

  has(path: string): boolean {
    return this.#process.fs.find(this.#files.resolve(path)) !== undefined;
  }

  /** The real path of a directory. */
  directory(path: string): string {
    const absolute = this.#files.resolve(path);
    if (this.#process.fs.stat(absolute).kind !== "directory") throw new FsError("ENOTDIR", path);
    return this.#process.fs.realPath(absolute);
  }

  services(): Services {
    const onFiles = Object.entries({ ...this.#contentServices(), ...this.#nameServices() })
      .map(([name, service]) => [name, this.#loading(service)]);
    return { ...Object.fromEntries(onFiles), ...this.#pathServices() };
  }

  /** Makes a service wait for a file that is not loaded yet, and then start again. */
  #loading(service: Services[string]): Services[string] {
    return (...args) => {
      try {
        return service(...args);
      } catch (error) {
        if (!(error instanceof NotLoaded)) throw error;
        return loadNodes(this.#process, [error.file]).then(() => service(...args))
          // An answer that comes later travels in a list, where text must be a string.
          .then((value) => value instanceof Utf8 ? toText(value) : value);
      }
    };
  }

  #open(path: string, flags: string, mode = 0o666): number {
    return this.#files.open(this.#files.resolve(path), flagsOf(flags), mode);
  }

  /** Runs `use` on a descriptor, which for a path is opened and closed around it. */
  #using<T>(target: Target, flags: string, use: (fd: number) => T, mode?: number): T {
    if (typeof target === "number") return use(target);
    const fd = this.#open(target, flags, mode);
    try {
      return use(fd);
    } finally {
      this.#files.close(fd);
    }
  }

  #node(target: Target, follow = true): FsNode | Device {
    return typeof target === "number"
      ? this.#files.get(target).node
      : this.#files.stat(this.#files.resolve(target), follow);
  }

  #read(file: OpenFile, length: number, position?: number): Uint8Array | Promise<Uint8Array> {
    try {
      return read(file, length, position);
    } catch (error) {
      if (!(error instanceof WouldBlock)) throw error;
      const { budget, memory } = this.#process;
      memory.admit(2 * error.storedBytes);
      return error.source.wait(budget).then(() => this.#read(file, length, position));
    }
  }

  #readAll(file: OpenFile): Uint8Array | Promise<Uint8Array> {
    const { source } = file.node as Device;
    if (!source || source instanceof FileSource) return this.#read(file, Infinity);
    const input = new Input("-", source, this.#process);
    const mustWait = source instanceof Pipe && !source.isComplete;
    return mustWait ? input.readAll().finally(() => input.hold(0)) : input.takeAll();
  }

  #write(fd: number, data: Data, position?: number): number {
    const bytes = encodeData(data);
    write(this.#process, this.#files.get(fd), bytes, placeOf(position));
    return bytes.length;
  }

  #writeFile(target: Target, data: Data, flags: string, mode?: number): void {
    const { fs } = this.#process;
    const path = typeof target === "string" && flags === "w" ? this.#files.resolve(target) : "";
    // In one step, so that the old content stays if the new does not fit.
    if (fs.find(path)?.kind === "file" && !path.startsWith("/dev/")) {
      writeFile(this.#process, path, encodeData(data));
    } else this.#using(target, flags, (fd) => this.#write(fd, data), mode);
  }

  #contentServices(): Services {
    const { fs, limits, stdout, stderr } = this.#process;
    return {
      print: (fd: number, text: string) => (fd === 1 ? stdout : stderr).write(text.toWellFormed()),
      open: (path: string, flags: string, mode?: number) => this.#open(path, flags, mode),
      close: (fd: number) => this.#files.close(fd),
      read: (fd: number, length: number, position?: number) =>
        this.#read(this.#files.get(fd), Math.min(length, limits.maxMemoryBytes), placeOf(position)),
      write: (fd: number, data: Data, position?: number) => this.#write(fd, data, position),
      readFile: (target: Target, asText: boolean, flags = "r") => {
        const bytes = this.#using(target, flags, (fd) => this.#readAll(this.#files.get(fd)));
        return !asText ? bytes : bytes instanceof Promise ? bytes.then(toText) : textOf(bytes);
      },
      writeFile: (...args: [Target, Data, string, number?]) => this.#writeFile(...args),
      copyFile: (from: string, to: string, isExclusive: boolean) => {
        const source = fs.open(this.#files.resolve(from));
        const seen = this.#process.stage.view(source);
        const [flags, path] = [isExclusive ? "wx" : "w", this.#files.resolve(to)];
        if (!seen.pages || path.startsWith("/dev/")) {
          return this.#writeFile(to, contentOf(seen), flags, source.mode);
        }
        if (isExclusive || !fs.find(path)) this.#files.close(this.#open(to, flags, source.mode));
        writeFrom(this.#process, seen, path);
      },
      truncate: (target: Target, size: number) => {
        const node = this.#node(target);
        if (node.kind !== "file" || !Number.isInteger(size)) throw new FsError("EINVAL", "");
        fs.truncate(node, Math.max(0, size));
      },
    };
  }

  #nameServices(): Services {
    const { fs, umask } = this.#process;
    const at = (path: string): string => this.#files.resolve(path);
    return {
      kind: (path: string, follow = true) =>
        fs.find(at(path), follow)?.kind ??
          (DEVICES.test(path) ? "device" : undefined),
      stat: (target: Target, follow = true) => {
        const { mode, size, mtime, ino, links } = statusOf(this.#node(target, follow));
        return [mode, size, mtime, ino, links];
      },
      readdir: (path: string) =>
        fs.readDir(at(path)).map((name) => [name, fs.stat(`${at(path)}/${name}`, false).kind]),
      // Gives the first directory that it had to make.
      mkdir(path: string, recursive: boolean, mode = 0o777) {
        let first: string | undefined;
        for (let up = path; recursive && up && !fs.find(at(up)); up = paths.dirname(up)) {
          if (up === first) break;
          first = up;
        }
        fs.mkdir(at(path), { recursive, mode: mode & ~umask });
        return first;
      },
      remove(path: string, what: "file" | "empty" | "tree") {
        const isDirectory = fs.stat(at(path), false).kind === "directory";
        if (isDirectory && what === "file") throw new FsError("EISDIR", path);
        if (!isDirectory && what === "empty") throw new FsError("ENOTDIR", path);
        fs.remove(at(path), { recursive: what === "tree" });
      },
      rename: (from: string, to: string) => fs.rename(at(from), at(to)),
      link: (from: string, to: string) => fs.link(at(from), at(to)),
      symlink: (target: string, path: string) => fs.symlink(target.toString(), at(path)),
      readlink: (path: string) => fs.readLink(at(path)),
      realpath: (path: string) => fs.stat(at(path)) && fs.realPath(at(path)),
      chmod: (path: string, mode: number) => void (fs.stat(at(path)).mode = mode & 0o7777),
      setTime: (path: string, time: number) => void (fs.stat(at(path)).mtime = Number(time) || 0),
    };
  }

  #pathServices(): Services {
    const { basename, dirname, extname, join, normalize } = paths;
    const resolve = (...parts: string[]): string => paths.resolve(this.#files.cwd, ...parts);
    return {
      basename,
      dirname,
      extname,
      join,
      normalize,
      resolve,
      relative: (from: string, to: string) => paths.relative(resolve(from), resolve(to)),
      cwd: () => this.#files.cwd,
      chdir: (path: string) => void (this.#files.cwd = this.directory(path)),
    };
  }
}
