// Writers, readers, deletes and sweeps on one workspace, with store calls in a seeded order.
import {
  createMemoryStore,
  deleteWorkspace,
  openVirtualSandbox,
  sweepWorkspaces,
  WorkspaceConflictError,
} from "../../mod.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { jittery } from "./support.ts";

async function interleave(seed: number) {
  const random = seeded(seed);
  const memory = createMemoryStore();
  const store = jittery(memory, random);
  const deletes = seed % 2 === 1;
  const saved = [];

  /** The marks of the saves so far. Two files hold them, so that a mix of two saves shows. */
  async function open() {
    const sandbox = await openVirtualSandbox({ id: "a", store, files: { small: "", large: "" } });
    const marks = await sandbox.readFile("small");
    assertEquals(await sandbox.readFile("large"), marks.repeat(2000));
    return { sandbox, marks };
  }
  async function write(mark: string) {
    const { sandbox, marks } = await open();
    await sandbox.writeFile("small", `${marks}${mark} `);
    await sandbox.writeFile("large", `${marks}${mark} `.repeat(2000));
    await sandbox.save().then(() => saved.push(mark), (error) => {
      if (!(error instanceof WorkspaceConflictError)) throw error;
    });
  }
  const sweep = async () => assertEquals((await sweepWorkspaces(store)).errors, []);
  const actions = [
    write,
    write,
    write,
    open,
    sweep,
    deletes ? () => deleteWorkspace(store, "a") : sweep,
  ];
  await Promise.all(["p", "q", "r", "s"].map(async (actor) => {
    for (let turn = 0; turn < 8; turn++) await random.pick(actions)(actor + turn);
  }));

  const kept = (await open()).marks.split(" ").filter(Boolean);
  if (deletes) assert(kept.every((mark) => saved.includes(mark)), "a refused save was kept");
  else assertEquals(kept.sort(), saved.sort());
  await deleteWorkspace(store, "a");
  for (const prefix of ["head/", "data/"]) {
    assertEquals(await Array.fromAsync(memory.list(prefix)), []);
  }
}

test("no order of store calls loses a save, mixes two, or reports false damage", async () => {
  for (let seed = 0; seed < 60; seed++) {
    await interleave(seed).catch((cause) => {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    });
  }
});
