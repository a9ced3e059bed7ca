import manifest from "jq-wasm/package.json" with { type: "json" };
import { type EngineDescriptor, packageFile } from "../loader/descriptor.ts";
import { jqPatch } from "./patch.ts";

/** jq itself, from its `main` on. */
export const JQ: EngineDescriptor = {
  name: "jq",
  programs: { jq: () => import("./advice.ts").then((m) => m.jqWithAdvice) },
  module: {
    ...packageFile(manifest, "jq.wasm"),
    sha256: "27d493c06601e9cbc7112ef4198ee71a0dc3e9c9a4a1754e73888841da6c450a",
    stackBytes: 1 << 20,
    resizeHeap: "k",
    patch: jqPatch,
  },
};
