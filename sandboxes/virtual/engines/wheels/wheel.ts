// Reads a wheel. That happens while a sandbox is made, so it neither waits nor loads a library.
import process from "node:process";
import { toText } from "../../../../src/core/bytes.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import { basename } from "../../../../src/core/paths.ts";
import type { Wheel, WheelSource } from "../../process/engines.ts";
import { applies } from "./markers.ts";

const [END_OF_DIRECTORY, DIRECTORY_ENTRY] = [0x06054b50, 0x02014b50];
const NATIVE = /\.(so(\.\d+)*|pyd|dylib|dll)$/;

const byPath = new Map<string, Wheel>();
const byBytes = new WeakMap<object, Wheel>();

function unzip(zip: Uint8Array): Map<string, Uint8Array> {
  const { inflateRawSync } = process.getBuiltinModule("node:zlib");
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const [short, long] = [
    (at: number) => view.getUint16(at, true),
    (at: number) => view.getUint32(at, true),
  ];
  let end = zip.length - 22;
  while (end >= 0 && long(end) !== END_OF_DIRECTORY) end--;
  if (end < 0) throw new Error("it is not a whole zip file");
  const files = new Map<string, Uint8Array>();
  for (let at = long(end + 16); long(at) === DIRECTORY_ENTRY;) {
    const name = toText(zip.subarray(at + 46, at + 46 + short(at + 28)));
    const header = long(at + 42);
    const start = header + 30 + short(header + 26) + short(header + 28);
    const packed = zip.subarray(start, start + long(at + 20));
    if (!name.endsWith("/")) {
      files.set(name, new Uint8Array(short(at + 10) ? inflateRawSync(packed) : packed));
    }
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
  }
  return files;
}

function parse(label: string, read: () => Uint8Array): Wheel {
  let archive: Map<string, Uint8Array>;
  try {
    archive = unzip(read());
  } catch (cause) {
    throw new TypeError(`${label} cannot be read as a wheel: ${messageOf(cause)}`, { cause });
  }
  const paths = [...archive.keys()];
  const fields = (file: string, key: string): string[] => {
    const bytes = archive.get(
      paths.find((path) => path.replace(/^[^/]+\.dist-info\//, "/") === `/${file}`)!,
    );
    const [head] = toText(bytes ?? new Uint8Array()).split(/\r?\n\r?\n/, 1);
    return [...head.matchAll(new RegExp(`^${key}: *(.*)`, "gim"))].map(([, value]) => value.trim());
  };
  const [name] = fields("METADATA", "Name");
  if (!name) throw new TypeError(`${label} is not a wheel: it has no .dist-info/METADATA`);
  const tags = fields("WHEEL", "Tag");
  const native = paths.find((path) => NATIVE.test(path)) ??
    (tags.some((tag) => tag.endsWith("-any")) ? undefined : tags[0]);
  if (native) {
    throw new TypeError(
      `The wheel of ${name} has native code (${native}). Only wheels named like *-none-any.whl can run here`,
    );
  }
  const requires = fields("METADATA", "Requires-Dist").map((line) => line.split(";"))
    .filter(([, marker]) => marker === undefined || applies(marker)).map(([needed]) =>
      /^[\w.-]*/.exec(needed)![0]
    );
  // Of the folder for other places, only what would go to site-packages is of use.
  const installed = [...archive].map(([path, bytes]) =>
    [path.replace(/^[^/]+\.data\/(pure|plat)lib\//, ""), bytes] as const
  );
  return {
    name,
    requires,
    files: new Map(installed.filter(([path]) => !/^[^/]+\.data\//.test(path))),
    bytecode: new Map(),
  };
}

/** A wheel, or those in a folder, as `pip download` leaves them. */
function expand(source: WheelSource): WheelSource[] {
  if (typeof source !== "string" && !(source instanceof URL)) return [source];
  const { readdirSync, statSync } = process.getBuiltinModule("node:fs");
  if (!statSync(source, { throwIfNoEntry: false })?.isDirectory()) return [source];
  const { fileURLToPath } = process.getBuiltinModule("node:url");
  const folder = source instanceof URL ? fileURLToPath(source) : source;
  // A source archive is taken too, so that it is refused by name and not passed over.
  const names = readdirSync(folder).filter((name) => /\.(whl|tar\.gz)$/.test(name)).sort();
  if (names.length === 0) throw new TypeError(`${folder} has no .whl file`);
  return names.map((name) => `${folder}/${name}`);
}

function readWheel(source: WheelSource, index: number): Wheel {
  if (typeof source === "string" || source instanceof URL) {
    const path = String(source);
    const read = (): Uint8Array => process.getBuiltinModule("node:fs").readFileSync(source);
    return byPath.get(path) ?? byPath.set(path, parse(basename(path), read)).get(path)!;
  }
  if (!(source instanceof Uint8Array || source instanceof ArrayBuffer)) {
    throw new TypeError(`wheels[${index}] must be the path of a .whl file, or its bytes`);
  }
  const read = (): Uint8Array => new Uint8Array(source);
  return byBytes.get(source) ?? byBytes.set(source, parse(`wheels[${index}]`, read)).get(source)!;
}

/**
 * Reads wheels, each once for the whole process, and gives them after those that are there already.
 * @throws {TypeError} For native code, and for a package that is there twice or not at all.
 */
export function readWheels(
  sources: readonly WheelSource[],
  present: readonly Wheel[] = [],
): Wheel[] {
  if (!Array.isArray(sources)) throw new TypeError("wheels must be an array of paths or of bytes");
  const wheels = [...present, ...sources.flatMap(expand).map(readWheel)];
  const keyOf = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");
  const keys = wheels.map(({ name }) => keyOf(name));
  for (const [i, { name, requires }] of wheels.entries()) {
    if (keys.indexOf(keys[i]) < i) {
      throw new TypeError(`There are two wheels of ${name}. Leave one out`);
    }
    const missing = requires.filter((needed) => !keys.includes(keyOf(needed)));
    if (missing.length > 0) {
      throw new TypeError(`${name} needs ${missing.join(", ")}. Add a wheel for each`);
    }
  }
  return wheels;
}
