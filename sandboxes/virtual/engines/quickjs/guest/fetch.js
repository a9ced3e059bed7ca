// `fetch`, through the network that the application configured. Bodies are held whole.
const { Buffer, toBuffer } = require("./buffer.js");
const { INSPECT, pack, unsupported } = require("./host.js");
const { request } = require("./loop.js");

class Headers {
  #values = new Map();

  constructor(init = {}) {
    for (const [name, value] of init[Symbol.iterator] ? init : Object.entries(init)) {
      this.append(name, value);
    }
  }

  append(name, value) {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
  }

  set(name, value) {
    this.#values.set(name.toLowerCase(), String(value).trim());
  }

  get(name) {
    return this.#values.get(name.toLowerCase()) ?? null;
  }

  has(name) {
    return this.#values.has(name.toLowerCase());
  }

  delete(name) {
    this.#values.delete(name.toLowerCase());
  }

  forEach(visit, self) {
    for (const [name, value] of this) visit.call(self, value, name, this);
  }

  keys() {
    return [...this.#values.keys()].sort().values();
  }

  values() {
    return this.keys().map((name) => this.get(name));
  }

  entries() {
    return this.keys().map((name) => [name, this.get(name)]);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  [INSPECT](_depth, options, inspect) {
    return `Headers ${inspect(Object.fromEntries(this), options)}`;
  }
}

/** The bytes of a request's or a response's body, or null. */
let contentOf;

class Body {
  bodyUsed = false;
  #content = null;

  static {
    contentOf = (body) => body.#content;
  }

  constructor(body, headers) {
    this.headers = new Headers(headers);
    if (body === undefined || body === null) return;
    if (body[Symbol.asyncIterator]) throw unsupported("A stream as a body", "read it first");
    const isBytes = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
    this.#content = body instanceof ArrayBuffer
      ? Buffer.from(body)
      : toBuffer(isBytes ? body : String(body));
    const type = body instanceof URLSearchParams
      ? "application/x-www-form-urlencoded"
      : "text/plain";
    if (!isBytes && !this.headers.has("content-type")) {
      this.headers.set("content-type", `${type};charset=UTF-8`);
    }
  }

  /** A Node stream, which can be iterated and piped. */
  get body() {
    return this.#content && require("./stream.js").Readable.from(this.#content);
  }

  bytes() {
    if (this.bodyUsed) return Promise.reject(new TypeError("Body has already been read"));
    this.bodyUsed = true;
    return Promise.resolve(new Uint8Array(this.#content ?? 0));
  }

  async arrayBuffer() {
    return (await this.bytes()).buffer;
  }

  async text() {
    return new TextDecoder().decode(await this.bytes());
  }

  async json() {
    return JSON.parse(await this.text());
  }
}

class Request extends Body {
  constructor(input, init) {
    const base = input instanceof Request ? { ...input, body: contentOf(input) } : { url: input };
    const { url, method = "GET", redirect = "follow", body, headers, signal } = {
      ...base,
      ...init,
    };
    super(body, headers);
    Object.assign(this, { url: new URL(url).href, method: method.toUpperCase(), redirect, signal });
  }

  clone() {
    return new Request(this);
  }
}

class Response extends Body {
  constructor(body, { status = 200, statusText = "", headers } = {}) {
    super(body, headers);
    const ok = status >= 200 && status < 300;
    Object.assign(this, { status, statusText, ok, url: "", redirected: false });
  }

  static json(value, init) {
    const headers = new Headers(init?.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  clone() {
    return Object.assign(new Response(contentOf(this)), this);
  }
}

async function fetch(input, init) {
  const outgoing = new Request(input, init);
  const { url, method, headers, redirect, signal } = outgoing;
  signal?.throwIfAborted();
  const content = contentOf(outgoing);
  const call = [
    url,
    method,
    [...headers],
    content ? pack(content) : undefined,
    redirect === "follow",
  ];
  const [status, statusText, fields, body, finalUrl] = await request(["fetch", ...call], signal);
  if (redirect === "error" && [301, 302, 303, 307, 308].includes(status)) {
    throw new TypeError("fetch failed: unexpected redirect");
  }
  const response = new Response(body, { status, statusText, headers: fields });
  return Object.assign(response, { url: finalUrl, redirected: finalUrl !== url });
}

module.exports = { Headers, Request, Response, fetch };
