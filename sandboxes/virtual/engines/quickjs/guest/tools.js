// The global `tools`: `tools.math.add({ a: 1 })` calls the application's `invokeTool`.
const { host } = require("./host.js");

function toolAt(path) {
  return new Proxy(() => {}, {
    get: (_, name) =>
      typeof name === "symbol" || name === "then" ? undefined : toolAt([...path, name]),
    apply(_target, _this, [input]) {
      const answer = host("tool", path.join("."), JSON.stringify(input) ?? "");
      return answer ? JSON.parse(answer) : undefined;
    },
  });
}

module.exports = toolAt([]);
