// QuickJS takes the regular expression flag `v`, but then matches as if there were no Unicode flag.
const { unsupported } = require("./host.js");
const { compile } = require("./native.js");

const LITERAL = /\/[dgimsuy]*v[dgimsuy]*\b/g;
const NativeRegExp = RegExp;

/** Only the parser can tell a literal from a division, so it is given flags that it must refuse. */
function hasLiteral(source) {
  // The last parenthesis is an error too, so that nothing runs or links.
  const spoiled = `${source.replace(LITERAL, "$&_")}\n)`;
  return [[`(async function () {${spoiled}`, false], [spoiled, true]].some(([text, isModule]) => {
    try {
      compile([text, "node:v_flag", isModule]);
    } catch (error) {
      return error.message === "invalid regular expression flags";
    }
  });
}

const refusal = () => unsupported("The regular expression flag v", "use the flag u");

function construct(args, target = NativeRegExp) {
  if (typeof args[1] === "string" && args[1].includes("v")) throw refusal();
  return Reflect.construct(NativeRegExp, args, target);
}

/** Flags that are put together as the script runs can only be checked then. */
function refuseVFlag(source) {
  if (hasLiteral(source)) throw refusal();
  if (!source.includes("RegExp(")) return;
  globalThis.RegExp = new Proxy(NativeRegExp, {
    apply: (_, __, args) => construct(args),
    construct: (_, args, target) => construct(args, target),
  });
}

module.exports = { refuseVFlag };
