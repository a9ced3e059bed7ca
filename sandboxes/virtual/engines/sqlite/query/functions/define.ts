import type { Process } from "../../../../process/process.ts";
import type { Value } from "../../binding/api.ts";
import type { Connection } from "../../binding/connection.ts";
import { type Arguments, FunctionFlag, type Scalar } from "../../binding/functions.ts";

/** What an aggregate keeps for one group or window. */
export interface Accumulator {
  /** Takes a row with no NULL in it. `sign` is -1 when the oldest row leaves a window. */
  add(values: Value[], sign: 1 | -1): void;
  result(): Value;
  /** The memory that it holds, if that grows. */
  readonly bytes?: number;
}

export interface Definitions {
  scalar(name: string, arities: readonly number[], body: Scalar): void;
  aggregate(name: string, arity: number, create: () => Accumulator): void;
}

const STEPS_PER_CALL = 60;

export function definitionsOn(connection: Connection, { budget, memory }: Process): Definitions {
  const { functions } = connection.engine;
  const flags = FunctionFlag.deterministic;

  function aggregate(name: string, arity: number, create: () => Accumulator): void {
    const groups = new Map<number, Accumulator>();
    const adding = (sign: 1 | -1) => (group: number, args: Arguments): void => {
      const values = arity === 1 ? [args.value(0)] : [args.value(0), args.value(1)];
      budget.spend(STEPS_PER_CALL);
      if (values.includes(null)) return;
      if (!groups.has(group)) groups.set(group, create());
      const accumulator = groups.get(group)!;
      const { bytes = 0 } = accumulator;
      accumulator.add(values, sign);
      memory.reserve((accumulator.bytes ?? 0) - bytes);
    };
    const value = (group: number) => groups.get(group)?.result() ?? null;
    functions.defineAggregate(connection, { name, arity, flags }, {
      step: adding(1),
      final(group) {
        const result = value(group);
        memory.reserve(-(groups.get(group)?.bytes ?? 0));
        groups.delete(group);
        return result;
      },
      window: { inverse: adding(-1), value },
    });
  }

  function scalar(name: string, arities: readonly number[], body: Scalar): void {
    const counted: Scalar = (args) => {
      const result = body(args);
      budget.spend(STEPS_PER_CALL + (typeof result === "string" ? 2 * result.length : 0));
      return result;
    };
    for (const arity of arities) {
      functions.defineScalar(connection, { name, arity, flags }, counted);
    }
  }
  return { scalar, aggregate };
}
