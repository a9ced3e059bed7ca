const { StringDecoder } = require("./encoding.js");
const EventEmitter = require("./events.js");
const { coded, wrongType } = require("./host.js");

/** Splits a stream into lines. There is no terminal, so there is no line editing. */
class Interface extends EventEmitter {
  closed = false;
  #decoder = new StringDecoder();
  #pending = "";
  #followsReturn = false;
  #prompt;
  #answer;

  constructor(first, second) {
    super();
    const options = first?.on ? { input: first, output: second } : first;
    const { input, output, prompt = "> ", signal } = options ?? {};
    if (!input?.on) throw wrongType("input", "a readable stream", input);
    Object.assign(this, { input, output });
    this.#prompt = prompt;
    const take = (chunk) => this.#split(this.#decoder.write(chunk));
    input.on("data", take).on("error", (error) => this.emit("error", error)).on("end", () => {
      const last = this.#pending + this.#decoder.end();
      if (last && !this.closed) this.#deliver(last);
      this.close();
    });
    this.once("close", () => input.off("data", take));
    signal?.addEventListener("abort", () => this.close());
  }

  #split(text) {
    const fresh = this.#followsReturn && text[0] === "\n" ? text.slice(1) : text;
    this.#followsReturn = text.endsWith("\r");
    // Splitting on a string is many times faster than on a pattern.
    const lines = fresh.split(fresh.includes("\r") ? /\r\n?|\n/ : "\n");
    lines[0] = this.#pending + lines[0];
    this.#pending = lines.pop();
    for (const line of lines) this.#deliver(line);
  }

  #deliver(line) {
    const answer = this.#answer;
    this.#answer = undefined;
    if (answer) answer(line);
    else this.emit("line", line);
  }

  question(query, ...rest) {
    if (this.closed) throw coded(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
    this.output?.write(query);
    this.#answer = rest.at(-1);
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    this.output?.write(this.#prompt);
  }

  pause() {
    this.input.pause();
    return this;
  }

  resume() {
    this.input.resume();
    return this;
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    this.pause().emit("close");
  }

  [Symbol.asyncIterator]() {
    if (this.closed) return (async function* () {})();
    return EventEmitter.on(this, "line", { close: ["close"] }, ([line]) => line);
  }
}

class PromiseInterface extends Interface {
  question(query) {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

module.exports = {
  Interface,
  createInterface: (...args) => new Interface(...args),
  promises: {
    Interface: PromiseInterface,
    createInterface: (...args) => new PromiseInterface(...args),
  },
};
