import fonts from "dejavu-fonts-ttf/package.json" with { type: "json" };
import type { EngineDescriptor, PackageFile } from "../loader/descriptor.ts";

function font(name: string): PackageFile {
  const folder = (): string => import.meta.resolve("dejavu-fonts-ttf/package.json");
  return { package: fonts.name, locate: () => new URL(`ttf/${name}.ttf`, folder()) };
}

/** Vega and Vega-Lite, which run in QuickJS, and resvg, which makes a PNG of their SVG. */
export const CHART: EngineDescriptor = {
  name: "chart",
  needs: ["javascript"],
  programs: { chart: () => import("./chart.ts").then((m) => m.chart) },
  module: {
    package: "@resvg/resvg-wasm",
    locate: () => import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm"),
    sha256: "22bf6e9f9a100d972da0411a69c5ba504367fc1fa87b3b64e3f35e53926d2d70",
    stackBytes: 1 << 20,
  },
  data: {
    vega: {
      package: "vega",
      locate: () => new URL("vega.min.js", import.meta.resolve("vega/vega-schema.json")),
    },
    lite: {
      package: "vega-lite",
      locate: () =>
        new URL("vega-lite.min.js", import.meta.resolve("vega-lite/vega-lite-schema.json")),
    },
    schema: {
      package: "vega-lite",
      locate: () => import.meta.resolve("vega-lite/vega-lite-schema.json"),
    },
    regular: font("DejaVuSansCondensed"),
    bold: font("DejaVuSansCondensed-Bold"),
  },
  prepare: (parts) => import("./prepared.ts").then((m) => m.prepareChart(parts)),
};
