// The tar format: GNU's for writing, and also ustar and pax for reading. modern-tar would not do:
// it turns a name's bytes that are not UTF-8 into U+FFFD, and does not write GNU's format.
import { CommandError, type Input, unsupported } from "../../command/mod.ts";
import { decodeText, encodeText } from "../../process/text.ts";
import { USER, USER_ID } from "../files/metadata.ts";
import type { Member, Owner } from "./members.ts";

const BLOCK = 512;
const RECORD = 20 * BLOCK;
const NAME_BYTES = 100;
const TYPES = { file: "0", symlink: "2", directory: "5" } as const;
const HARD_LINK = "1";

const OWNER: Owner = { uid: USER_ID, gid: USER_ID, user: USER, group: USER };

/** Where a header's fields start, and how long they are. */
const FIELDS = {
  name: [0, NAME_BYTES],
  mode: [100, 8],
  uid: [108, 8],
  gid: [116, 8],
  size: [124, 12],
  mtime: [136, 12],
  checksum: [148, 8],
  type: [156, 1],
  link: [157, NAME_BYTES],
  magic: [257, 8],
  user: [265, 32],
  group: [297, 32],
  prefix: [345, 155],
} as const;

type Field = keyof typeof FIELDS;

const paddingOf = (size: number, unit: number): number => (unit - size % unit) % unit;

function checksumOf(header: Uint8Array): number {
  const [start, length] = FIELDS.checksum;
  let sum = 0;
  for (let i = 0; i < header.length; i++) {
    sum += i >= start && i < start + length ? 0x20 : header[i];
  }
  return sum;
}

function headerOf(fields: Partial<Record<Field, string | number>>): Uint8Array {
  const header = new Uint8Array(BLOCK);
  const put = (field: string, value: string | number): void => {
    const [start, length] = FIELDS[field as Field];
    const text = typeof value === "number" ? value.toString(8).padStart(length - 1, "0") : value;
    header.set(encodeText(text).subarray(0, length), start);
  };
  const all = { mode: 0, mtime: 0, magic: "ustar  ", ...OWNER, ...fields };
  for (const [field, value] of Object.entries(all)) put(field, value);
  put("checksum", checksumOf(header));
  return header;
}

/** The member that carries a name which is too long for its field. */
function longName(type: string, text: string): Uint8Array[] {
  const bytes = encodeText(`${text}\0`);
  if (bytes.length <= NAME_BYTES + 1) return [];
  const header = headerOf({ name: "././@LongLink", type, size: bytes.length });
  return [header, bytes, new Uint8Array(paddingOf(bytes.length, BLOCK))];
}

export async function* writeTar(members: AsyncIterable<Member>): AsyncGenerator<Uint8Array> {
  let total = 2 * BLOCK;
  for await (
    const { name, kind, mode, mtime, owner, size, target: link = "", content } of members
  ) {
    const type = kind === "file" && link ? HARD_LINK : TYPES[kind];
    const seconds = Math.max(0, Math.floor(mtime / 1000));
    const header = headerOf({ ...owner, name, link, mode, type, size, mtime: seconds });
    const start = [...longName("K", link), ...longName("L", name), header];
    yield* start;
    yield* content();
    yield new Uint8Array(paddingOf(size, BLOCK));
    total += start.reduce((sum, { length }) => sum + length, size + paddingOf(size, BLOCK));
  }
  yield new Uint8Array(2 * BLOCK + paddingOf(total, RECORD));
}

const textIn = (field: Uint8Array): string => decodeText(field).split("\0")[0];

/** The bytes of an input up to a position. */
async function* upTo(input: Input, end: number): AsyncGenerator<Uint8Array> {
  while (input.source.position < end) {
    const chunk = await input.read(end - input.source.position);
    if (chunk.length === 0) throw new CommandError("unexpected EOF in archive", 2);
    yield chunk;
  }
}

export async function* readTar(input: Input): AsyncGenerator<Member> {
  let next: { path?: string; linkpath?: string } = {};
  for (let header: Uint8Array; (header = await input.readAll(BLOCK))[0];) {
    const text = (field: Field): string =>
      textIn(header.subarray(FIELDS[field][0]).subarray(0, FIELDS[field][1]));
    const number = (field: Field): number => Math.max(0, parseInt(text(field), 8) || 0);
    if (number("checksum") !== checksumOf(header)) {
      throw new CommandError(
        "this does not look like a tar archive, plain or compressed with gzip",
        2,
      );
    }
    const [type, size] = [text("type") || "0", number("size")];
    const end = input.source.position + size;
    if (type === "L" || type === "K") {
      next[type === "L" ? "path" : "linkpath"] = textIn(await input.readAll(size));
    } else if (type === "x") {
      const records = decodeText(await input.readAll(size));
      for (const [, key, value] of records.matchAll(/^\d+ (path|linkpath)=(.*)$/gm)) {
        next[key as keyof typeof next] = value;
      }
    } else if (type !== "g") {
      const prefix = text("magic") === "ustar" && text("prefix");
      const name = next.path ?? (prefix ? `${prefix}/${text("name")}` : text("name"));
      if (!"0125".includes(type)) {
        throw unsupported(`${name}: member type ${type}`, "use python3's tarfile");
      }
      yield {
        name,
        kind: type === "2" ? "symlink" : type === "5" ? "directory" : "file",
        size,
        mode: number("mode"),
        mtime: number("mtime") * 1000,
        owner: { uid: number("uid"), gid: number("gid"), user: text("user"), group: text("group") },
        target: type === "2" || type === HARD_LINK ? next.linkpath ?? text("link") : undefined,
        content: () => upTo(input, end),
      };
      next = {};
    }
    const unread = end - input.source.position;
    if (await input.skip(unread) < unread) throw new CommandError("unexpected EOF in archive", 2);
    await input.skip(paddingOf(size, BLOCK));
  }
  // Compressed data is checked at its end.
  await input.skip(Infinity);
}
