import manifest from "@hyzyla/pdfium/package.json" with { type: "json" };
import { type EngineDescriptor, packageFile } from "../loader/descriptor.ts";

/** PDFium, the PDF library of Chrome, under commands that follow poppler's. */
export const PDF: EngineDescriptor = {
  name: "pdf",
  programs: {
    pdfinfo: () => import("./pdfinfo.ts").then((m) => m.pdfinfo),
    pdftoppm: () => import("./pdftoppm.ts").then((m) => m.pdftoppm),
    pdftotext: () => import("./pdftotext.ts").then((m) => m.pdftotext),
  },
  module: {
    ...packageFile(manifest, "pdfium.wasm"),
    sha256: "beeaf5bbff216d555fecec7cd486072838c4632a2272d31b52ef1fd05008fe7c",
    stackBytes: 64 << 10,
  },
};
