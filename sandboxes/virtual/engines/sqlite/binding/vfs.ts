import { notInMemory } from "../../../fs/backing.ts";
import { FsError } from "../../../fs/errors.ts";
import { isReadOnly, namelessFile } from "../../../fs/nodes.ts";
import type { Workspace } from "../../../fs/workspace.ts";
import type { Budget } from "../../../process/budget.ts";
import { pathOf } from "../../../process/files.ts";
import type { Process } from "../../../process/process.ts";
import { awaitStore } from "../../../process/stored_files.ts";
import { encodeText } from "../../../process/text.ts";
import type { HostFunctions } from "../../../wasm/instance.ts";
import { BUSY, CANTOPEN, FULL, NOT_FOUND, OK, Open, SHORT_READ } from "./api.ts";
import type { Library } from "./library.ts";
import { OpenFile } from "./open_file.ts";
import { walIndex } from "./wal_index.ts";

const COMMIT_PHASE_TWO = 22;
const CHECKPOINT_START = 39;
const POWERSAFE_OVERWRITE = 0x1000;
const MAX_PATH = 1024;
const UNIX_EPOCH_IN_JULIAN_MS = 210_866_760_000_000;

/** SQLite's operating system: files in the workspace, the clock and randomness. */
export class Vfs {
  /** The directory that relative names start from. */
  cwd: string;
  /** Why the workspace last refused an operation, which SQLite's own message does not say. */
  refusal?: string;
  /** Set once a database has been opened that is read from the store. */
  whyReadOnly?: string;
  /** Whether what is read from the store stays in memory, for later reads that cannot wait. */
  keepsReads = false;
  readonly #library: Library;
  readonly #budget: Budget;
  readonly #fs: Workspace;
  readonly #files = new Map<number, OpenFile>();
  #methods = 0;
  #storedMethods = 0;

  constructor(library: Library, { fs, cwd, budget }: Process) {
    this.#budget = budget;
    this.#library = library;
    this.#fs = fs;
    this.cwd = cwd;
  }

