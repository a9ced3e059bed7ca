import type { Process } from "../../../process/process.ts";
import { mayLackContent } from "../../../process/stored_files.ts";
import type { Clock } from "../../../wasm/host/time_calls.ts";
import { explain } from "../../../wasm/instance.ts";
import { SqliteError } from "../../sqlite/binding/api.ts";
import { loadDatabases, loadForSql, opensFiles } from "../../sqlite/binding/databases.ts";
import { Engine } from "../../sqlite/binding/engine.ts";
import { GuestCode } from "./callbacks.ts";
import { type Data, marshal, Marshaller, unmarshal } from "./marshal.ts";
import { Requests, type Steps } from "./requests.ts";

function isSteps(work: unknown): work is Steps {
  return typeof (work as Steps | null)?.next === "function";
}

function success(result: Data | Marshaller): Uint8Array {
  const reply = new Marshaller().tuple(2).add(null);
  return (result instanceof Marshaller ? reply.raw(result.bytes) : reply.add(result)).bytes;
}

/** Answers the requests of one process's `_sqlite3`, the C module that we rewrote in Python. */
export class SqliteServer {
  readonly #process: Process;
  readonly #engine: Engine;
  readonly #requests: Requests;
  #isBroken = false;

  constructor(process: Process, callPython: (request: Uint8Array) => Uint8Array, clock: Clock) {
    this.#process = process;
    this.#engine = new Engine(process, clock);
    this.#requests = new Requests(process, this.#engine, new GuestCode(callPython));
  }

  /** The reply is an error code and its message, or `None` and the result. */
  call(request: Uint8Array, canWait: boolean): Uint8Array | Promise<Uint8Array> {
    const [name, cwd, ...args] = unmarshal(request) as Data[];
    this.#engine.vfs.cwd = cwd === null ? this.#engine.vfs.cwd : String(cwd);
    const answer = () => this.#answer(String(name), args, canWait);
    if (!canWait) return this.#engine.withoutWaiting(answer);
    const loading = this.#load(String(name), args);
    return loading ? loading.then(answer, (error) => this.#failure(error)) : answer();
  }

  /** Loads the files that a request will open, if there may be any. */
  #load(name: string, args: Data[]): Promise<void> | undefined {
    const process = this.#process;
    if (!mayLackContent(process.fs)) return undefined;
    if (name === "open") return loadDatabases(process, this.#engine, [String(args[0])]);
    const sql = name === "prepare" || name === "script" ? String(args[1]) : "";
    return opensFiles(process, sql) ? loadForSql(process, sql) : undefined;
  }

  #answer(name: string, args: Data[], canWait: boolean): Uint8Array | Promise<Uint8Array> {
    const handler = this.#requests[name as keyof Requests] as (...args: Data[]) => unknown;
    try {
      const work = handler.apply(this.#requests, args);
      if (!isSteps(work)) return success(work as Data);
      if (canWait) {
        return this.#drive(work).catch((error) => this.#failure(error));
      }
      let next = work.next();
      while (!next.done) next = work.next(next.value.stepNow());
      return success(next.value);
    } catch (error) {
      return this.#failure(error);
    }
  }

  /** Closes what the script left open. Its unfinished transactions are rolled back. */
  close(): void {
    try {
      if (!this.#isBroken && !this.#process.budget.stopped) this.#requests.close();
    } finally {
      this.#engine.release();
    }
  }

  async #drive(work: Steps): Promise<Uint8Array> {
    let next = work.next();
    while (!next.done) next = work.next(await next.value.step());
    return success(next.value);
  }

  #failure(error: unknown): Uint8Array {
    if (error instanceof SqliteError) return marshal([BigInt(error.code), error.message]);
    this.#isBroken = true;
    throw explain(error);
  }
}
