import type { EngineDescriptor } from "../loader/descriptor.ts";

/** YAML in and out of jq. It has no parts of its own. */
export const YQ: EngineDescriptor = {
  name: "yq",
  needs: ["jq"],
  programs: { yq: () => import("./yq.ts").then((m) => m.yq) },
};
