import type { Sandbox } from "./sandbox.ts";

const BASE = Symbol("base");

/** The sandbox behind any number of views. */
export function underlying(sandbox: Sandbox & { [BASE]?: Sandbox }): Sandbox {
  return sandbox[BASE] ?? sandbox;
}

/** A view of a sandbox with some members replaced. The others stay live. */
export function overlay(sandbox: Sandbox, members: Partial<Sandbox>): Sandbox {
  return new Proxy({} as Sandbox, {
    get(_, name: keyof Sandbox | typeof BASE) {
      if (name === BASE) return underlying(sandbox);
      const value = name in members ? members[name] : sandbox[name];
      return typeof value === "function" ? value.bind(sandbox) : value;
    },
  });
}

/**
 * Keeps our own commands out of the shell's directory. When that has been removed, they still run,
 * and it is the model's next command that hears of it.
 */
export function fromRoot(sandbox: Sandbox): Sandbox {
  const exec: Sandbox["exec"] = (command, options) =>
    sandbox.exec(command, sandbox.cwd === undefined ? options : { cwd: "/", ...options });
  return overlay(sandbox, { exec });
}
