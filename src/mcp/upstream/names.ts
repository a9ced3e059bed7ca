import { createHash } from "node:crypto";
import type { Upstream } from "./upstream.ts";

/** Model providers take 64 characters. */
const MAX_LENGTH = 64;

/** A tool or a prompt, as its server knows it. */
export interface Origin {
  upstream: Upstream;
  name: string;
}

/** The names that a client sees. A name that has been given never passes to anything else. */
export class Names {
  readonly #origins = new Map<string, Origin>();

  constructor(private readonly reserved: readonly string[] = []) {}

  nameFor(upstream: Upstream, name: string): string {
    const { prefix, name: server } = upstream.settings;
    const plain = (prefix + name).replace(/[^\w-]/g, "_");
    const holder = this.#origins.get(plain) ?? { upstream, name };
    const isFree = holder.upstream === upstream && holder.name === name &&
      !this.reserved.includes(plain);
    const hash = createHash("sha256").update(JSON.stringify([server, name])).digest("hex");
    const given = isFree && plain.length <= MAX_LENGTH
      ? plain
      : `${plain.slice(0, MAX_LENGTH - 7)}_${hash.slice(0, 6)}`;
    this.#origins.set(given, { upstream, name });
    return given;
  }

  originOf(given: string): Origin | undefined {
    return this.#origins.get(given);
  }
}
