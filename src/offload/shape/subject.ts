import type { Sandbox } from "../../core/sandbox.ts";
import {
  type Memo,
  type Meter,
  openTables,
  type Source,
  type TableFile,
} from "../../formats/mod.ts";
import type { Description } from "./fit.ts";

/** A file that is being described. */
export interface Subject {
  source: Source;
  /** What its source called it, or else `txt` or `bin`. */
  extension: string;
  /** Set for a declared charset other than UTF-8. */
  encoding?: string;
  meter: Meter;
  memo: Memo;
  /** Whether the model has `sql` and `table`. */
  hasSql: boolean;
  sandbox: Pick<Sandbox, "commands" | "readPdf">;
  signal?: AbortSignal;
}

export interface Shape {
  describe: Description;
  /** The extension of the format that the content has turned out to have. */
  extension?: string;
}

/** Opens the file as `sql` does. */
export async function withTables<T>(
  { source, extension, encoding, meter, memo }: Subject,
  use: (file: TableFile) => Promise<T>,
): Promise<T> {
  const file = await openTables(source, { name: `file.${extension}`, encoding, meter, memo });
  try {
    return await use(file);
  } finally {
    file.close();
  }
}
