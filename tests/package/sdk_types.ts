// The optional SDKs are what the source takes them for. This file is only type-checked.
import * as vercel from "@vercel/sandbox";
import * as e2b from "e2b";
import * as parallel from "parallel-web";
import type { E2BSdk, VercelSdk } from "../../sandboxes/machine/sdks.ts";
import type { ParallelSdk } from "../../src/web/sdk.ts";

e2b satisfies E2BSdk;
vercel satisfies VercelSdk;
parallel satisfies ParallelSdk;
