// The Worker of hang_up_deno_test.ts. It runs commands, and tells what is still in memory.
import process from "node:process";
import { createVirtualSandbox } from "../../sandboxes/virtual/mod.ts";

const state = { started: 0, wentOn: 0, timers: 0 };
const [workspaces, memories] = [[], []];
/** The sandbox that outlives its requests. */
let kept;

globalThis.setTimeout = new Proxy(setTimeout, {
  apply: (set, _, args) => (state.timers++, set(...args)),
});
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    const instance = new Instance(module, imports);
    const memory = [instance.exports, ...Object.values(imports)].flatMap(Object.values)
      .find((value) => value instanceof WebAssembly.Memory);
    memories.push(new WeakRef(memory));
    return instance;
  },
});

async function look() {
  for (let round = 0; round < 2; round++) {
    await scheduler.wait(1);
    gc();
  }
  const count = (references) => references.filter((reference) => reference.deref()).length;
  return { ...state, workspaces: count(workspaces), engines: count(memories) };
}

export async function serve(request: Request, engines) {
  const { command, maxSteps, isNotHeld, isKept } = await request.json();
  if (!command) return Response.json(await look());
  // Local workerd never gives up on `waitUntil`, as Cloudflare does after 30 s.
  if (isNotHeld) process.getBuiltinModule = () => ({ waitUntil() {} });
  const create = () => createVirtualSandbox({ engines, limits: { maxSteps } });
  const sandbox = isKept ? kept ??= create() : create();
  workspaces.push(new WeakRef(sandbox));
  const { timers } = state;
  state.started++;
  const result = await sandbox.exec(command);
  state.wentOn++;
  return Response.json({ ...result, timers: state.timers - timers });
}
