// Text to bytes and back, in pieces.
const { Buffer, checkEncoding, toBuffer } = require("./buffer.js");
const { host, pack, unsupported } = require("./host.js");

/** How many bytes at the end are the start of a character that has yet to arrive. */
function unfinished(bytes, encoding) {
  const { length } = bytes;
  if (encoding.startsWith("base64")) return length % 3;
  if (/^(utf-?16le|ucs)/.test(encoding)) {
    const odd = length % 2;
    return (bytes[length - odd - 1] & 0xfc) === 0xd8 ? odd + 2 : odd;
  }
  if (!/^utf-?8/.test(encoding)) return 0;
  for (let back = 1; back <= Math.min(3, length); back++) {
    const byte = bytes[length - back];
    if ((byte & 0xc0) !== 0x80) return Math.clz32(~byte << 24) > back ? back : 0;
  }
  return 0;
}

/** Gives a function that passes on bytes in whole characters, and the rest with the last piece. */
function createJoiner(encoding) {
  let held = [];
  return (piece, isLast) => {
    const bytes = held.length > 0 ? Buffer.concat([held, piece]) : piece;
    const end = bytes.length - (isLast ? 0 : unfinished(bytes, encoding));
    held = Buffer.from(bytes.subarray(end));
    return bytes.subarray(0, end);
  };
}

class StringDecoder {
  #join;

  constructor(encoding) {
    this.encoding = checkEncoding(encoding);
    this.#join = createJoiner(this.encoding);
  }

  write(data) {
    if (typeof data === "string") return data;
    return this.#join(toBuffer(data), false).toString(this.encoding);
  }

  end(data = "") {
    return this.#join(toBuffer(data), true).toString(this.encoding);
  }
}

class TextEncoder {
  encoding = "utf-8";

  encode(text = "") {
    return new Uint8Array(host("encode", pack(String(text)), "utf8"));
  }

  encodeInto(text, target) {
    const written = toBuffer(target).write(text);
    return { read: toBuffer(target).toString("utf8", 0, written).length, written };
  }
}

class TextDecoder {
  #join;
  #isMidStream = false;

  constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
    Object.assign(this, { encoding: host("encodingOf", String(label)), fatal, ignoreBOM });
    this.#join = createJoiner(this.encoding);
  }

  decode(data = new ArrayBuffer(0), { stream = false } = {}) {
    if (stream && !/^(utf-8|utf-16le|windows|iso-8859)/.test(this.encoding)) {
      throw unsupported(`Decoding ${this.encoding} as a stream`, "decode all of it at once");
    }
    const piece = data instanceof ArrayBuffer ? Buffer.from(data) : toBuffer(data);
    const bytes = this.#join(piece, !stream);
    const keepsBom = this.ignoreBOM || this.#isMidStream;
    this.#isMidStream = stream && (this.#isMidStream || bytes.length > 0);
    return host("decodeAs", pack(bytes), this.encoding, Boolean(this.fatal), Boolean(keepsBom));
  }
}

module.exports = { StringDecoder, TextDecoder, TextEncoder };
