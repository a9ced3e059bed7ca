import { CHART } from "./chart/descriptor.ts";
import { JQ } from "./jq/descriptor.ts";
import type { EngineDescriptor } from "./loader/descriptor.ts";
import { PDF } from "./pdfium/descriptor.ts";
import { PYTHON } from "./python/descriptor.ts";
import { QUICKJS } from "./quickjs/descriptor.ts";
import { SQLITE } from "./sqlite/descriptor.ts";
import { YQ } from "./yq/descriptor.ts";

/** Every engine. */
export const ENGINES: readonly EngineDescriptor[] = [PYTHON, QUICKJS, JQ, SQLITE, PDF, CHART, YQ];
