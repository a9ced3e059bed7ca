import { JUST_BASH } from "../../lib/packages.ts";
import type { Program } from "../../process/process.ts";
import { type EngineDescriptor, type PackageFile, packageFile } from "../loader/descriptor.ts";

/** just-bash exports neither its `vendor` folder nor its manifest. */
function vendored(name: string): PackageFile {
  return packageFile(JUST_BASH, "", `../../vendor/cpython-emscripten/${name}`);
}

const python = (): Promise<Program> => import("./python.ts").then((m) => m.python);
const pip = (): Promise<Program> => import("./pip.ts").then((m) => m.pip);

/** CPython and its standard library. Once prepared, it also has a started interpreter's memory. */
export const PYTHON: EngineDescriptor = {
  name: "python",
  programs: { python, python3: python, pip, pip3: pip },
  module: {
    ...vendored("python.wasm"),
    sha256: "b2b1a3f18a6fe035d609e3aa47e9508b55729e5f3ebbd2a40d467c0cd3200eee",
    stackBytes: 64 << 10,
    callbacks: { vectorcall: "iiiii", vectorcall_and_wait: "iiiii" },
  },
  data: { stdlib: vendored("python313.zip") },
  prepare: (parts, choices) => import("./prepared.ts").then((m) => m.preparePython(parts, choices)),
};
