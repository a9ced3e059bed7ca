import { encodeText } from "../../../process/text.ts";
import type { HostFunctions } from "../../../wasm/instance.ts";
import {
  BLOB,
  FLOAT,
  INTEGER,
  NULL,
  OK,
  SqliteError,
  TEXT,
  TRANSIENT,
  UTF8,
  type Value,
} from "./api.ts";
import type { Callback } from "./callbacks.ts";
import type { Database } from "./database.ts";
import type { Library } from "./library.ts";

/** The flags of `sqlite3_create_function`. */
export const FunctionFlag = { deterministic: 0x800, directOnly: 0x80000 } as const;

/** The arguments of a call from SQL. */
export interface Arguments {
  readonly count: number;
  value(index: number): Value;
  /** An argument as SQLite turns it into text, or null for NULL. */
  text(index: number): string | null;
  /** An argument as SQLite turns it into text or a blob, or null for NULL. */
  bytes(index: number): Uint8Array | null;
}

/** A scalar function. An {@linkcode SqliteError} that it throws fails the statement. */
export type Scalar = (args: Arguments) => Value;

/** An aggregate function. `group` tells apart the groups that are being summed up at one time. */
export interface Aggregate {
  step(group: number, args: Arguments): void;
  final(group: number): Value;
  /** A window function also has these. */
  window?: { inverse(group: number, args: Arguments): void; value(group: number): Value };
}

/** How a function is called. An `arity` of -1 takes any number of arguments. */
export interface Signature {
  name: string;
  arity: number;
  flags?: number;
}

class CallArguments implements Arguments {
  constructor(
    private readonly library: Library,
    readonly count: number,
    private readonly values: number,
  ) {}

  value(index: number): Value {
    const { api } = this.library;
    const value = this.#at(index);
    const type = api.value_type(value);
    if (type === INTEGER) return api.value_int64(value);
    if (type === FLOAT) return api.value_double(value);
    return type === TEXT ? this.text(index) : type === BLOB ? this.bytes(index) : null;
  }

  text(index: number): string | null {
    const { library, library: { api } } = this;
    const value = this.#at(index);
    if (api.value_type(value) === NULL) return null;
    return library.text(api.value_text(value), api.value_bytes(value));
  }

  bytes(index: number): Uint8Array | null {
    const { api, heap } = this.library;
    const value = this.#at(index);
    if (api.value_type(value) === NULL) return null;
    return heap.span(api.value_blob(value), api.value_bytes(value)).slice();
  }

  #at(index: number): number {
    return this.library.heap.int(this.values + 4 * index);
  }
}

type Collation = (a: string, b: string) => number;
type Tracer = (sql: string) => void;

/** The host code that SQL can call. SQLite knows each piece by its place in one list. */
export class Functions {
  readonly #library: Library;
  readonly #known: (Scalar | Aggregate | Collation | Tracer | undefined)[] = [];

  constructor(library: Library) {
    this.#library = library;
  }

  /** Defines a scalar function, or removes one. */
  defineScalar(connection: Database, signature: Signature, body?: Scalar): void {
    this.#define(connection, "create_function", signature, body, ["scalar", undefined, undefined]);
  }

  /** Defines an aggregate or window function, or removes one. */
  defineAggregate(connection: Database, signature: Signature, body?: Aggregate): void {
    const window = body?.window ? ["value", "inverse"] as const : [undefined, undefined];
    const callbacks = ["step", "final", ...window, undefined] as const;
    this.#define(connection, "create_window_function", signature, body, callbacks);
  }

  /** Defines a collation, or removes one. */
  defineCollation(connection: Database, name: string, body?: Collation): void {
    const library = this.#library;
    const compare = body ? library.pointerTo("compare") : 0;
    const { create_collation: create } = library.api;
    connection.check(create(connection.handle, library.lend(name), UTF8, this.#add(body), compare));
  }

  /** Reports each statement as it starts, or stops that. */
  trace(connection: Database, body?: Tracer): void {
    const { api } = this.#library;
    api.trace_v2(
      connection.handle,
      body ? 1 : 0,
      this.#library.pointerTo("trace"),
      this.#add(body),
    );
  }

  /** The C side of the functions. */
  callbacks(): HostFunctions {
    const library = this.#library;
    const { api } = library;
    const calling = <Body>(
      act: (body: Body, args: Arguments, group: () => number) => Value | void,
    ) =>
    (context: number, count = 0, values = 0): void => {
      const body = this.#known[api.user_data(context)] as Body;
      try {
        const group = (): number => api.aggregate_context(context, 1);
        const result = act(body, new CallArguments(library, count, values), group);
        if (result !== undefined) this.#answer(context, result);
      } catch (error) {
        if (!(error instanceof SqliteError)) throw error;
        api.result_error(context, library.lend(error.message), -1);
      }
    };
    return {
      scalar: calling<Scalar>((body, args) => body(args)),
      step: calling<Aggregate>((body, args, group) => body.step(group(), args)),
      inverse: calling<Aggregate>((body, args, group) => body.window!.inverse(group(), args)),
      value: calling<Aggregate>((body, _, group) => body.window!.value(group())),
      final: calling<Aggregate>((body, _, group) => body.final(group())),
      compare: (id: number, sizeA: number, a: number, sizeB: number, b: number) =>
        (this.#known[id] as Collation)(library.text(a, sizeA), library.text(b, sizeB)),
      trace: (_event: number, id: number, statement: number) => {
        const sql = api.expanded_sql(statement);
        (this.#known[id] as Tracer)(library.name(sql));
        api.free(sql);
        return OK;
      },
    };
  }

  #add(body?: Scalar | Aggregate | Collation | Tracer): number {
    return this.#known.push(body) - 1;
  }

  #define(
    connection: Database,
    creator: string,
    { name, arity, flags = 0 }: Signature,
    body: Scalar | Aggregate | undefined,
    callbacks: readonly (Callback | undefined)[],
  ): void {
    const library = this.#library;
    const pointers = callbacks.map((callback) =>
      body && callback ? library.pointerTo(callback) : 0
    );
    const head = [connection.handle, library.lend(name), arity, UTF8 | flags, this.#add(body)];
    if (library.api[creator](...head, ...pointers) !== OK) {
      throw new SqliteError("Error creating function");
    }
  }

  #answer(context: number, value: Value): void {
    const { api } = this.#library;
    if (value === null) api.result_null(context);
    else if (typeof value === "bigint") api.result_int64(context, value);
    else if (typeof value === "number") api.result_double(context, value);
    else {
      const isText = typeof value === "string";
      const bytes = isText ? encodeText(value) : value;
      const give = isText ? api.result_text : api.result_blob;
      give(context, this.#library.lend(bytes), bytes.length, TRANSIENT);
    }
  }
}
