// Commands run in the sandbox's own shell. Each takes all of its input before it starts.
const { Buffer, toBuffer } = require("./buffer.js");
const EventEmitter = require("./events.js");
const { coded, defineHidden, defineLazy, host, pack, refuseOptions, unsupported } = require(
  "./host.js",
);
const { defer, nextTick, request } = require("./loop.js");
const process = require("./process.js");

/** Sorts out `(file, args?, options?, callback?)`. */
function jobOf(file, rest, defaults) {
  const callback = typeof rest.at(-1) === "function" ? rest.pop() : undefined;
  const [args, given] = Array.isArray(rest[0]) ? rest : [[], rest.at(-1)];
  const options = { ...defaults, ...given };
  refuseOptions("child_process", options, "argv0", "detached", "gid", "signal", "uid");
  const stdio = [0, 1, 2].map((fd) =>
    (Array.isArray(options.stdio) ? options.stdio[fd] : options.stdio) ?? "pipe"
  ).map((mode, fd) => mode === "inherit" ? fd : mode.fd ?? mode);
  if (stdio.includes("ipc")) throw unsupported('The stdio "ipc"');
  return { ...options, words: [file, ...args].map(String), stdio, callback };
}

function callOf({ words, shell, stdio, cwd, env = process.env, timeout }, given) {
  const sharesInput = !given && stdio[0] === 0;
  const input = given ??
    (stdio[0] > 0 ? require("./fs.js").readFileSync(stdio[0]) : "");
  const variables = Object.entries(env).filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, String(value)]);
  const directory = cwd ? require("./fs_calls.js").pathOf(cwd) : ".";
  const command = shell ? words.join(" ") : words;
  return [
    "shell",
    command,
    sharesInput ? false : pack(toBuffer(input)),
    directory,
    variables,
    timeout ?? 0,
  ];
}

/** Sends on what is not piped, and gives `spawnSync`'s result. */
function resultOf(job, syscall, [exitCode, failure, ...streams]) {
  const [stdout, stderr] = streams.map((bytes, i) => {
    const mode = job.stdio[i + 1];
    if (typeof mode === "number") host("write", mode, pack(bytes));
    if (mode !== "pipe") return null;
    if (bytes.byteLength > job.maxBuffer) failure = "ENOBUFS";
    const isText = job.encoding && job.encoding !== "buffer";
    return isText ? Buffer.from(bytes).toString(job.encoding) : Buffer.from(bytes);
  });
  return {
    ...failure && { error: coded(Error, failure, `${syscall} ${job.words[0]} ${failure}`) },
    status: failure ? null : exitCode,
    signal: failure && failure !== "ENOENT" ? "SIGTERM" : null,
    output: [null, stdout, stderr],
    pid: 2,
    stdout,
    stderr,
  };
}

function commandFailed(job, stderr) {
  return new Error(`Command failed: ${job.words.join(" ")}${stderr?.length ? `\n${stderr}` : ""}`);
}

const runSync = (job) => resultOf(job, "spawnSync", host(...callOf(job, job.input)));

function outputOf(job, showsErrors) {
  const { error, ...result } = runSync(job);
  if (showsErrors && result.stderr?.length) process.stderr.write(result.stderr);
  if (result.status === 0) return result.stdout;
  throw Object.assign(error ?? commandFailed(job, result.stderr), result);
}

/** Starts a job at once, unless the script takes up its input: then when that or the script ends. */
function start(job) {
  const { Readable, Writable } = require("./stream.js");
  const child = Object.assign(new EventEmitter(), { pid: 2, exitCode: null });
  let stdin = null;
  let mayWrite = false;
  defineLazy(child, "stdin", () => {
    mayWrite = stdin !== null;
    return stdin;
  }, true);
  const input = [];
  let hasStarted = false;
  const [stdout, stderr] = [1, 2].map((fd) =>
    job.stdio[fd] === "pipe" ? new Readable({ read() {}, encoding: job.encoding }) : null
  );
  const finish = (answer) => {
    const result = resultOf({ ...job, encoding: undefined }, "spawn", answer);
    for (const [stream, bytes] of [[stdout, result.stdout], [stderr, result.stderr]]) {
      stream?.push(bytes);
      stream?.push(null);
    }
    defer(() => {
      child.exitCode = result.status;
      if (job.callback) job.callback(result);
      else if (result.error?.code === "ENOENT") child.emit("error", result.error);
      for (const event of ["exit", "close"]) child.emit(event, result.status, result.signal);
    });
  };
  const run = () => {
    if (hasStarted) return;
    hasStarted = true;
    request(callOf(job, stdin && Buffer.concat(input)))
      .then(finish, (error) => nextTick(() => child.emit("error", error)));
  };
  if (job.stdio[0] === "pipe") {
    stdin = new Writable({
      write(chunk, _encoding, callback) {
        input.push(chunk);
        const late = hasStarted && unsupported("Writing to a running command", "write at once");
        callback(late || undefined);
      },
    }).on("finish", run);
  }
  defer(() => mayWrite ? process.once("beforeExit", run) : run());
  const kill = () => {
    throw unsupported("ChildProcess.kill", "use the option timeout");
  };
  return Object.assign(child, { stdout, stderr, kill });
}

function executor(defaults) {
  const execute = (file, ...rest) => {
    const { encoding = "utf8", callback, ...job } = jobOf(file, rest, defaults);
    const decode = (bytes) => encoding && encoding !== "buffer" ? bytes.toString(encoding) : bytes;
    const report = ({ error, status, signal, stdout, stderr }) => {
      const failure = status === 0 ? null : error ?? commandFailed(job, stderr);
      if (failure) failure.code ??= status;
      if (failure) Object.assign(failure, { killed: signal !== null, signal, cmd: file });
      callback?.(failure, decode(stdout), decode(stderr));
    };
    const stdio = ["pipe", "pipe", "pipe"];
    return start({
      ...job,
      stdio,
      callback: report,
      encoding: encoding === "buffer" ? null : encoding,
    });
  };
  const promised = (...args) =>
    new Promise((resolve, reject) =>
      execute(...args, (error, stdout, stderr) => {
        if (error) reject(Object.assign(error, { stdout, stderr }));
        else resolve({ stdout, stderr });
      })
    );
  return defineHidden(execute, { [Symbol.for("nodejs.util.promisify.custom")]: promised });
}

module.exports = {
  exec: executor({ shell: true }),
  execFile: executor({}),
  execFileSync: (file, ...rest) => outputOf(jobOf(file, rest), !rest.at(-1)?.stdio),
  execSync: (line, options) =>
    outputOf(jobOf(line, [{ shell: true, ...options }]), !options?.stdio),
  spawn: (file, ...rest) => start(jobOf(file, rest)),
  spawnSync: (file, ...rest) => runSync(jobOf(file, rest)),
};
