const EventEmitter = require("./events.js");
const { defineAbsent, defineLazy, host, pack, settings, wrongType } = require("./host.js");
const loop = require("./loop.js");

function useZone(name) {
  host("useZone", name);
  require("./zone.js");
}

const env = new Proxy({ ...settings.env }, {
  set(variables, name, value) {
    variables[name] = String(value);
    if (name === "TZ") useZone(variables.TZ);
    return true;
  },
  deleteProperty(variables, name) {
    if (name === "TZ") useZone("UTC");
    return delete variables[name];
  },
});

function hrtime([seconds, nanoseconds] = [0, 0]) {
  const elapsed = Math.round(host("uptime") * 1e6) - seconds * 1e9 - nanoseconds;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(host("uptime") * 1e6));

/** Standard output or error. Writes finish at once, so a plain emitter can stand for a stream. */
function createOutput(fd) {
  const output = Object.assign(new EventEmitter(), {
    fd,
    writable: true,
    write(chunk, encoding, callback) {
      if (typeof chunk === "string" && encoding === undefined) {
        host("print", fd, pack(chunk));
      } else {
        require("./fs.js").writeFileSync(fd, chunk, typeof encoding === "string" ? encoding : null);
      }
      if (typeof encoding === "function") callback = encoding;
      if (callback) loop.nextTick(callback);
      return true;
    },
    end(...args) {
      if (args[0] !== undefined && typeof args[0] !== "function") output.write(...args);
      else if (args[0]) loop.nextTick(args[0]);
      loop.nextTick(() => output.emit("finish"));
      return output;
    },
    cork() {},
    uncork() {},
  });
  return output;
}

const process = Object.assign(new EventEmitter(), {
  title: "node",
  version: settings.version,
  versions: { node: settings.version.slice(1) },
  arch: "x64",
  platform: "linux",
  pid: 1,
  ppid: 0,
  env,
  argv: settings.argv,
  argv0: "node",
  execArgv: [],
  execPath: settings.argv[0],
  cwd: () => host("cwd"),
  chdir: (directory) => require("./fs_calls.js").chdir(directory),
  exit: loop.exit,
  nextTick: loop.nextTick,
  hrtime,
  uptime: () => host("uptime") / 1000,
  memoryUsage() {
    const size = host("memorySize");
    return { rss: size, heapTotal: size, heapUsed: size, external: 0, arrayBuffers: 0 };
  },
  emitWarning(warning, type) {
    const name = warning?.name ?? type?.type ?? type ?? "Warning";
    host("write", 2, `(node:1) ${name}: ${warning?.message ?? warning}\n`);
  },
  getBuiltinModule: (name) => require("./builtins.js").loadBuiltin(name),
});

let exitCode;
Object.defineProperty(process, "exitCode", {
  enumerable: true,
  get: () => exitCode,
  set(code) {
    const isNumeric = typeof code === "number" || (typeof code === "string" && code !== "");
    if (code !== undefined && code !== null && !(isNumeric && Number.isInteger(Number(code)))) {
      throw wrongType("code", "of type number", code);
    }
    exitCode = code ?? undefined;
  },
});
defineAbsent(process, "process", "abort binding cpuUsage kill loadEnvFile umask");
defineLazy(process, "stdout", () => createOutput(1), true);
defineLazy(process, "stderr", () => createOutput(2), true);
defineLazy(process, "stdin", () => require("./fs.js").createReadStream("", { fd: 0 }), true);

module.exports = loop.state.process = process;