  /** Makes this the default VFS. The members are in the order of `sqlite3.h`. */
  register(): void {
    const library = this.#library;
    // deno-fmt-ignore
    const methods = (): number => library.struct([
      2, "close", "read", "write", "truncate", "sync", "fileSize", "lock", "unlock",
      "checkReservedLock", "fileControl", 0, "deviceCharacteristics",
      "shmMap", "shmLock", "shmBarrier", "shmUnmap",
    ]);
    this.#methods = methods();
    if (this.#fs.pager.backing) library.storedRead = (this.#storedMethods = methods()) + 8;
    // deno-fmt-ignore
    const vfs = library.struct([
      2, 4, MAX_PATH, 0, library.copy("workspace"), 0, "open", "delete", "access", "fullPathname",
      0, 0, 0, 0, "randomness", "sleep", 0, 0, "currentTime",
    ]);
    library.api.vfs_register(vfs, 1);
  }

  /** Closes what SQLite left open. Unfinished transactions are undone, and their journals go. */
  abandon(): void {
    for (const file of this.#files.values()) file.close();
  }

  /** The methods of `sqlite3_vfs` and `sqlite3_io_methods`. */
  callbacks(): HostFunctions {
    const { heap } = this.#library;
    const fileAt = (handle: number): OpenFile => this.#files.get(handle)!;
    const done = <Args extends unknown[]>(act: (...args: Args) => unknown) => (...args: Args) =>
      this.#attempt(FULL, () => act(...args));
    function read(handle: number, buffer: number, size: number, offset: bigint): number {
      const { node, reader, path } = fileAt(handle);
      const found = reader.take(node, Number(offset), size);
      if (!found) throw notInMemory(path);
      heap.bytes.fill(0, buffer + found.length, buffer + size).set(found, buffer);
      return found.length < size ? SHORT_READ : OK;
    }
    return {
      ...walIndex(this.#library, fileAt),
      open: (_: number, name: number, handle: number, flags: number, granted: number) => {
        heap.setInt(handle, 0);
        // SQLite then reads the database, and refuses to change it.
        const node = this.#fs.find(this.#library.name(name));
        if (isReadOnly(node) || (node?.kind === "file" && this.#fs.pager.missing(node) > 0)) {
          flags = flags & ~(Open.readWrite | Open.create) | Open.readOnly;
        }
        if (granted) heap.setInt(granted, flags);
        return this.#attempt(CANTOPEN, () => this.#open(name, handle, flags));
      },
      delete: done((_: number, name: number) => {
        if (this.#fs.find(heap.text(name), false)) this.#fs.remove(heap.text(name));
      }),
      access: done((_: number, name: number, _kind: number, result: number) => {
        const node = this.#fs.find(heap.text(name));
        heap.setInt(result, Number(node?.kind === "file" ? node.size > 0 : node !== undefined));
      }),
      fullPathname: (_: number, name: number, room: number, result: number) =>
        this.#attempt(CANTOPEN, () => {
          const path = this.#fs.realPath(pathOf(this, heap.text(name)));
          if (encodeText(path).length >= room) throw new FsError("ENAMETOOLONG", path);
          heap.setText(result, path);
        }),
      randomness(_: number, size: number, result: number) {
        heap.bytes.set(crypto.getRandomValues(new Uint8Array(size)), result);
        return size;
      },
      // Whoever holds the lock cannot run meanwhile, so waiting would change nothing.
      sleep: (_: number, microseconds: number) => microseconds,
      currentTime: done((_: number, result: number) =>
        heap.setLong(result, Date.now() + UNIX_EPOCH_IN_JULIAN_MS)
      ),
      close: done((handle: number) => {
        fileAt(handle).close();
        this.#files.delete(handle);
      }),
      read,
      readAndWait: (handle: number, buffer: number, size: number, offset: bigint) => {
        const give = (): number => read(handle, buffer, size, offset);
        return this.#fetch(fileAt(handle), Number(offset), size)?.then(give) ?? give();
      },
      write: done((handle: number, buffer: number, size: number, offset: bigint) =>
        fileAt(handle).write(heap.span(buffer, size), Number(offset))
      ),
      truncate: done((handle: number, size: bigint) => fileAt(handle).truncate(Number(size))),
      sync: () => OK,
      fileSize: done((handle: number, result: number) =>
        heap.setLong(result, fileAt(handle).node.size)
      ),
      lock: (handle: number, level: number) =>
        fileAt(handle).lock(level, this.#library) ? OK : BUSY,
      unlock: done((handle: number, level: number) => fileAt(handle).unlock(level)),
      checkReservedLock: done((handle: number, result: number) =>
        heap.setInt(result, Number(fileAt(handle).isReserved))
      ),
      fileControl(handle: number, operation: number) {
        if (operation === COMMIT_PHASE_TWO) fileAt(handle).commit();
        if (operation === CHECKPOINT_START) fileAt(handle).checkpoint();
        return NOT_FOUND;
      },
      deviceCharacteristics: () => POWERSAFE_OVERWRITE,
    };
  }

  /** Makes a range ready to be read. It gives a promise only if that takes the store. */
  #fetch({ node, reader }: OpenFile, start: number, size: number): Promise<void> | undefined {
    if (!this.#library.instance.canWait) return undefined;
    if (this.keepsReads) {
      return awaitStore(this.#budget, this.#fs.pager.loadRange(node, start, size));
    }
    if (reader.take(node, start, size)) return undefined;
    return awaitStore(this.#budget, reader.load(node, start, size));
  }

  #open(name: number, handle: number, flags: number): void {
    const { heap } = this.#library;
    const path = this.#library.name(name);
    const create = (flags & Open.create) !== 0;
    const node = path === "" ? namelessFile() : this.#fs.open(path, { create });
    const isStored = this.#fs.pager.missing(node) > 0;
    if (isStored && !(flags & Open.mainDatabase)) throw notInMemory(path);
    if (isStored) {
      this.whyReadOnly = `${path} is read from the store, and can be changed only if it fits in ` +
        "limits.maxTotalBytes. Attach it to a new database, and write there";
    }
    this.#files.set(handle, new OpenFile(this.#fs, node, path));
    heap.setInt(handle, isStored ? this.#storedMethods : this.#methods);
  }

  #attempt(failure: number, act: () => unknown): number {
    try {
      act();
      return OK;
    } catch (error) {
      if (!(error instanceof FsError)) throw error;
      if (error.code === "ENOSPC" || error.code === "EFBIG") this.refusal = error.reason;
      return failure;
    }
  }
}
