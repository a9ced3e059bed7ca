// Zip archives, read by their central directory and an entry at a time. fflate's reader needs the
// whole archive or reads it from the front, and checks no checksums.
import { crc32 } from "node:zlib";
import { toText } from "../../core/bytes.ts";
import { damaged, FormatError, parsing } from "./errors.ts";
import { charge, type Meter } from "./meter.ts";
import { chunksOf, type Source } from "./source.ts";
import { inflate, refuseBomb } from "./zlib.ts";

const END_OF_DIRECTORY = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
const MAX_DIRECTORY_BYTES = 2 << 20;

interface Entry {
  isEncrypted: boolean;
  method: number;
  crc: number;
  size: number;
  packed: number;
  offset: number;
}

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const uint64 = (view: DataView, at: number) => Number(view.getBigUint64(at, true));

/** Office programs match names whatever their case, and some write backslashes. */
const keyOf = (name: string) => name.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();

async function readDirectory(source: Source): Promise<Uint8Array> {
  const length = Math.min(source.size, 0xffff + 42);
  const tail = viewOf(await source.read(source.size - length, length));
  let end = length - 22;
  while (end >= 0 && tail.getUint32(end, true) !== END_OF_DIRECTORY) end--;
  if (end < 0) throw damaged("its zip directory is missing, as in a file that was cut off");
  let [size, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (end >= 20 && tail.getUint32(end - 20, true) === ZIP64_LOCATOR) {
    const record = viewOf(await source.read(uint64(tail, end - 12), 56));
    [size, offset] = [uint64(record, 40), uint64(record, 48)];
  }
  if (size <= MAX_DIRECTORY_BYTES) return source.read(offset, size);
  throw new FormatError("the zip archive lists too many files");
}

function parseDirectory(bytes: Uint8Array): Map<string, Entry> {
  const view = viewOf(bytes);
  const short = (at: number) => view.getUint16(at, true);
  const long = (at: number) => view.getUint32(at, true);
  const entries = new Map<string, Entry>();
  for (let at = 0; at < bytes.length;) {
    if (long(at) !== DIRECTORY_ENTRY) throw damaged("its zip directory is broken");
    const nameEnd = at + 46 + short(at + 28);
    const extraEnd = nameEnd + short(at + 30);
    let extra = nameEnd;
    while (extra + 4 <= extraEnd && short(extra) !== 1) extra += 4 + short(extra + 2);
    // The Zip64 field holds, in this order, those of the three that did not fit.
    let next = extra - 4;
    const [size, packed, offset] = [24, 20, 42]
      .map((field) => long(at + field) === IN_ZIP64 ? uint64(view, next += 8) : long(at + field));
    entries.set(keyOf(toText(bytes.subarray(at + 46, nameEnd))), {
      isEncrypted: (short(at + 8) & 1) === 1,
      method: short(at + 10),
      crc: long(at + 16),
      size,
      packed,
      offset,
    });
    at = extraEnd + short(at + 32);
  }
  return entries;
}

export class ZipArchive {
  private constructor(
    private readonly source: Source,
    private readonly entries: Map<string, Entry>,
    readonly meter: Meter,
  ) {}

  /** `source` should be a `BufferedSource`, which also checks the offsets in the archive. */
  static async open(source: Source, meter: Meter): Promise<ZipArchive> {
    const directory = await readDirectory(source);
    const entries = parsing(() => parseDirectory(directory));
    await charge(meter, 5 * directory.length);
    return new ZipArchive(source, entries, meter);
  }

  has(name: string): boolean {
    return this.entries.has(keyOf(name));
  }

  /** The bytes of one file. Its checksum is checked when the last of them has been taken. */
  async *read(name: string): AsyncGenerator<Uint8Array> {
    const entry = this.entries.get(keyOf(name));
    if (!entry) throw damaged(`it has no ${name}`);
    const { method, packed, offset } = entry;
    if (entry.isEncrypted) throw new FormatError("the file is encrypted. Save it with no password");
    if (method !== 0 && method !== 8) throw damaged(`${name} has compression method ${method}`);
    refuseBomb(packed, entry.size);
    const header = viewOf(await this.source.read(offset, 30));
    const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    const stored = chunksOf(this.source, { start, end: start + packed });
    const chunks = method ? inflate(stored, { wrapper: "raw", meter: this.meter }) : stored;
    let [crc, size] = [0, 0];
    for await (const chunk of chunks) {
      if ((size += chunk.length) > entry.size) throw damaged(`${name} is longer than it says`);
      crc = crc32(chunk, crc) >>> 0;
      yield chunk;
    }
    if (crc !== entry.crc) throw damaged(`${name} fails its checksum`);
  }
}
