// `Buffer`. The host does the encoding and decoding.
const { coded, defineAbsent, defineHidden, host, INSPECT, pack, wrongType } = require("./host.js");

const isEncoding = (name) =>
  typeof name === "string" &&
  /^(utf-?8|utf-?16le|ucs-?2|latin1|binary|ascii|base64(url)?|hex)$/i.test(name);

/** An encoding's name in lower case, UTF-8 by default. */
function checkEncoding(name) {
  if (isEncoding(name ?? "utf8")) return name?.toLowerCase() ?? "utf8";
  throw coded(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
}

const encode = (text, encoding) => host("encode", pack(text), checkEncoding(encoding));
const encodeValue = (value, encoding) =>
  typeof value === "number" ? [value & 255] : Buffer.from(value, encoding);

function search(buffer, method, value, offset, encoding) {
  if (typeof offset === "string") [offset, encoding] = [undefined, offset];
  const find = Uint8Array.prototype[method].bind(buffer);
  const step = method === "indexOf" ? 1 : -1;
  const needle = encodeValue(value, encoding);
  let at = offset ?? (step > 0 ? 0 : buffer.length);
  if (at < 0) at = Math.max(step > 0 ? 0 : -1, at + buffer.length);
  if (needle.length === 0) return Math.min(at, buffer.length);
  for (; at >= 0 && (at = find(needle[0], at)) >= 0; at += step) {
    if (needle.every((byte, i) => buffer[at + i] === byte)) return at;
  }
  return -1;
}

class Buffer extends Uint8Array {
  constructor(...args) {
    super(...typeof args[0] === "string" ? [encode(args[0], args[1])] : args);
  }

  static from(value, encodingOrOffset, length) {
    if (typeof value === "string") return new Buffer(value, encodingOrOffset);
    if (value instanceof ArrayBuffer) return new Buffer(value, encodingOrOffset, length);
    if (value?.type === "Buffer") return new Buffer(value.data);
    if (typeof value === "object" && value?.length !== undefined) return new Buffer(value);
    const expected = "of type string or an instance of Buffer, ArrayBuffer, or Array";
    throw wrongType("first", expected, value);
  }

  static alloc(size, fill, encoding) {
    if (typeof size !== "number") throw wrongType("size", "of type number", size);
    return fill ? new Buffer(size).fill(fill, encoding) : new Buffer(size);
  }

  static allocUnsafe = (size) => Buffer.alloc(size);
  static isBuffer = (value) => value instanceof Buffer;
  static isEncoding = isEncoding;
  static byteLength = (value, encoding) => value.byteLength ?? encode(value, encoding).byteLength;

  static concat(list, length = list.reduce((sum, part) => sum + part.length, 0)) {
    const joined = new Buffer(length);
    let at = 0;
    list.forEach((part, i) => {
      if (part instanceof Uint8Array) at += Buffer.prototype.copy.call(part, joined, at);
      else throw wrongType(`list[${i}]`, "an instance of Buffer or Uint8Array", part);
    });
    return joined;
  }

  static compare(a, b) {
    const at = a.findIndex((byte, i) => byte !== b[i]);
    return Math.sign(at >= 0 && at < b.length ? a[at] - b[at] : a.length - b.length);
  }

  toString(encoding, start = 0, end = this.length) {
    const part = this.subarray(Math.max(0, start), Math.max(0, end));
    return host("decode", pack(part), checkEncoding(encoding));
  }

  toJSON() {
    return { type: "Buffer", data: [...this] };
  }

  slice(start, end) {
    return this.subarray(start, end);
  }

  equals(other) {
    return this.length === other.length && Buffer.compare(this, other) === 0;
  }

  compare(other, otherStart, otherEnd, start, end) {
    return Buffer.compare(this.subarray(start, end), other.subarray(otherStart, otherEnd));
  }

  copy(target, at = 0, start = 0, end = this.length) {
    const part = this.subarray(start, Math.min(end, start + Math.max(0, target.length - at)));
    if (part.length > 0) target.set(part, at);
    return part.length;
  }

  write(text, ...rest) {
    const encoding = checkEncoding(typeof rest.at(-1) === "string" ? rest.pop() : undefined);
    const [at = 0, length = Infinity] = rest;
    const bytes = Buffer.from(text, encoding);
    let end = Math.min(length, this.length - at);
    // Only whole characters are written.
    if (/^utf-?8/.test(encoding)) { while ((bytes[end] & 0xc0) === 0x80) end--; }
    return bytes.copy(this, at, 0, end);
  }

  fill(value, ...rest) {
    const pattern = encodeValue(value, typeof rest.at(-1) === "string" ? rest.pop() : undefined);
    if (pattern.length <= 1) return super.fill(pattern[0] ?? 0, ...rest);
    this.subarray(...rest).forEach((_, i, part) => part[i] = pattern[i % pattern.length]);
    return this;
  }

  indexOf(...args) {
    return search(this, "indexOf", ...args);
  }

  lastIndexOf(...args) {
    return search(this, "lastIndexOf", ...args);
  }

  includes(...args) {
    return this.indexOf(...args) >= 0;
  }

  [INSPECT]() {
    const hex = this.toString("hex", 0, 50).replace(/..(?=.)/g, "$& ");
    const rest = this.length - 50;
    return `<Buffer ${hex}${rest > 0 ? ` ... ${rest} more byte${rest > 1 ? "s" : ""}` : ""}>`;
  }
}

const NUMBERS = "Int8 UInt8 Int16 UInt16 Int32 UInt32 BigInt64 BigUInt64 Float Double";
for (const type of NUMBERS.split(" ")) {
  const name = { Float: "Float32", Double: "Float64" }[type] ?? type.replace("UI", "Ui");
  const size = /\d+/.exec(name)[0] / 8;
  const viewOf = (buffer) => new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
  for (const order of size === 1 ? [""] : ["LE", "BE"]) {
    const read = function (at = 0) {
      return viewOf(this)[`get${name}`](at, order === "LE");
    };
    const write = function (value, at = 0) {
      viewOf(this)[`set${name}`](at, value, order === "LE");
      if (
        name.startsWith("Float") || !(Math.abs(Number(read.call(this, at)) - Number(value)) >= 1)
      ) {
        return at + size;
      }
      throw coded(RangeError, "ERR_OUT_OF_RANGE", `The value ${value} is out of range of ${type}`);
    };
    for (const alias of [type, type.replace("UI", "Ui")]) {
      defineHidden(Buffer.prototype, {
        [`read${alias}${order}`]: read,
        [`write${alias}${order}`]: write,
      });
    }
  }
}
defineAbsent(
  Buffer.prototype,
  "buffer",
  "readIntBE readIntLE readUIntBE readUIntLE swap16 swap32 swap64 writeIntBE writeIntLE " +
    "writeUIntBE writeUIntLE",
  "use a DataView",
);

/** Text or any view of bytes as a Buffer, without a copy where that can be. */
function toBuffer(data, encoding) {
  if (typeof data === "string") return Buffer.from(data, encoding);
  if (ArrayBuffer.isView(data)) return new Buffer(data.buffer, data.byteOffset, data.byteLength);
  throw wrongType("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

const isAscii = (data) => new Uint8Array(data).every((byte) => byte < 0x80);
const isUtf8 = (data) => Buffer.from(Buffer.from(data).toString()).equals(Buffer.from(data));

module.exports = defineHidden({ Buffer, atob, btoa, isAscii, isUtf8 }, { checkEncoding, toBuffer });
