import { LimitError, type Limits } from "../../limits.ts";
import { ENTRY_BYTES, type Key, ShellArray } from "./arrays.ts";

export type Value = string | ShellArray | undefined;

export interface Variable {
  /** Undefined when the variable is only declared. */
  value: Value;
  /** Attributes, as the letters of `declare`: `i`, `l`, `n`, `r`, `u` and `x`. */
  flags: string;
  /** The store that may change this object in place. Any other copies it first. */
  owner?: object;
}

interface Scope {
  /** The others hold the assignments in front of one command. */
  isFunction: boolean;
  variables: Map<string, Variable>;
}

/** The share of `maxMemoryBytes` that characters may take: they can be two bytes, and are copied. */
const MEMORY_SHARE = 1 / 6;

/** @throws {LimitError} When the shell may not hold this much text. */
export function checkSize(bytes: number, limits: Limits): void {
  if (bytes > limits.maxMemoryBytes * MEMORY_SHARE) throw new LimitError("maxMemoryBytes", limits);
}

function sizeOf(value: Value): number {
  return typeof value === "object" ? value.bytes : value?.length ?? 0;
}

/** The scopes of one shell. A subshell shares every variable until it changes it. */
export class Variables {
  readonly #limits: Limits;
  #scopes: Scope[] = [{ isFunction: true, variables: new Map() }];
  #owner = {};
  #bytes = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** The most memory that the values can take. */
  get bytes(): number {
    return 2 * this.#bytes;
  }

  /** The variables of a subshell. A `concurrent` one runs while this shell goes on. */
  fork(concurrent = false): Variables {
    const child = new Variables(this.#limits);
    child.#scopes = this.#scopes.map(({ isFunction, variables }) => ({
      isFunction,
      variables: new Map(variables),
    }));
    child.#bytes = this.#bytes;
    if (concurrent) this.#owner = {};
    return child;
  }

  find(name: string): Readonly<Variable> | undefined {
    for (let i = this.#scopes.length - 1; i >= 0; i--) {
      const variable = this.#scopes[i].variables.get(name);
      if (variable) return variable;
    }
  }

  /** Whether the running function has a variable of this name. */
  isLocal(name: string): boolean {
    return this.#scopes.findLast(({ isFunction }) => isFunction)!.variables.has(name);
  }

  /** Every visible variable. */
  all(): Map<string, Readonly<Variable>> {
    return new Map(this.#scopes.flatMap(({ variables }) => [...variables]));
  }

  /** The variable to change. A new one is global. */
  visible(name: string): Variable {
    let at = this.#scopes.length - 1;
    while (at > 0 && !this.#scopes[at].variables.has(name)) at--;
    return this.#own(this.#scopes[at], name);
  }

  /** The variable to change in the global scope, the running function's or the innermost. */
  scoped(name: string, where: "global" | "local" | "innermost"): Variable {
    const scope = where === "global"
      ? this.#scopes[0]
      : this.#scopes.findLast(({ isFunction }) => isFunction || where === "innermost")!;
    return this.#own(scope, name);
  }

  setValue(variable: Variable, value: Value): void {
    this.#grow(sizeOf(value) - sizeOf(variable.value));
    variable.value = value;
  }

  /** Sets or, given undefined, removes an element of a variable's array. */
  setElement(array: ShellArray, key: Key, value: string | undefined): void {
    const before = array.bytes;
    checkSize(this.#bytes + (value?.length ?? -Infinity), this.#limits);
    if (value === undefined) array.delete(key);
    else array.set(key, value);
    this.#bytes += array.bytes - before;
  }

  unset(name: string): void {
    const scope = this.#scopes.findLast(({ variables }) => variables.has(name));
    if (!scope) return;
    this.#bytes -= ENTRY_BYTES + sizeOf(scope.variables.get(name)!.value);
    scope.variables.delete(name);
    // A local stays local until its function returns.
    const isLocal = scope === this.#scopes.findLast(({ isFunction }) => isFunction);
    if (isLocal && scope !== this.#scopes[0]) this.#own(scope, name);
  }

  push(isFunction: boolean): void {
    this.#scopes.push({ isFunction, variables: new Map() });
  }

  pop(): void {
    for (const { value } of this.#scopes.pop()!.variables.values()) {
      this.#bytes -= ENTRY_BYTES + sizeOf(value);
    }
  }

  #own(scope: Scope, name: string): Variable {
    const found = scope.variables.get(name);
    if (found?.owner === this.#owner) return found;
    if (!found) this.#grow(ENTRY_BYTES);
    const value = found?.value instanceof ShellArray ? found.value.copy() : found?.value;
    const variable = { value, flags: found?.flags ?? "", owner: this.#owner };
    scope.variables.set(name, variable);
    return variable;
  }

  #grow(bytes: number): void {
    if (bytes > 0) checkSize(this.#bytes + bytes, this.#limits);
    this.#bytes += bytes;
  }
}
