import type { Expr } from "./ast.ts";
import { andThen } from "./control.ts";
import type { Expressions, Thunk } from "./expressions.ts";
import type { MainInput } from "./main_input.ts";
import type { Reader } from "./reader.ts";
import { fromInput } from "./values.ts";

/** Compiles any form of `getline`. It gives 1 for a record, 0 at the end, and -1 for an error. */
export function getline(
  compiler: Expressions,
  input: MainInput,
  { from, args: [target, source] }: Expr & { kind: "getline" },
): Thunk<number | Promise<number>> {
  const { io, memory, settings, budget } = compiler.runtime;
  const place = compiler.cell(target);
  const ending = compiler.runtime.global("RT");
  const store = (record: string | undefined): number => {
    if (record === undefined) return 0;
    budget.spend(20 + record.length);
    memory.store(place(), fromInput(record));
    return 1;
  };
  if (from === "main") {
    return () => {
      const record = input.read();
      return record === undefined ? input.readLater().then(store) : store(record);
    };
  }
  const name = compiler.text(source);
  const read = (reader: Reader | undefined): number | Promise<number> => {
    if (!reader) return -1;
    const record = reader.next(settings.terminator);
    if (record === undefined && !reader.hasAll) return reader.fill().then(() => read(reader));
    ending.value = reader.ending;
    return store(record);
  };
  if (from === "file") return () => read(io.file(name()));
  return () => andThen(io.command(name()), read);
}
