// Loads Vega, Vega-Lite and the other files here, which are CommonJS modules.
(function boot([vega, lite], sources, advances) {
  const definitions = new Map([["vega", vega], ["vega-lite", lite]]);
  for (const [name, source] of sources) {
    definitions.set(
      `./${name}.js`,
      new Function("module", "exports", "require", `"use strict";${source}`),
    );
  }
  const loaded = new Map([["./native.js", { exports: { advances } }]]);

  function require(name) {
    if (!loaded.has(name)) {
      const module = { exports: {} };
      loaded.set(name, module);
      definitions.get(name)(module, module.exports, require);
    }
    return loaded.get(name).exports;
  }

  // Vega-Lite copies specs and its own records with this, and QuickJS lacks it.
  globalThis.structuredClone = function copy(value) {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(copy);
    if (value instanceof Set || value instanceof Map) {
      return new value.constructor(copy([...value]));
    }
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copy(inner)]));
  };
  globalThis.main = require("./main.js");
});
