// The mock functions of `node:test`.
const { defineAbsent, wrongType } = require("./host.js");

function spyOn(original, implementation, onRestore) {
  const calls = [];
  const once = new Map();
  const mock = {
    get calls() {
      return [...calls];
    },
    callCount: () => calls.length,
    mockImplementation: (next) => void (implementation = next),
    mockImplementationOnce: (next, index = calls.length) => void once.set(index, next),
    resetCalls: () => void calls.splice(0),
    restore() {
      implementation = original;
      onRestore?.();
    },
  };
  function record(self, args, target) {
    const run = once.get(calls.length) ?? implementation;
    once.delete(calls.length);
    const call = { arguments: args, error: undefined, result: undefined, target, this: self };
    try {
      return call.result = target ? Reflect.construct(run, args) : run.apply(self, args);
    } catch (error) {
      throw call.error = error;
    } finally {
      calls.push(call);
    }
  }
  return new Proxy(original, {
    apply: (_, self, args) => record(self, args),
    construct: (target, args) => record(undefined, args, target),
    get: (target, key) => key === "mock" ? mock : target[key],
  });
}

/** A set of mocks that can be undone together. */
function createMock() {
  const spies = [];
  function track(original, implementation = original, onRestore) {
    for (const value of [original, implementation]) {
      if (typeof value !== "function") throw wrongType("mocked", "of type function", value);
    }
    spies.unshift(spyOn(original, implementation, onRestore));
    return spies[0];
  }
  const mock = {
    fn: (original = function () {}, implementation) => track(original, implementation),
    method(object, name, implementation) {
      const original = object[name];
      return object[name] = track(original, implementation, () => object[name] = original);
    },
    restoreAll: () => spies.forEach((spy) => spy.mock.restore()),
    reset: () => spies.splice(0).forEach((spy) => spy.mock.restore()),
    timers: {},
  };
  defineAbsent(mock, "mock", "getter module property setter", "use mock.fn or mock.method");
  defineAbsent(mock.timers, "mock.timers", "enable reset runAll setTime tick", "use mock.method");
  return mock;
}

module.exports = { createMock };
