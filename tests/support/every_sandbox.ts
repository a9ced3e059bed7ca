// Runs one test on each kind of sandbox that the runtime can have: all five on Deno and Bun, and
// the virtual one in workerd. Each starts in an empty directory, whose path differs.
import { testSandbox } from "./sandbox.ts";
import { runtime, test } from "./test.ts";

// A computed name keeps the bundler for workerd from following the import.
const HOST_MODULE = "./host_sandboxes.ts";

/** Factories by name. Await the result, and destroy it. */
export const EVERY_SANDBOX = {
  virtual: () => testSandbox(),
  ...runtime === "workerd" ? {} : (await import(HOST_MODULE)).HOST_SANDBOXES,
};

/** Declares `name [kind]` for each kind. `body` gets a new sandbox, which is destroyed after it. */
export function testOnEverySandbox(name: string, body, kinds = Object.keys(EVERY_SANDBOX)) {
  for (const kind of kinds.filter((kind) => kind in EVERY_SANDBOX)) {
    test(`${name} [${kind}]`, async () => {
      const sandbox = await EVERY_SANDBOX[kind]();
      try {
        await body(sandbox, kind);
      } finally {
        await sandbox.destroy();
      }
    });
  }
}
