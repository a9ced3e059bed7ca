// Zip files. fflate reads neither checksums nor attributes, and cannot pause while it writes.
import { crc32 } from "node:zlib";
import { concat } from "../../../../src/core/bytes.ts";
import { chunksOf } from "../../../../src/formats/io/source.ts";
import { INFLATE_SLICE } from "../../../../src/formats/io/zlib.ts";
import { CommandError, type Context, unsupported } from "../../command/mod.ts";
import { decodeText, encodeText } from "../../process/text.ts";
import { atOnce, compress, expand } from "./deflate.ts";
import type { Member } from "./members.ts";

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_ENTRY = 0x02014b50;
const END_OF_DIRECTORY = 0x06054b50;
const [STORED, DEFLATED] = [0, 8];
const UNIX = 3;
const VERSION = 20;
const HAS_UTF8_NAME = 0x800;
const FILE_TYPES = { file: 0o100000, directory: 0o040000, symlink: 0o120000 } as const;
const MAX_TARGET = 1 << 13;
const EARLIEST_TIME = Date.UTC(1980, 0, 2);

const short = (value: number): number[] => [value & 0xff, value >>> 8 & 0xff];
const long = (value: number): number[] => [...short(value), ...short(value >>> 16)];

function stampOf(mtime: number): number {
  const [year, month, day, hour, minute, second] = new Date(Math.max(mtime, EARLIEST_TIME))
    .toISOString().split(/\D/).map(Number);
  return year - 1980 << 25 | month << 21 | day << 16 | hour << 11 | minute << 5 | second >> 1;
}

function timeOf(date: number, time: number): number {
  const [year, month, day] = [1980 + (date >> 9), (date >> 5 & 15) - 1, date & 31];
  return Date.UTC(year, month, day, time >> 11, time >> 5 & 63, (time & 31) * 2);
}

/** A member's data as it is stored. Its header comes first, and needs the sizes and the checksum. */
async function pack(ctx: Context, { target, size, content }: Member, method: number) {
  const packed = { chunks: [] as Uint8Array[], bytes: 0, size: 0, crc: 0 };
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of target === undefined ? content() : [encodeText(target)]) {
      packed.size += chunk.length;
      packed.crc = crc32(chunk, packed.crc);
      yield chunk;
    }
  }
  const deflated = () =>
    size > INFLATE_SLICE ? compress(ctx, counted(), "raw") : atOnce(ctx, counted());
  for await (const chunk of method === STORED ? counted() : deflated()) {
    packed.chunks.push(chunk);
    ctx.growTo(packed.bytes += chunk.length);
  }
  return packed;
}

export async function writeZip(
  ctx: Context,
  members: Member[],
  compresses: boolean,
): Promise<void> {
  const directory: Uint8Array[] = [];
  let offset = 0;
  for (const member of members) {
    const method = compresses && member.size > 0 ? DEFLATED : STORED;
    const { chunks, bytes, size, crc } = await pack(ctx, member, method);
    const name = encodeText(member.name);
    const flags = member.name.isWellFormed() ? HAS_UTF8_NAME : 0;
    const shared = [
      ...[VERSION, flags, method].flatMap(short),
      ...[stampOf(member.mtime), crc, bytes, size, name.length].flatMap(long),
    ];
    const attributes = (FILE_TYPES[member.kind] | member.mode) << 16;
    const places = [...long(0), ...short(0), ...long(attributes), ...long(offset)];
    directory.push(
      Uint8Array.of(...long(DIRECTORY_ENTRY), VERSION, UNIX, ...shared, ...places),
      name,
    );
    const header = concat([Uint8Array.of(...long(LOCAL_HEADER), ...shared), name]);
    for (const chunk of [header, ...chunks]) await ctx.write(chunk);
    offset += header.length + bytes;
  }
  if (members.length >= 0xffff || offset >= 2 ** 32) throw unsupported("Zip64", "use tar");
  const [entries, count] = [concat(directory), short(members.length)];
  const places = [...long(entries.length), ...long(offset), ...short(0)];
  await ctx.write(entries);
  await ctx.write(
    Uint8Array.of(...long(END_OF_DIRECTORY), ...long(0), ...count, ...count, ...places),
  );
}

export async function readZip(ctx: Context, file: string): Promise<Member[]> {
  const source = await ctx.open(file).ranged();
  const damaged = (): never => {
    throw new CommandError(`${file}: not a zip file, or a damaged one`, 9);
  };
  /** A part of the file, with its little-endian numbers. */
  async function part(offset: number, length: number) {
    const bytes = offset + length <= source.size ? await source.read(offset, length) : damaged();
    const short = (at: number): number =>
      at >= 0 && at + 2 <= length ? bytes[at] | bytes[at + 1] << 8 : damaged();
    return { bytes, short, long: (at: number): number => short(at) + short(at + 2) * 0x10000 };
  }

  const tailBytes = Math.min(source.size, 22 + 0xffff);
  const tail = await part(source.size - tailBytes, tailBytes);
  let end = tailBytes - 22;
  while (tail.long(end) !== END_OF_DIRECTORY) end--;
  const [count, start] = [tail.short(end + 10), tail.long(end + 16)];
  if (start === 0xffffffff || count === 0xffff) throw unsupported("Zip64", "use python3's zipfile");
  const { bytes, short, long } = await part(start, tail.long(end + 12));

  async function* contentAt(at: number, name: string): AsyncGenerator<Uint8Array> {
    const [method, offset] = [short(at + 10), long(at + 42)];
    if (short(at + 8) & 1 || (method !== STORED && method !== DEFLATED)) {
      throw unsupported(`${name}: its encryption or compression`, "use python3's zipfile");
    }
    const header = await part(offset, 30);
    const start = offset + 30 + header.short(26) + header.short(28);
    const stored = chunksOf(source, { start, end: Math.min(start + long(at + 20), source.size) });
    const inflated = () =>
      long(at + 20) > INFLATE_SLICE ? expand(ctx, stored, "raw", name) : atOnce(ctx, stored, name);
    let crc = 0;
    for await (const chunk of method === STORED ? stored : inflated()) {
      crc = crc32(chunk, crc) >>> 0;
      yield chunk;
    }
    if (crc !== long(at + 16)) throw new CommandError(`${name}: bad CRC`, 2);
  }

  const members: Member[] = [];
  for (let next = 0; members.length < count;) {
    const at = next;
    if (long(at) !== DIRECTORY_ENTRY) damaged();
    next += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    const name = decodeText(bytes.subarray(at + 46, at + 46 + short(at + 28)));
    const attributes = bytes[at + 5] === UNIX ? short(at + 40) : 0;
    const isLink = (attributes & 0o170000) === FILE_TYPES.symlink;
    const kind = name.endsWith("/") ? "directory" : isLink ? "symlink" : "file";
    const content = () => contentAt(at, name);
    members.push({
      name,
      kind,
      mode: attributes & 0o777 || (kind === "directory" ? 0o755 : 0o644),
      mtime: timeOf(short(at + 14), short(at + 12)),
      size: long(at + 24),
      target: isLink
        ? decodeText(await ctx.open().derive(content()).readAll(MAX_TARGET))
        : undefined,
      content,
    });
    if (ctx.spend(200)) await ctx.pause();
  }
  return members;
}
