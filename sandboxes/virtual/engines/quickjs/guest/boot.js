// The first script that a new engine runs. It is given the host's functions, and gives back
// those that the host calls. The other files here are CommonJS modules, compiled on first use.
(function boot(call, compile, peekPromise, checkCanWait, wait) {
  "use strict";
  const native = { call, checkCanWait, compile, peekPromise, wait };
  const modules = new Map([["./native.js", { exports: native }]]);

  function require(file) {
    let module = modules.get(file);
    if (!module) {
      module = { exports: {} };
      const name = file.slice("./".length, -".js".length);
      const source = `(function(module,require){"use strict";${call(["guestSource", name])}})`;
      const define = compile([source, `node:${name}`]);
      modules.set(file, module);
      define(module, require);
    }
    return module.exports;
  }

  require("./globals.js");
  const loop = require("./loop.js");
  loop.nextTick(() => require("./main.js").start());
  return [
    loop.turn,
    loop.noteRejection,
    (specifier, parent) => require("./esm.js").resolveImport(specifier, parent),
    (name) => require("./esm.js").sourceOf(name),
  ];
});
