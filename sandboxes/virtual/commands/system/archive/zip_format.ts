// Zip files. fflate writes them. It reads neither checksums nor attributes, so reading is done here.
import { crc32 } from "node:zlib";
import { type Zippable, zipSync } from "fflate";
import { CommandError, type Process, unsupported } from "../../../process/process.ts";
import { decodeText } from "../../../process/text.ts";
import { expand } from "./deflate.ts";
import type { Member } from "./members.ts";

const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const UNIX = 3;
const FILE_TYPES = { file: 0o100000, directory: 0o040000, symlink: 0o120000 } as const;
const EARLIEST_TIME = Date.UTC(1980, 0, 2);

export function writeZip({ budget }: Process, members: Member[], level: 0 | 6): Uint8Array {
  const files: Zippable = Object.create(null);
  for (const { name, kind, mode, mtime, size, read } of members) {
    budget.spend(size * 10);
    const time = Math.max(mtime, EARLIEST_TIME);
    // fflate writes the host's local time, and the sandbox's is UTC.
    const local = time + new Date(time).getTimezoneOffset() * 60_000;
    files[name] = [read(), { os: UNIX, attrs: (FILE_TYPES[kind] | mode) << 16, mtime: local }];
  }
  return zipSync(files, { level });
}

function timeOf(date: number, time: number): number {
  return Date.UTC(
    1980 + (date >> 9),
    (date >> 5 & 15) - 1,
    date & 31,
    time >> 11,
    time >> 5 & 63,
    (time & 31) * 2,
  );
}

export function readZip(process: Process, bytes: Uint8Array, file: string): Member[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const damaged = (): never => {
    throw new CommandError(`${file}: not a zip file, or a damaged one`, 9);
  };
  const short = (at: number): number =>
    at >= 0 && at + 2 <= bytes.length ? view.getUint16(at, true) : damaged();
  const long = (at: number): number => short(at) + short(at + 2) * 0x10000;
  let end = bytes.length - 22;
  while (long(end) !== END_OF_DIRECTORY) if (--end < bytes.length - 22 - 0xffff) damaged();
  let next = long(end + 16);
  if (next === 0xffffffff || short(end + 10) === 0xffff) {
    throw unsupported("Zip64", "use python3's zipfile");
  }

  return Array.from({ length: short(end + 10) }, (): Member => {
    const at = next;
    if (long(at) !== DIRECTORY_ENTRY) damaged();
    next += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    const name = decodeText(bytes.subarray(at + 46, at + 46 + short(at + 28)));
    const attributes = bytes[at + 5] === UNIX ? short(at + 40) : 0;
    const isLink = (attributes & 0o170000) === FILE_TYPES.symlink;
    const kind = name.endsWith("/") ? "directory" : isLink ? "symlink" : "file";
    const read = (): Uint8Array => {
      const [method, header] = [short(at + 10), long(at + 42)];
      if (short(at + 8) & 1 || (method !== 0 && method !== 8)) {
        throw unsupported(`${name}: its encryption or compression`, "use python3's zipfile");
      }
      const start = header + 30 + short(header + 26) + short(header + 28);
      const stored = bytes.subarray(start, start + long(at + 20));
      const content = method === 0 ? stored : expand(process, stored, name, "raw");
      if (crc32(content) >>> 0 !== long(at + 16)) throw new CommandError(`${name}: bad CRC`, 2);
      return content;
    };
    const mode = attributes & 0o777 || (kind === "directory" ? 0o755 : 0o644);
    return {
      name,
      kind,
      mode,
      mtime: timeOf(short(at + 14), short(at + 12)),
      size: long(at + 24),
      read,
    };
  });
}
