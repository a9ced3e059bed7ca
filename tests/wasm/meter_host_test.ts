// Small modules, assembled here, that each do one thing which the meter must bound.
import { SERVER_LIMITS } from "../../sandboxes/virtual/limits.ts";
import { Budget, Stopped } from "../../sandboxes/virtual/process/budget.ts";
import { Ledger } from "../../sandboxes/virtual/fs/ledger.ts";
import { CommandMemory } from "../../sandboxes/virtual/process/memory.ts";
import { Writer } from "../../sandboxes/virtual/wasm/format/binary.ts";
import { constant, Op, VOID } from "../../sandboxes/virtual/wasm/format/instructions.ts";
import { PAGE } from "../../sandboxes/virtual/wasm/heap.ts";
import { Instance } from "../../sandboxes/virtual/wasm/instance.ts";
import { meter } from "../../sandboxes/virtual/wasm/meter/meter.ts";
import { Pool } from "../../sandboxes/virtual/wasm/pool.ts";
import { assert, assertEquals, assertRejects, assertThrows, test } from "../support/test.ts";

const [LOCAL_GET, LOCAL_TEE, BR_IF, UNREACHABLE, TRY] = [0x20, 0x22, 0x0d, 0x00, 0x06];
const [STACK_TOP, STACK_BYTES] = [4096, 1024];
const [HOST, SELF] = [0, 1];
const argument = [LOCAL_GET, 0];
const lessOne = [...argument, ...constant(1), Op.sub];

/** A module that imports `host(n)` and exports `f(n)`, both of the type i32 to i32. */
function assemble(...code: number[]) {
  const sections = {
    1: [1, 0x60, 1, 0x7f, 1, 0x7f],
    2: new Writer().number(1).name("env").name("host").raw([0, 0]).bytes,
    3: [1, 0],
    4: [1, 0x70, 0, 1],
    5: [1, 0, 4],
    6: [1, 0x7f, 1, ...constant(STACK_TOP), Op.end],
    7: new Writer().number(2).name("f").raw([0, SELF]).name("memory").raw([2, 0]).bytes,
    9: [1, 0, ...constant(0), Op.end, 1, SELF],
    10: new Writer().number(1).sized([0, ...code, Op.end]).bytes,
  };
  const module = new Writer().raw([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
  for (const [id, bytes] of Object.entries(sections)) module.number(Number(id)).sized(bytes);
  return new WebAssembly.Module(meter(module.bytes, { stackBytes: STACK_BYTES }));
}

function owner(given = {}) {
  const limits = { ...SERVER_LIMITS, ...given };
  return { limits, budget: new Budget(limits), memory: new CommandMemory(new Ledger(limits)) };
}

function start(module, payer = owner(), functions = {}) {
  const instance = new Instance(module);
  instance.attach(payer, functions);
  return { instance, run: (n) => instance.run(instance.exports.f, n) };
}

const countdown = [Op.loop, VOID, ...lessOne, LOCAL_TEE, 0, BR_IF, 0, Op.end];

test("a loop's turns are counted, to within one tank", async () => {
  const payer = owner();
  assertEquals(await start(assemble(...countdown, ...constant(7)), payer).run(3_050_000), 7);
  assertEquals(Math.round(payer.budget.spent / 1e5), 30);
});

test("recursion without a loop is stopped, direct or through the table", async () => {
  for (const call of [[Op.call, SELF], [...constant(0), Op.callIndirect, 0, 0]]) {
    const twice = [...lessOne, ...call, ...lessOne, ...call, Op.add];
    const module = assemble(...argument, Op.if, 0x7f, ...twice, 0x05, ...constant(1), Op.end);
    assertEquals(await start(module).run(10), 1024);
    await assertRejects(() => start(module, owner({ maxSteps: 1e6 })).run(60), Stopped, "maxSteps");
  }
});

test("filled bytes are counted", async () => {
  const fill = [...constant(0), ...constant(9), ...constant(4 * PAGE), Op.prefix, 11, 0];
  const payer = owner();
  const { instance, run } = start(
    assemble(...countdown.toSpliced(2, 0, ...fill), ...argument),
    payer,
  );
  await run(100);
  assertEquals(instance.heap.bytes.at(-1), 9);
  assert(payer.budget.spent > 7e5);
});

test("memory.grow adds exactly its pages, within the owner's limit", async () => {
  const payer = owner({ maxMemoryBytes: 40 * PAGE });
  const { run } = start(assemble(...argument, Op.memoryGrow, 0), payer);
  assertEquals([await run(20), await run(1), await run(1), await run(0)], [4, 24, 25, 26]);
  assertEquals(payer.memory.bytes, 22 * PAGE);
  await assertRejects(() => run(19), Error, "limits.maxMemoryBytes");
});

test("the C stack may be used to its end, and no further", async () => {
  const module = assemble(Op.globalGet, 0, ...argument, Op.sub, Op.globalSet, 0, ...argument);
  assertEquals(await start(module).run(STACK_BYTES), STACK_BYTES);
  await assertRejects(() => start(module).run(STACK_BYTES + 1), Error, "stack overflow");
});

test("the end of the host's stack and a trap become plain errors", async () => {
  await assertRejects(
    () => start(assemble(...argument, Op.call, SELF)).run(0),
    Error,
    "too deeply",
  );
  await assertRejects(() => start(assemble(UNREACHABLE)).run(0), Error, "the engine crashed");
});

test("a module that could catch its own stop is refused", () => {
  assertThrows(
    () => assemble(TRY, VOID, Op.end, ...argument),
    Error,
    "Cannot meter the opcode 0x6",
  );
});

test("a long run below an import that called back in does not try to pause", async () => {
  const module = assemble(
    ...argument,
    Op.if,
    VOID,
    ...countdown,
    0x05,
    ...argument,
    Op.call,
    HOST,
    0x1a,
    Op.end,
    ...constant(5),
  );
  const { instance, run } = start(module, owner(), { host: () => instance.exports.f(1e8) });
  assertEquals(await run(0), 5);
});

test("a pool reuses one instance, wiped and at its first size", async () => {
  const pool = new Pool(assemble(Op.memorySize, 0), { boot: ({ heap }) => heap.setInt(8, 42) });
  const instances = new Set();
  for (let turn = 0; turn < 100; turn++) {
    await pool.use(owner(), (instance) => {
      const { heap, exports } = instance;
      instances.add(instance);
      assertEquals([exports.f(0), heap.int(8), heap.int(12), heap.bytes.at(-1)], [1, 42, 0, 0]);
      heap.size = 6 * PAGE;
      heap.bytes.fill(1);
      assertEquals(exports.f(0), 6);
    });
  }
  assertEquals(instances.size, 1);
  assert(pool.acquire(owner()) !== pool.acquire(owner()));
});

test("a burst of runs holds few instances at once, and nested runs do not wait forever", async () => {
  const pool = new Pool(assemble(...argument));
  let [live, most] = [0, 0];
  await Promise.all(Array.from({ length: 40 }, () =>
    pool.use(owner(), async () => {
      most = Math.max(most, ++live);
      await owner().budget.pause();
      live--;
    })));
  assertEquals(most, 8);
  const nest = (depth) => depth && pool.use(owner(), async () => 1 + await nest(depth - 1));
  assertEquals(await nest(10), 10);
});
