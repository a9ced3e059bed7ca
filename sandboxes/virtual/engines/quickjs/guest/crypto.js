// Hashes and random values, from the host.
const { Buffer, toBuffer } = require("./buffer.js");
const { coded, defineAbsent, host, pack, unsupported } = require("./host.js");
const { defer } = require("./loop.js");

const HASHES = ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"];

class Hash {
  #algorithm;
  #key;
  #parts = [];

  constructor(algorithm, key) {
    this.#algorithm = String(algorithm).toLowerCase().replace("-", "");
    this.#key = key;
    if (HASHES.includes(this.#algorithm)) return;
    throw unsupported(`The hash ${algorithm}`, `use python3's hashlib, or ${HASHES.join(", ")}`);
  }

  update(data, encoding) {
    if (!this.#parts) throw coded(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    const isText = typeof data === "string" && !encoding;
    this.#parts.push(isText ? data : Buffer.from(toBuffer(data, encoding)));
    return this;
  }

  copy() {
    const copy = new Hash(this.#algorithm, this.#key);
    copy.#parts = [...this.#parts];
    return copy;
  }

  digest(encoding) {
    const parts = this.#parts ?? this.update();
    this.#parts = undefined;
    const data = parts.length === 1 ? parts[0] : Buffer.concat(parts.map((part) => toBuffer(part)));
    const key = this.#key && Uint8Array.from(this.#key).buffer;
    const digest = Buffer.from(host("digest", this.#algorithm, pack(data), key));
    return encoding && encoding !== "buffer" ? digest.toString(encoding) : digest;
  }
}

defineAbsent(Hash.prototype, "hash", "end on once write", "it is no stream, so call update()");

const random = (size) => Buffer.from(host("randomBytes", size));
const orCallBack = (value, callback) => callback ? defer(() => callback(null, value)) : value;

function getRandomValues(array) {
  toBuffer(array).set(random(array.byteLength));
  return array;
}

function randomInt(...args) {
  const callback = typeof args.at(-1) === "function" && args.pop();
  const [min, max] = args.length > 1 ? args : [0, args[0]];
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || max <= min) {
    throw coded(RangeError, "ERR_OUT_OF_RANGE", `There is no integer from ${min} up to ${max}`);
  }
  // With 128 bits, the bias of the remainder is far too small to see.
  const wide = BigInt(`0x${random(16).toString("hex")}`);
  return orCallBack(min + Number(wide % BigInt(max - min)), callback);
}

function timingSafeEqual(a, b) {
  if (a.byteLength === b.byteLength) return toBuffer(a).equals(toBuffer(b));
  throw new RangeError("Input buffers must have the same byte length");
}

const randomUUID = () => host("randomUUID");
const subtle = {
  digest: (algorithm, data) =>
    Promise.try(() => {
      const bytes = data instanceof ArrayBuffer ? Buffer.from(data) : data;
      return new Hash(algorithm.name ?? algorithm).update(bytes).digest().buffer;
    }),
};
defineAbsent(
  subtle,
  "crypto.subtle",
  "decrypt deriveKey encrypt generateKey importKey sign verify",
);

module.exports = {
  createHash: (algorithm) => new Hash(algorithm),
  createHmac: (algorithm, key) => new Hash(algorithm, toBuffer(key)),
  getHashes: () => [...HASHES],
  getRandomValues,
  hash: (algorithm, data, encoding = "hex") => new Hash(algorithm).update(data).digest(encoding),
  randomBytes: (size, callback) => orCallBack(random(size), callback),
  randomInt,
  randomUUID,
  subtle,
  timingSafeEqual,
  webcrypto: { getRandomValues, randomUUID, subtle },
};
