// A sandbox that reads on demand needs its blobs to stay, whatever other sandboxes save meanwhile.
// So does one that has written blobs ahead of its save. Each says so in a lease.
import { toBytes, toText } from "../../../src/core/bytes.ts";
import { mapPooled } from "../../../src/core/pool.ts";
import { decodeChecked, encodeChecked, randomName } from "./format.ts";
import type { Repository } from "./repository.ts";

/** A lease is renewed when it is used in the second half of this time. */
const LEASE_MS = 24 * 60 * 60 * 1000;

/** What a lease keeps. */
interface Terms {
  /** Blobs whose `SAVE` starts with this are the holder's own. */
  writer: string;
  /** The `N` of other blobs, by their `BASE.SAVE`. Without it, the lease keeps every blob. */
  blobs?: Record<string, number[]>;
  expiresAt: number;
}

function termsFor(writer: string, names: Iterable<string>, expiresAt: number): Terms {
  const blobs: Terms["blobs"] = {};
  for (const name of names) {
    const dot = name.lastIndexOf(".");
    (blobs[name.slice(0, dot)] ??= []).push(Number(name.slice(dot + 1)));
  }
  return { writer, blobs, expiresAt };
}

function keeps({ writer, blobs }: Terms, blob: string): boolean {
  const [base, save, number] = blob.split(".");
  return !blobs || save?.startsWith(writer) ||
    blobs[`${base}.${save}`]?.includes(Number(number)) === true;
}

/** Reads a workspace's leases, ends those that have expired, and tells what the others keep. */
export async function readLeases(repo: Repository): Promise<(blob: string) => boolean> {
  const found = await mapPooled(await repo.leaseKeys(), async (key): Promise<Terms | undefined> => {
    const stored = await repo.store.get(key);
    const json = stored && decodeChecked(stored.value);
    const terms: Terms | undefined = json && JSON.parse(toText(json));
    if (!stored || terms?.expiresAt! > Date.now()) return terms;
    // It goes before its blobs do, so its holder finds out. If the swap fails, it was just renewed.
    const hasEnded = await repo.store.swap(key, undefined, stored.version);
    return hasEnded ? undefined : { writer: "", expiresAt: Infinity };
  });
  return (blob) => found.some((terms) => terms && keeps(terms, blob));
}

/** One sandbox's lease. It is written only once there is something to keep. */
export class Lease {
  #name = randomName();
  #writer = randomName();
  #blobs = new Set<string>();
  /** Whether the store was last seen to have it, and whether it may have it. */
  #state: "absent" | "unsure" | "written" = "absent";
  /** When the store must next be told of it. */
  #dueAt = 0;

  /** `onLoss` is told when it has expired or been deleted, so that its blobs may be gone. */
  constructor(private readonly repo: Repository, private readonly onLoss: () => void) {}

  get isHeld(): boolean {
    return this.#state !== "absent";
  }

  /** The `BASE.SAVE` for new blobs. The lease keeps them, if it is held. */
  prefixOn(base: string): string {
    return `${base}.${this.#writer}${randomName().slice(-8)}`;
  }

  keeps(blob: string): boolean {
    return this.isHeld && (this.#blobs.has(blob) || blob.split(".")[1].startsWith(this.#writer));
  }

  /** Makes sure that it is held, and keeps these blobs too. */
  async hold(blobs: readonly string[] = []): Promise<void> {
    if (blobs.some((blob) => !this.#blobs.has(blob))) this.#dueAt = 0;
    for (const blob of blobs) this.#blobs.add(blob);
    if (Date.now() >= this.#dueAt) await this.confirm();
  }

  /** From now on it keeps only these blobs, which it must be keeping already. */
  async narrow(blobs: Set<string>): Promise<void> {
    [this.#blobs, this.#writer, this.#dueAt] = [blobs, randomName(), 0];
    await (blobs.size > 0 ? this.confirm() : this.release());
  }

  /** Asks the store, and writes the lease if that is due. */
  async confirm(): Promise<void> {
    const { store } = this.repo;
    for (let tries = 0; tries < 3; tries++) {
      const stored = this.isHeld ? await store.get(this.#key) : undefined;
      if (!stored && this.#state === "written") {
        [this.#name, this.#dueAt] = [randomName(), 0];
        this.onLoss();
      }
      if (stored && Date.now() < this.#dueAt) return;
      if (!stored) this.#state = "unsure";
      const now = Date.now();
      if (!await store.swap(this.#key, this.#encode(now + LEASE_MS), stored?.version)) continue;
      [this.#state, this.#dueAt] = ["written", now + LEASE_MS / 2];
      return;
    }
    throw new Error(`The store keeps refusing to write ${this.#key}`);
  }

  async release(): Promise<void> {
    if (!this.isHeld) return;
    const key = this.#key;
    [this.#name, this.#writer, this.#blobs] = [randomName(), randomName(), new Set()];
    [this.#state, this.#dueAt] = ["absent", 0];
    await this.repo.store.delete(key);
  }

  get #key(): string {
    return this.repo.leaseKey(this.#name);
  }

  #encode(expiresAt: number): Uint8Array {
    const terms = termsFor(this.#writer, this.#blobs, expiresAt);
    // No value may be written to a key twice.
    const encode = (terms: Terms) =>
      encodeChecked(toBytes(JSON.stringify({ ...terms, nonce: randomName() })));
    const value = encode(terms);
    const fits = value.length <= this.repo.store.maxValueBytes;
    return fits ? value : encode({ ...terms, blobs: undefined });
  }
}
