// Assertions for the tests and the sandbox contract, under the names of `@std/assert`.
import nodeAssert from "node:assert/strict";
import { messageOf } from "./errors.ts";

// deno-lint-ignore no-explicit-any -- any constructor's parameters will do
type ErrorClass<E extends Error> = abstract new (...args: any[]) => E;

export function assert(value: unknown, message?: string): asserts value {
  nodeAssert.ok(value, message ?? `Expected a truthy value, got ${value}`);
}

export function assertEquals<T>(actual: T, expected: T, message?: string): void {
  try {
    nodeAssert.deepEqual(actual, expected);
  } catch (error) {
    throw message ? new Error(`${message}\n${messageOf(error)}`) : error;
  }
}

export function assertNotEquals<T>(actual: T, expected: T): void {
  nodeAssert.notDeepEqual(actual, expected);
}

export function assertMatch(actual: string, expected: RegExp, message = ""): void {
  assert(
    expected.test(actual),
    `Expected ${JSON.stringify(actual)} to match ${expected} ${message}`,
  );
}

export function assertStringIncludes(actual: string, expected: string, message = ""): void {
  const [whole, part] = [actual, expected].map((text) => JSON.stringify(text));
  assert(actual.includes(expected), `Expected ${whole} to include ${part} ${message}`);
}

function checked<E extends Error>(error: unknown, type?: ErrorClass<E>, includes = ""): E {
  assert(error instanceof (type ?? Error), `Expected ${type?.name ?? "an error"}, got ${error}`);
  assertStringIncludes(messageOf(error), includes);
  return error as E;
}

export function assertThrows<E extends Error = Error>(
  run: () => unknown,
  type?: ErrorClass<E>,
  includes?: string,
): E {
  try {
    run();
  } catch (error) {
    return checked(error, type, includes);
  }
  return nodeAssert.fail("Expected the function to throw");
}

export async function assertRejects<E extends Error = Error>(
  run: () => PromiseLike<unknown>,
  type?: ErrorClass<E>,
  includes?: string,
): Promise<E> {
  try {
    await run();
  } catch (error) {
    return checked(error, type, includes);
  }
  return nodeAssert.fail("Expected the promise to reject");
}
