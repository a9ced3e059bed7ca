// The files behind a chat's links: uploads as they came, and deliveries as they were sent. They are
// stored beside the workspace, a piece at a time, and never change.
import { toBytes, toText } from "../core/bytes.ts";
import type { Extras } from "../core/extras.ts";

const PIECE_BYTES = 1024 * 1024;

/** What is known of a file before its content. */
export interface FileLabel {
  fileName: string;
  mediaType: string;
}

/** A file in the store. */
export interface StoredFile extends FileLabel {
  size: number;
  read(): AsyncGenerator<Uint8Array>;
}

type Content = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** The token of the stored file that a link names. */
export function tokenIn(link: string): string | undefined {
  return /[?&]file=([\da-f]{32})(?:&|$)/.exec(link)?.[1];
}

/** Cuts content into pieces of one size. Each is valid until the next is asked for. */
async function* piecesOf(content: Content, size: number): AsyncGenerator<Uint8Array> {
  const piece = new Uint8Array(size);
  let filled = 0;
  for await (const chunk of content) {
    for (let at = 0; at < chunk.length;) {
      const part = chunk.subarray(at, at += size - filled);
      piece.set(part, filled);
      filled = (filled + part.length) % size;
      if (filled === 0) yield piece;
    }
  }
  if (filled > 0) yield piece.subarray(0, filled);
}

/** The stored files of one chat. A token means nothing in any other. */
export class ChatFiles {
  /** `address` is that of a link, without its token. */
  constructor(private readonly extras: Extras, private readonly address: string) {}

  linkTo(token: string): string {
    return `${this.address}${this.address.includes("?") ? "&" : "?"}file=${token}`;
  }

  /** Stores a file, and gives its token. */
  async put({ fileName, mediaType }: FileLabel, content: Content): Promise<string> {
    const { extras } = this;
    const token = crypto.randomUUID().replaceAll("-", "");
    let [size, pieces] = [0, 0];
    for await (const piece of piecesOf(content, Math.min(PIECE_BYTES, extras.maxValueBytes))) {
      await extras.put(`${token}.${pieces++}`, piece);
      size += piece.length;
    }
    // Written last, so that a file is there whole or not at all.
    await extras.put(token, toBytes(JSON.stringify({ fileName, mediaType, size, pieces })));
    return token;
  }

  async get(token: string): Promise<StoredFile | undefined> {
    const { extras } = this;
    const stored = await extras.get(token);
    if (!stored) return undefined;
    const { pieces, ...file } = JSON.parse(toText(stored));
    return {
      ...file,
      async *read() {
        for (let index = 0; index < pieces; index++) {
          const piece = await extras.get(`${token}.${index}`);
          if (!piece) throw new Error(`${file.fileName} was deleted while it was being read`);
          yield piece;
        }
      },
    };
  }
}
