// Node's modules by name.
const { defineAbsent, unsupported } = require("./host.js");

const BUILTINS = {
  assert: () => require("./assert.js"),
  "assert/strict": () => require("./assert.js").strict,
  buffer: () => require("./buffer.js"),
  child_process: () => require("./child_process.js"),
  console: () => require("./console.js"),
  crypto: () => require("./crypto.js"),
  events: () => require("./events.js"),
  fs: () => require("./fs.js"),
  "fs/promises": () => require("./fs.js").promises,
  module: () => ({
    builtinModules: Object.keys(BUILTINS),
    createRequire(from) {
      const path = /^file:/.test(from) ? require("./url.js").fileURLToPath(from) : from;
      return require("./commonjs.js").createModule(path.replace(/\/$/, "/index.js")).require;
    },
    isBuiltin,
  }),
  os: () => require("./os.js"),
  path: () => require("./path.js"),
  "path/posix": () => require("./path.js"),
  perf_hooks: () => ({ performance }),
  process: () => require("./process.js"),
  querystring: () => require("./querystring.js"),
  readline: () => require("./readline.js"),
  "readline/promises": () => require("./readline.js").promises,
  stream: () => require("./stream.js"),
  "stream/consumers": () => require("./stream.js").consumers,
  "stream/promises": () => require("./stream.js").promises,
  string_decoder: () => ({ StringDecoder: require("./encoding.js").StringDecoder }),
  test: () => require("./test.js"),
  timers: () => require("./timers.js"),
  "timers/promises": () => require("./timers.js").promises,
  tty: () => ({ isatty: () => false }),
  url: () => require("./url.js"),
  util: () => require("./util.js"),
  "util/types": () => require("./types.js"),
  zlib: () => require("./zlib.js"),
};

const ABSENT_MODULES = ("async_hooks cluster dgram diagnostics_channel dns domain http http2 " +
  "https inspector net punycode repl stream/web tls v8 vm wasi worker_threads").split(" ");

const ABSENT_FUNCTIONS = {
  assert: "CallTracker partialDeepStrictEqual",
  buffer: "Blob File transcode",
  child_process: "fork",
  crypto: "createCipheriv createDecipheriv createECDH createPrivateKey createPublicKey " +
    "createSecretKey createSign createVerify generateKeyPair generateKeyPairSync hkdfSync " +
    "pbkdf2 pbkdf2Sync scrypt scryptSync sign verify",
  events: "addAbortListener getEventListeners setMaxListeners",
  fs: "chown chownSync glob globSync openAsBlob opendir opendirSync readv readvSync statfs " +
    "statfsSync watch watchFile writev writevSync",
  "fs/promises": "chown glob opendir statfs watch",
  os: "cpus freemem loadavg networkInterfaces release totalmem uptime version",
  path: "matchesGlob",
  readline: "clearLine cursorTo emitKeypressEvents moveCursor",
  stream: "addAbortSignal compose",
  test: "run",
  url: "resolve urlToHttpOptions",
  util: "MIMEType getSystemErrorName parseEnv styleText",
  zlib: "brotliCompress brotliCompressSync brotliDecompress brotliDecompressSync crc32 " +
    "createBrotliCompress createBrotliDecompress",
};

const loaded = new Map();

function isBuiltin(specifier) {
  // Without its prefix, this name is free for a package.
  if (specifier === "test") return false;
  return specifier.startsWith("node:") || Object.hasOwn(BUILTINS, specifier) ||
    ABSENT_MODULES.includes(specifier);
}

function loadBuiltin(specifier) {
  const name = specifier.replace(/^node:/, "");
  if (loaded.has(name)) return loaded.get(name);
  if (!Object.hasOwn(BUILTINS, name)) {
    const wayRound = name.startsWith("http") ? "use fetch" : "js-exec --help lists the modules";
    throw unsupported(`The module "${name}"`, wayRound);
  }
  const exports = BUILTINS[name]();
  if (name in ABSENT_FUNCTIONS) defineAbsent(exports, name, ABSENT_FUNCTIONS[name]);
  loaded.set(name, exports);
  return exports;
}

module.exports = { isBuiltin, loadBuiltin };
