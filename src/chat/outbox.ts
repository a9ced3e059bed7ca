// Takes a turn's deliveries to the application's sink and to the chat UI.
import { isErrorResponse } from "../core/errors.ts";
import type { SinkPayload } from "../sink/options.ts";
import type { ChatFiles } from "./files.ts";
import type { DataPart } from "./respond.ts";

/** A file on its way to the user of a chat. */
export interface SentFile extends SinkPayload {
  /** The link that serves it, as it is now, to the chat's owner. A turn without `id` has none. */
  url?: string;
}

/** How much of its files' text one reply shows in place. The rest has only links. */
const MAX_SHOWN_LENGTH = 8000;

export class Outbox {
  /** What neither a sink nor a response has taken. */
  readonly files: SentFile[] = [];
  /** Where the reply's parts go, once there is a response. */
  write?: (part: DataPart) => void;
  #room = MAX_SHOWN_LENGTH;
  readonly #early: DataPart[] = [];
  #hasResponse = false;

  /** Without `stored`, there are no links. */
  constructor(
    private readonly stored?: ChatFiles,
    private readonly sink?: (file: SentFile) => unknown,
  ) {}

  /** Says that there is a response. Its stream calls the function that this gives when it starts. */
  expectResponse(): (write: (part: DataPart) => void) => void {
    if (this.#hasResponse) throw new TypeError("A turn has only one response");
    this.#hasResponse = true;
    return (write) => this.#early.splice(0).forEach(this.write = write);
  }

  readonly deliver = async (payload: SinkPayload): Promise<unknown> => {
    const { fileName, mediaType, bytes, content, isAttachment } = payload;
    const isShown = !isAttachment && content.length <= this.#room;
    const url = this.stored?.linkTo(await this.stored.put(payload, [bytes]));
    if (!url && !isShown && this.#hasResponse && !this.sink) {
      throw new Error("it needs a link, and the application opened this chat without an id");
    }
    const answer = await this.sink?.({ ...payload, url });
    if (isErrorResponse(answer)) return answer;
    if (!this.sink && !this.#hasResponse) this.files.push({ ...payload, url });
    if (isShown) this.#room -= content.length;
    const data = { fileName, mediaType, size: bytes.length, url, ...isShown && { content } };
    const part = { type: "data-file", id: crypto.randomUUID(), data } as const;
    if (this.write) this.write(part);
    else this.#early.push(part);
  };
}
