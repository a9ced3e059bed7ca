// Takes a turn's deliveries to the application's sink and to the chat UI.
import { isErrorResponse } from "../core/errors.ts";
import type { SinkPayload } from "../sink/options.ts";
import {
  held,
  heldPayload,
  isStreamed,
  labelOf,
  streamedPayload,
  streamingSinks,
} from "../sink/payload.ts";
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
  ) {
    streamingSinks.add(this.deliver);
  }

  /** Says that there is a response. Its stream calls the function that this gives when it starts. */
  expectResponse(): (write: (part: DataPart) => void) => void {
    if (this.#hasResponse) throw new TypeError("A turn has only one response");
    this.#hasResponse = true;
    return (write) => this.#early.splice(0).forEach(this.write = write);
  }

  /** The file as the application gets it. One that is only a stream outlasts the turn in its link. */
  async #sent(payload: SinkPayload, token?: string): Promise<SentFile> {
    const { stored } = this;
    const url = token && stored!.linkTo(token);
    const file = await held(payload);
    if (!isStreamed(file)) {
      return Object.assign(heldPayload(labelOf(file), file.bytes, file.content), { url });
    }
    if (!token) {
      throw new Error("it needs a link, and the application opened this chat without an id");
    }
    async function* chunks(): AsyncGenerator<Uint8Array> {
      const kept = await stored!.get(token!);
      if (!kept) throw new Error(`${file.fileName} has been deleted with its chat`);
      yield* kept.read();
    }
    return Object.assign(streamedPayload(labelOf(file), { size: file.size, chunks }), { url });
  }

  readonly deliver = async (payload: SinkPayload): Promise<unknown> => {
    const { fileName, mediaType, size, characterCount, isAttachment } = payload;
    const isShown = !isAttachment && characterCount <= this.#room;
    const content = isStreamed(payload) ? payload.stream() : [payload.bytes];
    const token = await this.stored?.put(payload, content);
    const url = token && this.stored!.linkTo(token);
    if (!url && !isShown && this.#hasResponse && !this.sink) {
      throw new Error("it needs a link, and the application opened this chat without an id");
    }
    const answer = this.sink && await this.sink(await this.#sent(payload, token));
    if (isErrorResponse(answer)) return answer;
    if (!this.sink && !this.#hasResponse) this.files.push(await this.#sent(payload, token));
    if (isShown) this.#room -= characterCount;
    const data = { fileName, mediaType, size, url, ...isShown && { content: payload.content } };
    const part = { type: "data-file", id: crypto.randomUUID(), data } as const;
    if (this.write) this.write(part);
    else this.#early.push(part);
  };
}
