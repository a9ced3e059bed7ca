// `node:test`. Tests run one after another, and are reported much as by Node's spec reporter.
const { defineAbsent, host, refuseOptions } = require("./host.js");
const { defer } = require("./loop.js");
const { createMock } = require("./test_mock.js");
const process = require("./process.js");

const counts = { tests: 0, suites: 0, pass: 0, fail: 0, skipped: 0, todo: 0 };
const failures = [];
/** The tests that have begun and not ended, outermost first. */
const running = [];
/** The suites and tests whose bodies are on the stack. What is declared now belongs to the last. */
const declaring = [];

const print = (depth, text) => host("print", 1, `${"  ".repeat(depth)}${text}\n`);

/** Calls a test or a hook. One with a second parameter ends when it calls that. */
function invoke(body, context, timeout = Infinity) {
  let timer;
  return new Promise((resolve, reject) => {
    if (timeout < Infinity) {
      timer = setTimeout(reject, timeout, `test timed out after ${timeout}ms`);
    }
    if (body.length > 1) body.call(context, context, (error) => error ? reject(error) : resolve());
    else Promise.resolve(body.call(context, context)).then(resolve, reject);
  }).finally(() => timer && clearTimeout(timer));
}

/** A test, a suite, or the file that holds them. */
class Test {
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  errors = [];
  hasFailedChild = false;
  mock = createMock();

  constructor(parent, name, options, isSuite) {
    Object.assign(this, { parent, name, isSuite, skip: options.skip, todo: options.todo });
    this.timeout = options.timeout;
    this.depth = parent ? parent.depth + 1 : -1;
    // What is added waits here, until this one has begun and the earlier ones have ended.
    this.queue = new Promise((begin) => this.begin = begin);
    this.context = {
      name,
      mock: this.mock,
      assert: require("./assert.js"),
      diagnostic: (text) => print(this.depth, `ℹ ${text}`),
      skip: (reason) => void (this.skip = reason || true),
      todo: (reason) => void (this.todo = reason || true),
      test: (...args) => this.add(false, args),
      ...hookAdders(() => this),
    };
    defineAbsent(this.context, "t", "plan runOnly waitFor", "leave it out");
  }

  add(isSuite, args, marks) {
    const body = args.find((arg) => typeof arg === "function") ?? (() => {});
    const options = { ...args.find((arg) => typeof arg === "object"), ...marks };
    refuseOptions("test", options, "plan", "signal");
    const name = typeof args[0] === "string" ? args[0] : body.name || "<anonymous>";
    const child = new Test(this, name, options, isSuite);
    const collected = isSuite && !child.skip && child.attempt(body);
    return this.queue = this.queue.then(async () => {
      await collected;
      if (!this.hasChildren && this.parent) print(this.depth, `▶ ${this.name}`);
      this.hasChildren = true;
      await this.runHooks("before");
      await child.run(isSuite ? undefined : body);
    });
  }

  attempt(body, timeout) {
    declaring.push(this);
    const ended = invoke(body, this.context, timeout);
    declaring.pop();
    return ended.catch((error) => void this.errors.push(error));
  }

  async runHooks(kind) {
    for (const hook of this.hooks[kind].splice(0)) await this.attempt(hook);
  }

  /** The hooks for each test, of all that hold this one. */
  inherited(kind) {
    const lists = [];
    for (let at = this.parent; at && !this.isSuite; at = at.parent) lists.push(at.hooks[kind]);
    return (kind === "beforeEach" ? lists.reverse() : lists).flat();
  }

  async run(body) {
    if (this.skip) return this.report();
    running.push(this);
    for (const hook of this.inherited("beforeEach")) await this.attempt(hook);
    this.begin();
    if (body && this.errors.length === 0) await this.attempt(body, this.timeout);
    await this.queue;
    for (const hook of this.inherited("afterEach")) await this.attempt(hook);
    await this.runHooks("after");
    this.mock.reset();
    running.pop();
    this.report();
  }

  report() {
    const hasFailed = this.errors.length > 0 || this.hasFailedChild;
    const outcome = this.skip ? "skipped" : this.todo ? "todo" : hasFailed ? "fail" : "pass";
    const note = { skipped: " # SKIP", todo: " # TODO" }[outcome] ?? "";
    print(this.depth, `${this.skip ? "﹣" : hasFailed ? "✖" : "✔"} ${this.name}${note}`);
    counts[this.isSuite ? "suites" : "tests"]++;
    if (!this.isSuite) counts[outcome]++;
    if (outcome !== "fail") return;
    this.parent.hasFailedChild = true;
    failures.push(this);
  }
}

function hookAdders(owner) {
  const adder = (kind) => [kind, (hook) => void owner().hooks[kind].push(hook)];
  return Object.fromEntries(["before", "after", "beforeEach", "afterEach"].map(adder));
}

const file = new Test(undefined, "a hook of the file", {}, true);
const current = () => declaring.at(-1) ?? file;

function declarer(isSuite) {
  const marked = (marks) => (...args) => {
    const owner = current();
    const ended = owner.add(isSuite, args, marks);
    if (owner === file) ended.then(() => ended === file.queue && endFile());
    // A suite's tests begin after its body has ended, so the body must not wait for them.
    return owner.isSuite && owner !== file ? Promise.resolve() : ended;
  };
  const variants = { skip: marked({ skip: true }), todo: marked({ todo: true }), only: marked() };
  return Object.assign(marked(), variants);
}

/** Runs the file's last hooks, unless the script has gone on to declare more tests. */
function endFile() {
  const { queue } = file;
  defer(() => queue === file.queue && file.runHooks("after"));
}

function summarise() {
  for (const test of running.splice(0).reverse()) {
    test.errors.push("The script ended before this test did");
    test.report();
  }
  if (file.errors.length > 0) failures.push(file);
  for (const [name, count] of Object.entries(counts)) print(0, `ℹ ${name} ${count}`);
  for (const { name, errors } of failures) {
    for (const error of errors) print(0, `\n✖ ${name}\n${error?.stack ?? error}`);
  }
  if (failures.length > 0) process.exitCode = 1;
}

defer(file.begin);
process.on("exit", summarise);

const [test, suite] = [declarer(false), declarer(true)];
module.exports = Object.assign(test, hookAdders(current), {
  test,
  it: test,
  suite,
  describe: suite,
  mock: file.mock,
});
