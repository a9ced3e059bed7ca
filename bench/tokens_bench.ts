// `deno bench` prints the token comparison. With --allow-write=docs it also redraws the chart.
import os from "node:os";

// Plain `deno bench` grants no permission, yet `ai` asks for the host's name and `bash-tool` for
// its processors as they load. Neither matters here, so they get constants, before the imports.
Object.assign(os, { hostname: () => "bench", cpus: () => [] });
const { tokenChart, tokenReport } = await import("./tokens/report.ts");
const { FLOWS, runFlow } = await import("./tokens/flows.ts");
const { editJob } = await import("./tokens/jobs.ts");
const { scriptedModel } = await import("../examples/scripted_model.ts");

console.log(`${await tokenReport()}\n`);

const chart = new URL("../docs/tokens.svg", import.meta.url);
if (Deno.permissions.querySync({ name: "write", path: chart }).state === "granted") {
  await Deno.writeTextFile(chart, await tokenChart());
  console.log("Wrote docs/tokens.svg.\n");
} else {
  console.log("To redraw docs/tokens.svg as well: deno bench --allow-write=docs\n");
}

// What each flow costs the host, with a model that answers at once.
const job = editJob("CSV", 300);
for (const flow of FLOWS) {
  Deno.bench(`${flow.name} (host time)`, { n: 10, warmup: 2 }, async () => {
    await runFlow(flow, job, scriptedModel(flow.script(job)));
  });
}
