// The sandboxes that need processes, ports and a disk. `destroy` also removes what was set up.
import { rmSync } from "node:fs";
import { createE2BSandbox } from "../../sandboxes/e2b.ts";
import { createLocalSandbox } from "../../sandboxes/local.ts";
import { createVercelSandbox } from "../../sandboxes/vercel.ts";
import { findProgram, temporaryFolder } from "./fake_cloud.ts";
import { FakeE2B } from "./fake_e2b.ts";
import { FakeVercel } from "./fake_vercel.ts";
import { createMinimalSandbox } from "./minimal_sandbox.ts";

function withCleanup(sandbox, cleanUp) {
  const { destroy } = sandbox;
  sandbox.destroy = () => destroy().finally(cleanUp);
  return sandbox;
}

/** Uses ripgrep where this computer has it. */
export function localSandbox({ env, ...config } = {}) {
  const top = temporaryFolder();
  const sandbox = createLocalSandbox({
    cwd: `${top}/work`,
    env: { TMPDIR: top, HOME: top, ...env },
    ...config,
  });
  sandbox.rgPath = findProgram("rg");
  return withCleanup(sandbox, () => rmSync(top, { recursive: true, force: true }));
}

function onFake(Fake, create) {
  return async (config = {}) => {
    const cloud = await new Fake().listen();
    const sandbox = await create({ ...cloud.config, ensureTools: false, ...config });
    return withCleanup(sandbox, () => cloud.close());
  };
}

export const HOST_SANDBOXES = {
  local: localSandbox,
  // As a real one does, this machine has ripgrep. E2B's stands for one where installing it failed.
  vercel: onFake(
    FakeVercel,
    async (config) =>
      Object.assign(await createVercelSandbox(config), { rgPath: findProgram("rg") }),
  ),
  e2b: onFake(FakeE2B, createE2BSandbox),
  minimal: createMinimalSandbox,
};
