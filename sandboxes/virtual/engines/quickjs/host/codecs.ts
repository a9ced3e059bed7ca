// Pure conversions that the host already has, and does far faster than the guest could.
import { Buffer } from "node:buffer";
import { createHash, createHmac } from "node:crypto";
import { unescape } from "node:querystring";
import * as zlib from "node:zlib";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { toBytes, toText } from "../../../../../src/core/bytes.ts";
import { messageOf } from "../../../../../src/core/errors.ts";
import { isWorkers } from "../../../../../src/core/runtime.ts";
import { displayWidth } from "../../../../../src/core/width.ts";
import type { Process } from "../../../process/process.ts";
import { fillRandom } from "../../../process/devices.ts";
import { type Services, Thrown } from "./services.ts";

type Encoding = Parameters<typeof Buffer.byteLength>[1];
type UrlPart = "href" | "pathname";

const ZLIB = /^((de|in)flate(Raw)?|gzip|g?unzip)$/;

/** A URL's parts by name. A name of anything but text gives nothing. */
function partsOf(url: URL, names: UrlPart[]): string[] {
  return names.map((name) => typeof url[name] === "string" ? url[name] : "");
}

const ZLIB_STEPS_PER_BYTE = 6;
const WIDTH_STEPS_PER_CHARACTER = 20;

export function codecServices({ budget, memory }: Process): Services {
  return {
    encode: (text: string, encoding: Encoding) => Buffer.from(String(text), encoding),
    decode: (bytes: Uint8Array, encoding: Encoding) => {
      memory.admit(bytes.length * (encoding === "hex" ? 2 : 1));
      return encoding === "utf8" ? toText(bytes) : Buffer.from(toBytes(bytes)).toString(encoding);
    },
    encodingOf: (label: string) => new TextDecoder(label).encoding,
    decodeAs: (bytes: Uint8Array, label: string, fatal: boolean, ignoreBOM: boolean) =>
      new TextDecoder(label, { fatal, ignoreBOM }).decode(bytes),
    displayWidth(text: string) {
      budget.spend(String(text).length * WIDTH_STEPS_PER_CHARACTER);
      return displayWidth(String(text));
    },
    digest: (algorithm: string, data: string | Uint8Array, key?: Uint8Array) =>
      (key ? createHmac(algorithm, key) : createHash(algorithm)).update(toBytes(data)).digest(),
    randomBytes(size: number) {
      memory.admit(2 * size);
      return fillRandom(new Uint8Array(size));
    },
    randomUUID: () => crypto.randomUUID(),
    zlib(name: "gzip", bytes: Uint8Array, level?: number) {
      if (!ZLIB.test(name)) return;
      budget.spend(bytes.length * ZLIB_STEPS_PER_BYTE);
      // Workers refuses a higher limit than its own memory.
      const maxOutputLength = Math.min(
        Math.max(1, Math.floor(memory.room / 2)),
        isWorkers() ? 2 ** 27 : 2 ** 31 - 1,
      );
      try {
        return zlib[`${name}Sync`](bytes, { level, maxOutputLength });
      } catch (error) {
        if (error instanceof RangeError && !/level/.test(error.message)) throw memory.refusal();
        throw new Thrown(["Error", messageOf(error), (error as { code?: string }).code]);
      }
    },
    parseUrl: (names: UrlPart[], input: string, base?: string) =>
      URL.canParse(input, base) ? partsOf(new URL(input, base), names) : undefined,
    changeUrl: (names: UrlPart[], href: string, name: UrlPart, value: string) =>
      partsOf(Object.assign(new URL(href), { [name]: value }), names),
    parseQuery: (query: string) => [...new URLSearchParams(query)],
    percentDecode: (text: string) => unescape(text),
  };
}
