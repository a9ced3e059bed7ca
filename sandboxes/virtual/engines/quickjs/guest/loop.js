// The event loop. The host calls `turn` again and again, and runs the promise jobs in between.
const { host, revive } = require("./host.js");
const { peekPromise } = require("./native.js");

const requests = new Map();
const rejections = [];
let ticks = [];
let tasks = [];
let round = [];
let hasWarned = false;

const state = {
  /** Set once the script has looked at `process`, and so may listen to it. */
  process: undefined,
  /** Set once the script has used a timer. */
  timers: undefined,
  /** Whether the script's top level has yet to finish. */
  isAwaiting: false,
  /** Whether the first round has begun. */
  hasTurned: false,
};

function nextTick(callback, ...args) {
  ticks.push(() => callback(...args));
}

/** Runs a task after the promise jobs, as finished I/O does. */
function defer(task) {
  tasks.push(task);
}

/** Calls a host function that takes time, without waiting for it. */
function request(call, signal) {
  return new Promise((resolve, reject) => {
    const id = host("begin", ...call);
    requests.set(id, { resolve, reject });
    signal?.addEventListener("abort", () => requests.delete(id) && reject(signal.reason));
  });
}

function exit(code) {
  const { process } = state;
  if (!process) return host("exit", code ?? 0);
  if (code !== undefined) process.exitCode = code;
  if (!process._exiting) {
    process._exiting = true;
    process.emit("exit", process.exitCode ?? 0);
  }
  host("exit", Number(process.exitCode ?? 0));
}

function fail(error, origin = "uncaughtException") {
  try {
    if (state.process?.emit("uncaughtException", error, origin)) return;
  } catch (second) {
    error = second;
  }
  host("write", 2, require("./stack.js").describeUncaught(error));
  exit(1);
}

function guarded(task) {
  try {
    task();
  } catch (error) {
    fail(error);
  }
}

function runTicks() {
  while (ticks.length > 0) {
    const due = ticks;
    ticks = [];
    due.forEach(guarded);
  }
}

function reportRejection(promise) {
  const reason = peekPromise(promise, false);
  if (!state.process?.emit("unhandledRejection", reason, promise)) {
    fail(reason, "unhandledRejection");
  }
}

/** What is ready now, last first: timers, then the host's answers, then deferred tasks. */
function nextRound() {
  const answers = host("answers").map(([id, outcome]) => () => {
    const [failure, value] = outcome;
    if (failure) requests.get(id)?.reject(revive(failure));
    else requests.get(id)?.resolve(value);
    requests.delete(id);
  });
  const ready = [...answers, ...tasks];
  const timers = state.timers?.takeDue(ready.length + requests.size > 0, ready.length > 0) ?? [];
  tasks = [];
  state.hasTurned ||= timers.length + ready.length > 0;
  return [...timers, ...ready].reverse();
}

/** Runs one task. Gives the milliseconds that the host may sleep, unless an answer comes. */
function turn() {
  if (ticks.length === 0 && rejections.length > 0) {
    guarded(() => reportRejection(rejections.shift()));
  } else if (ticks.length === 0) {
    if (round.length === 0) round = nextRound();
    if (round.length === 0) return idle();
    hasWarned = false;
    guarded(round.pop());
  }
  runTicks();
  return 0;
}

function idle() {
  const wait = state.timers?.untilNext(requests.size > 0) ?? Infinity;
  if (wait < Infinity || requests.size > 0) return wait;
  if (!hasWarned) {
    hasWarned = true;
    guarded(() => state.process?.emit("beforeExit", state.process.exitCode ?? 0));
    return 0;
  }
  if (state.isAwaiting) host("write", 2, "Warning: Detected unsettled top-level await\n");
  guarded(() => exit(state.isAwaiting ? 13 : undefined));
  return 0;
}

// The engine drops what a job throws.
const { queueMicrotask: enqueue } = globalThis;
globalThis.queueMicrotask = (callback) => enqueue(() => guarded(callback));

module.exports = {
  defer,
  exit,
  fail,
  nextTick,
  noteRejection: (promise) => void rejections.push(promise),
  request,
  state,
  turn,
};
