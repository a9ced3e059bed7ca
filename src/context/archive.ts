import { createHash } from "node:crypto";
import { extensionOf, sniffExtension } from "../core/media_types.ts";
import { join } from "../core/paths.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { resolvePath, startDirectory, writeBytes } from "../core/sandbox_files.ts";
import { stringify } from "../core/yaml.ts";
import { bytesOfFile } from "./attachments.ts";
import { toJson } from "./estimate.ts";
import { isReasoning, type Message, type Part, partsOf } from "./messages.ts";
import type { Cut } from "./notes.ts";

/**
 * Where removed history goes.
 * @internal
 */
export interface ArchiveConfig {
  /** The workspace that keeps whatever leaves the context. Without one, it is gone. */
  sandbox?: Sandbox;
  /** The folder for those files. Default: `.sluice/context` in the sandbox's starting directory. */
  directory?: string;
}

/** Keeps what leaves the context as files that the agent can grep. */
export class Archive {
  private constructor(readonly sandbox: Sandbox, readonly directory: string) {}

  static async open(sandbox: Sandbox, directory = join(".sluice", "context")): Promise<Archive> {
    return new Archive(
      sandbox,
      await resolvePath(sandbox, directory, await startDirectory(sandbox)),
    );
  }

  /** Saves a tool's result, and gives the path. */
  async saveResult(part: Part): Promise<string> {
    const { value } = (await this.#detach(part)).output!;
    // With a NUL in it, a file would count as binary and be passed over by Grep.
    if (typeof value === "string" && !value.includes("\0")) {
      return await this.save("result", "txt", value);
    }
    const json = toJson(value, 2);
    // JSON would put a command's whole output on one line, which grep could only give back whole.
    return json.includes("\\n")
      ? await this.save("result", "yaml", stringify(JSON.parse(json)))
      : await this.save("result", "json", `${json}\n`);
  }

  /** Saves the text of a user's message, and gives the path. */
  saveRequest(text: string | Uint8Array): Promise<string> {
    return this.save("request", "txt", text);
  }

  /** Saves the reasoning of messages that stay, since any edit of a history removes it. */
  async saveReasoning(messages: readonly Message[]): Promise<void> {
    const thoughts = messages.flatMap(partsOf).filter(isReasoning);
    const texts = (await this.#detachAll(thoughts)).flatMap(({ text, path }) => text || path || []);
    if (texts.length > 0) await this.save("reasoning", "yaml", stringify(texts));
  }

  /** Saves what a cut removes, and gives the words that tell the model where it is. */
  async saveCut({ old, tail }: Cut<Message>): Promise<string> {
    await this.saveReasoning(tail);
    const plain: Message[] = [];
    for (const message of old) {
      const isText = typeof message.content === "string";
      plain.push(
        isText ? message : { ...message, content: await this.#detachAll(partsOf(message)) },
      );
    }
    const path = await this.save("transcript", "yaml", stringify(JSON.parse(toJson(plain))));
    return `The messages are in ${path}. For any earlier detail, grep -r ${this.directory}.`;
  }

  /**
   * Names a file by its content. A chat that sends its whole history with every turn then adds no
   * copies, and gets the same notes each time, which the provider's cache has seen.
   */
  async save(kind: string, extension: string, content: string | Uint8Array): Promise<string> {
    const hash = createHash("sha256").update(content).digest("hex").slice(0, 12);
    const path = join(this.directory, `${kind}_${hash}.${extension}`);
    await writeBytes(this.sandbox, path, content);
    return path;
  }

  /** Saves an attachment as the file that it is, since base64 can be neither searched nor opened. */
  async #detach(part: Part): Promise<Part & { path?: string }> {
    const { data: _data, image: _image, ...rest } = part;
    if (part.output?.type === "content") {
      const value = await this.#detachAll(part.output.value as Part[]);
      return { ...part, output: { ...part.output, value } };
    }
    const bytes = bytesOfFile(part);
    if (!bytes) return part;
    const extension = extensionOf(part.mediaType) ?? sniffExtension(bytes) ?? "bin";
    return { ...rest, path: await this.save("attachment", extension, bytes) };
  }

  async #detachAll(parts: readonly Part[]): Promise<(Part & { path?: string })[]> {
    const detached: Part[] = [];
    for (const part of parts) detached.push(await this.#detach(part));
    return detached;
  }
}
