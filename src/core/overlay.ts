import type { Sandbox } from "./sandbox.ts";

/** A view of a sandbox with some members replaced. The others stay live. */
export function overlay(sandbox: Sandbox, members: Partial<Sandbox>): Sandbox {
  return new Proxy({} as Sandbox, {
    get(_, name: keyof Sandbox) {
      const value = name in members ? members[name] : sandbox[name];
      return typeof value === "function" ? value.bind(sandbox) : value;
    },
  });
}
