// The tar format: GNU's for writing, and also ustar and pax for reading.
import { concat } from "../../../../../src/core/bytes.ts";
import { CommandError, unsupported } from "../../../process/process.ts";
import { decodeText, encodeText } from "../../../process/text.ts";
import { USER, USER_ID } from "../metadata.ts";
import type { Member, Owner } from "./members.ts";

const BLOCK = 512;
const RECORD = 20 * BLOCK;
const NAME_BYTES = 100;
const TYPES = { file: "0", symlink: "2", directory: "5" } as const;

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
  return header.reduce((sum, byte, i) => sum + (i >= start && i < start + length ? 0x20 : byte), 0);
}

function blocksOf(
  fields: Partial<Record<Field, string | number>>,
  content: Uint8Array,
): Uint8Array[] {
  const header = new Uint8Array(BLOCK);
  const put = (field: string, value: string | number): void => {
    const [start, length] = FIELDS[field as Field];
    const text = typeof value === "number" ? value.toString(8).padStart(length - 1, "0") : value;
    header.set(encodeText(text).subarray(0, length), start);
  };
  const all = { mode: 0, mtime: 0, magic: "ustar  ", size: content.length, ...OWNER, ...fields };
  for (const [field, value] of Object.entries(all)) put(field, value);
  put("checksum", checksumOf(header));
  return [header, content, new Uint8Array(paddingOf(content.length, BLOCK))];
}

export function writeTar(members: Member[]): Uint8Array {
  const blocks = members.flatMap(({ name, kind, mode, mtime, owner, read }) => {
    const link = kind === "symlink" ? decodeText(read()) : "";
    const long = (type: string, text: string): Uint8Array[] =>
      encodeText(text).length > NAME_BYTES
        ? blocksOf({ name: "././@LongLink", type }, encodeText(`${text}\0`))
        : [];
    const fields = {
      ...owner,
      name,
      link,
      mode,
      type: TYPES[kind],
      mtime: Math.max(0, Math.floor(mtime / 1000)),
    };
    return [
      ...long("K", link),
      ...long("L", name),
      ...blocksOf(fields, kind === "file" ? read() : new Uint8Array()),
    ];
  });
  const size = blocks.reduce((sum, block) => sum + block.length, 2 * BLOCK);
  return concat([...blocks, new Uint8Array(2 * BLOCK + paddingOf(size, RECORD))]);
}

export function* readTar(bytes: Uint8Array): Generator<Member> {
  const files = new Map<string, Uint8Array>();
  const textIn = (field: Uint8Array): string => decodeText(field).split("\0")[0];
  let next: { path?: string; linkpath?: string } = {};
  for (let at = 0; at < bytes.length && bytes[at] !== 0;) {
    const header = bytes.subarray(at, at += BLOCK);
    const text = (field: Field): string =>
      textIn(header.subarray(FIELDS[field][0]).subarray(0, FIELDS[field][1]));
    const number = (field: Field): number => Math.max(0, parseInt(text(field), 8) || 0);
    if (number("checksum") !== checksumOf(header)) {
      throw new CommandError(
        "this does not look like a tar archive, plain or compressed with gzip",
        2,
      );
    }
    const type = text("type") || "0";
    let content = bytes.subarray(at, at + number("size"));
    if (content.length < number("size")) throw new CommandError("unexpected EOF in archive", 2);
    at += content.length + paddingOf(content.length, BLOCK);

    if (type === "L" || type === "K") next[type === "L" ? "path" : "linkpath"] = textIn(content);
    for (
      const [, key, value] of type === "x"
        ? decodeText(content).matchAll(/^\d+ (path|linkpath)=(.*)$/gm)
        : []
    ) {
      next[key as keyof typeof next] = value;
    }
    if ("LKxg".includes(type)) continue;
    const prefix = text("magic") === "ustar" && text("prefix");
    const {
      path: name = prefix ? `${prefix}/${text("name")}` : text("name"),
      linkpath = text("link"),
    } = next;
    next = {};
    if (!"0125".includes(type)) {
      throw unsupported(`${name}: member type ${type}`, "use python3's tarfile");
    }
    if (type === "1" && !files.has(linkpath)) {
      throw new CommandError(`${name}: its hard link leads nowhere`, 2);
    }
    if (type === "1" || type === "2") {
      content = type === "1" ? files.get(linkpath)! : encodeText(linkpath);
    }
    files.set(name, content);
    const kind = type === "2" ? "symlink" : type === "5" ? "directory" : "file";
    const size = kind === "file" ? content.length : 0;
    yield {
      name,
      kind,
      size,
      mode: number("mode"),
      mtime: number("mtime") * 1000,
      owner: { uid: number("uid"), gid: number("gid"), user: text("user"), group: text("group") },
      read: () => content,
    };
  }
}
