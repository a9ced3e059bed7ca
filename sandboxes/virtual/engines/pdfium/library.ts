// An instance of PDFium. It gets no system calls, so it reaches only the bytes that it is handed.
import { utf16toStringLoose } from "@exodus/bytes/utf16.js";
import { CommandError, type Process } from "../../process/process.ts";
import type { Heap } from "../../wasm/heap.ts";
import {
  explain,
  type GuestFunction,
  type HostFunctions,
  type Instance,
  type Owner,
} from "../../wasm/instance.ts";
import { poolPerModule } from "../../wasm/pool.ts";

/** The build's own stack is too small for forms within forms. */
const STACK_BYTES = 1 << 20;
/** Room for the results of any one call. */
const SCRATCH_BYTES = 64;

const poolFor = poolPerModule({
  boot({ exports, heap, stackPointer, stackLimit }) {
    // Nobody is there yet whom it could ask for memory.
    heap.size += 2 * STACK_BYTES;
    exports.emscripten_stack_init();
    exports.__wasm_call_ctors();
    const stack = exports.emscripten_builtin_memalign(16, STACK_BYTES);
    [stackLimit.value, stackPointer.value] = [stack, stack + STACK_BYTES];
    exports.FPDF_InitLibrary();
  },
});

/** Unwinds to a `setjmp`, which is how the font and image decoders report bad data. */
class LongJump {}

function hostFunctions({ exports, table, stackPointer, heap }: Instance): HostFunctions {
  function invoke(index: number, ...args: number[]): unknown {
    const top = stackPointer.value;
    try {
      return (table.get(index) as GuestFunction)(...args);
    } catch (error) {
      if (!(error instanceof LongJump)) throw error;
      stackPointer.value = top;
      exports.setThrew(1, 0);
    }
  }
  return {
    invoke_ii: invoke,
    invoke_iii: invoke,
    invoke_iiii: invoke,
    invoke_iiiii: invoke,
    invoke_viii: invoke,
    _emscripten_throw_longjmp() {
      throw new LongJump();
    },
    environ_sizes_get(count: number, size: number) {
      for (const address of [count, size]) heap.setInt(address, 0);
      return 0;
    },
    environ_get: () => 0,
    _abort_js() {
      throw new CommandError("the PDF engine gave up: the file is damaged, or too large");
    },
  };
}

export class Pdfium {
  /** For calls that take no time to speak of. They cannot pause. */
  readonly api: Instance["exports"];
  readonly heap: Heap;
  /** Where a call can put its results. */
  readonly out: number;

  constructor(private readonly instance: Instance) {
    [this.api, this.heap] = [instance.exports, instance.heap];
    this.out = this.allocate(SCRATCH_BYTES);
  }

  /** Makes a call that may take long, and lets other work run meanwhile. */
  run(entry: GuestFunction, ...args: number[]): Promise<number> {
    return this.instance.run(entry, ...args);
  }

  allocate(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.api.malloc(bytes) : 0;
    if (address === 0) throw new CommandError("out of memory");
    return address;
  }

  /** Lends the address of a C string. */
  withText<T>(text: string, use: (address: number) => T): T {
    const address = this.allocate(3 * text.length + 1);
    this.heap.setText(address, text);
    const result = use(address);
    this.api.free(address);
    return result;
  }

  /** The float at this index of {@linkcode Pdfium.out}. */
  float(index: number): number {
    return this.heap.view.getFloat32(this.out + 4 * index, true);
  }

  /** A string from a function that first tells how many bytes it needs. */
  string(
    get: (buffer: number, length: number) => number,
    encoding: "utf-16" | "utf-8" = "utf-16",
  ): string {
    const length = get(0, 0);
    if (length <= 2) return "";
    const buffer = this.allocate(length);
    get(buffer, length);
    const text = encoding === "utf-8"
      ? this.heap.text(buffer)
      : utf16toStringLoose(this.heap.span(buffer, length - 2).slice(), "uint8-le");
    this.api.free(buffer);
    return text;
  }
}

/** Who pays for the engine, and where it comes from. */
export type PdfOwner = Owner & Pick<Process, "engines">;

export function withPdfium<T>(process: PdfOwner, use: (pdfium: Pdfium) => Promise<T>): Promise<T> {
  return poolFor(process.engines.module("pdf")).use(process, (instance) => {
    instance.attach(process, hostFunctions(instance));
    return use(new Pdfium(instance)).catch((error) => Promise.reject(explain(error)));
  });
}
