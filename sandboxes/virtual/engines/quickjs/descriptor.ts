import manifest from "quickjs-wasi/package.json" with { type: "json" };
import { type EngineDescriptor, packageFile } from "../loader/descriptor.ts";
import { quickjsPatch } from "./patch.ts";

/** QuickJS-ng, with Node's modules on top. */
export const QUICKJS: EngineDescriptor = {
  name: "javascript",
  programs: {
    "js-exec": () => import("./cli.ts").then((m) => m.jsExec),
    node: () => import("./cli.ts").then((m) => m.node),
  },
  module: {
    ...packageFile(manifest, "quickjs.wasm"),
    sha256: "620dec23ff7e306113f6c5512f7db94aa1539700a4c5e6e8fe6c2290457d33e8",
    stackBytes: 1 << 20,
    callbacks: { call_native: "jijiii", wait: "jijii" },
    patch: quickjsPatch,
  },
};
