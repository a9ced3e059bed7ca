import { createHash } from "node:crypto";
import { join } from "../core/paths.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { resolvePath, startDirectory, writeBytes } from "../core/sandbox_files.ts";
import { stringify } from "../core/yaml.ts";
import { toJson } from "./estimate.ts";
import type { Message, Part } from "./messages.ts";

/** Where removed history goes. */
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
  saveResult({ output }: Part): Promise<string> {
    const { value } = output!;
    if (typeof value === "string") return this.save("result", "txt", value);
    const json = toJson(value, 2);
    // JSON would put a command's whole output on one line, which grep could only give back whole.
    return json.includes("\\n")
      ? this.save("result", "yaml", stringify(JSON.parse(json)))
      : this.save("result", "json", `${json}\n`);
  }

  /** Saves the text of a user's message, and gives the path. */
  saveRequest(text: string): Promise<string> {
    return this.save("request", "txt", text);
  }

  /** Saves whole messages, and gives the words that tell the model where they are. */
  async saveTranscript(messages: readonly Message[]): Promise<string> {
    const path = await this.save("transcript", "yaml", stringify(JSON.parse(toJson(messages))));
    return `The messages are in ${path}. For any earlier detail, grep -r ${this.directory}.`;
  }

  /**
   * Names a file by its content. A chat that sends its whole history with every turn then adds no
   * copies, and gets the same notes each time, which the provider's cache has seen.
   */
  async save(kind: string, extension: string, text: string): Promise<string> {
    const hash = createHash("sha256").update(text).digest("hex").slice(0, 12);
    const path = join(this.directory, `${kind}_${hash}.${extension}`);
    await writeBytes(this.sandbox, path, text);
    return path;
  }
}
