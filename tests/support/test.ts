// One way to declare tests on Deno, Bun and workerd. `tests/run.ts` collects and runs them.
export * from "../../src/core/assert.ts";

export const runtime = globalThis.navigator?.userAgent === "Cloudflare-Workers"
  ? "workerd"
  : "Bun" in globalThis
  ? "bun"
  : "deno";

export const TIME_LIMIT_MS = 120_000;
const tests: { name: string; run: () => unknown; skip?: boolean }[] = [];

export function test(name: string, run: () => unknown, { skip = false } = {}) {
  tests.push({ name, run, skip });
  // So that an editor, or `deno test -A FILE`, can run one file. Outside `deno test` it does nothing.
  globalThis.Deno?.test({
    name,
    fn: run,
    ignore: skip,
    sanitizeOps: false,
    sanitizeResources: false,
  });
}

/** Imports each file and runs its tests in turn. Prints each start and failure, then the counts. */
export async function runFiles(
  files: [string, () => unknown][],
  filter = "",
  limitMs = TIME_LIMIT_MS,
) {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  const attempt = async (label: string, run: () => unknown) => {
    console.log(`start ${label.split("\n")[0]}`);
    let timer;
    const late = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error("The test never ended")), limitMs);
    });
    try {
      await Promise.race([run(), late]);
      return true;
    } catch (error) {
      counts.failed++;
      const { stack = "", message = String(error) } = error ?? {};
      const report = stack.includes(message) ? stack : `${message}\n${stack}`;
      console.log(`FAIL [${runtime}] ${label}\n${report.slice(0, 3000)}\n`);
      return false;
    } finally {
      clearTimeout(timer);
    }
  };
  for (const [file, load] of files) {
    const started = Date.now();
    await attempt(file, load);
    for (const { name, run, skip } of tests.splice(0)) {
      if (!name.includes(filter)) continue;
      if (skip) counts.skipped++;
      else if (await attempt(`${file}: ${name}`, run)) counts.passed++;
    }
    const seconds = (Date.now() - started) / 1000;
    if (seconds >= 5) console.log(`slow [${runtime}] ${file}: ${seconds.toFixed(0)} s`);
  }
  console.log(`counts ${JSON.stringify(counts)}`);
  return counts;
}
