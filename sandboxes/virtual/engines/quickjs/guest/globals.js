// Gives the global object what Node has. Nearly all of it is loaded on first use.
const { defineHidden, defineLazy, host, settings } = require("./host.js");

const GLOBALS = {
  "./timers.js": "setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate",
  "./buffer.js": "Buffer",
  "./encoding.js": "TextEncoder TextDecoder",
  "./clone.js": "structuredClone",
  "./url.js": "URL URLSearchParams",
  "./abort.js": "AbortController AbortSignal Event EventTarget",
  "./fetch.js": "fetch Headers Request Response",
  "./intl.js": "Intl",
};
for (const [file, names] of Object.entries(GLOBALS)) {
  for (const name of names.split(" ")) defineLazy(globalThis, name, () => require(file)[name]);
}
defineLazy(globalThis, "console", () => require("./console.js"));
defineLazy(globalThis, "process", () => require("./process.js"));
defineLazy(globalThis, "crypto", () => require("./crypto.js").webcrypto);
if (settings.hasTools) defineLazy(globalThis, "tools", () => require("./tools.js"));
defineHidden(globalThis, { global: globalThis });
defineHidden(globalThis, {
  performance: { now: () => host("uptime"), timeOrigin: Date.now() },
});

// QuickJS has these methods, but they know no locale or zone.
const LOCAL_METHODS = {
  Number: "toLocaleString",
  BigInt: "toLocaleString",
  Array: "toLocaleString",
  String: "localeCompare toLocaleLowerCase toLocaleUpperCase",
  Date: "toLocaleString toLocaleDateString toLocaleTimeString toString toTimeString",
};
for (const [type, names] of Object.entries(LOCAL_METHODS)) {
  for (const name of names.split(" ")) {
    defineLazy(globalThis[type].prototype, name, () => require("./locale.js")[type][name]);
  }
}
defineLazy(
  Object.getPrototypeOf(Uint8Array.prototype),
  "toLocaleString",
  () => Array.prototype.toLocaleString,
);

module.exports = { replaced: { Date, sort: Array.prototype.sort } };
for (const name of ["sort", "toSorted"]) {
  defineLazy(Array.prototype, name, () => require("./sort.js")[name]);
}
defineLazy(globalThis, "Date", () => require("./date.js").Date);
if (settings.env.TZ) require("./zone.js");

Error.prepareStackTrace = (error, frames) => require("./stack.js").formatStack(error, frames);
