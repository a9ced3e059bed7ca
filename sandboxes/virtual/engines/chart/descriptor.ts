import fonts from "dejavu-fonts-ttf/package.json" with { type: "json" };
import { type EngineDescriptor, packageFile } from "../loader/descriptor.ts";

// These export no package.json.
const RESVG = { name: "@resvg/resvg-wasm", version: "2.6.2" };
const VEGA = { name: "vega", version: "6.4.0" };
const VEGA_LITE = { name: "vega-lite", version: "6.5.0" };

/** Vega and Vega-Lite, which run in QuickJS, and resvg, which makes a PNG of their SVG. */
export const CHART: EngineDescriptor = {
  name: "chart",
  needs: ["javascript"],
  programs: { chart: () => import("./chart.ts").then((m) => m.chart) },
  module: {
    ...packageFile(RESVG, "index_bg.wasm"),
    sha256: "22bf6e9f9a100d972da0411a69c5ba504367fc1fa87b3b64e3f35e53926d2d70",
    stackBytes: 1 << 20,
  },
  data: {
    vega: packageFile(VEGA, "vega-schema.json", "vega.min.js"),
    lite: packageFile(VEGA_LITE, "vega-lite-schema.json", "vega-lite.min.js"),
    schema: packageFile(VEGA_LITE, "vega-lite-schema.json"),
    regular: packageFile(fonts, "package.json", "ttf/DejaVuSansCondensed.ttf"),
    bold: packageFile(fonts, "package.json", "ttf/DejaVuSansCondensed-Bold.ttf"),
  },
  prepare: (parts) => import("./prepared.ts").then((m) => m.prepareChart(parts)),
};
