// QuickJS takes the regular expression flag `v`, but then matches as if there were no Unicode flag.
const { unsupported } = require("./host.js");
const { compile } = require("./native.js");

const LITERAL = /\/[dgimsuy]*v[dgimsuy]*\b/g;
const CONSTRUCTED = /RegExp\(.*,\s*(["'`])[dgimsy]*v[dgimsy]*\1\s*\)/;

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

function refuseVFlag(source) {
  if (CONSTRUCTED.test(source) || hasLiteral(source)) {
    throw unsupported("The regular expression flag v", "use the flag u");
  }
}

module.exports = { refuseVFlag };
