// `Sandbox.readPdf`. It needs no shell and no turn, so it also works while a command is running.
import type { Sandbox } from "../../src/core/sandbox.ts";
import { textOfDocument } from "../../src/formats/document/convert.ts";
import type { Meter } from "../../src/formats/io/meter.ts";
import { sourceOf } from "../../src/formats/io/source.ts";
import { readPdf } from "./engines/pdfium/pages.ts";
import { Budget } from "./process/budget.ts";
import { CommandMemory } from "./process/memory.ts";
import type { System } from "./shell/state/system.ts";

type ReadPdf = NonNullable<Sandbox["readPdf"]>;

/** It has the steps of one call, and takes its memory as a command does. */
export async function readPdfApart(
  { limits, engines, fs }: System,
  ...[content, { lastPage, signal } = {}]: Parameters<ReadPdf>
): ReturnType<ReadPdf> {
  const budget = new Budget(limits, { signal, claim: fs.ledger.claim });
  const memory = new CommandMemory(fs.ledger);
  const meter: Meter = {
    spend: (steps) => budget.spend(steps),
    pause: () => budget.pause(),
    reserve: (bytes) => memory.reserve(bytes),
  };
  try {
    const owner = { budget, memory, limits, engines };
    return await textOfDocument(
      await readPdf(owner, sourceOf(content), { last: lastPage, meter }),
      meter,
    );
  } finally {
    memory.resize(0);
    budget.close();
  }
}
