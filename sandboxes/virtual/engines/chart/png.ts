// resvg, without its glue. It is a wasm-bindgen module: it refers to the host's values by number.
import { toBytes } from "../../../../src/core/bytes.ts";
import { CommandError, type Process } from "../../process/process.ts";
import type { Heap } from "../../wasm/heap.ts";
import type { HostFunctions } from "../../wasm/instance.ts";
import { poolPerModule } from "../../wasm/pool.ts";

/** wasm-bindgen keeps the numbers below this one for constants. */
const FIRST_REFERENCE = 132;
const RESULT_BYTES = 16;

const poolFor = poolPerModule({});

/** The values that the module has been given. */
class References {
  readonly #values: unknown[] = [];

  add(value: unknown): number {
    return FIRST_REFERENCE + this.#values.push(value) - 1;
  }

  get<T>(reference: number): T {
    return this.#values[reference - FIRST_REFERENCE] as T;
  }
}

/** What the module needs to copy bytes in and out, and to go through a list. */
function importsOf(heap: Heap, references: References): HostFunctions {
  const textAt = (address: number, size: number): string =>
    new TextDecoder().decode(heap.span(address, size));
  const bytes = (reference: number): Uint8Array => references.get(reference);
  const step = (reference: number): IteratorResult<unknown> => references.get(reference);
  const nothing = (): number => 0;
  const fail = (address: number, size: number): never => {
    throw new CommandError(`the PNG could not be drawn (${textAt(address, size)}); write an .svg`);
  };
  return {
    __wbindgen_memory: nothing,
    __wbindgen_object_drop_ref: nothing,
    __wbindgen_throw: fail,
    __wbg_new_28c511d9baebfa89: fail,
    __wbg_buffer_12d079cc21e14bdb: nothing,
    __wbg_newwithbyteoffsetandlength_aa4a17c33a06e5cb: (_: 0, address: number, size: number) =>
      references.add(heap.span(address, size)),
    __wbg_new_63b92bc8671ed464: (source: number) => source && references.add(bytes(source).slice()),
    __wbg_instanceof_Uint8Array_2b3bbecd033d19f6: () => 1,
    __wbg_length_c20a40f15020d68a: (source: number) => bytes(source).length,
    // The target is always a view of all of the memory, for which 0 stands here.
    __wbg_set_a47bac70306a19a7: (_: number, source: number, address: number) =>
      heap.bytes.set(bytes(source), address),
    __wbg_values_839f3396d5aac002: (list: number) =>
      references.add(references.get<unknown[]>(list).values()),
    __wbg_next_196c84450b364254: (iterator: number) =>
      references.add(references.get<Iterator<unknown>>(iterator).next()),
    __wbg_done_298b57d23c0fc80c: (result: number) => Number(step(result).done),
    __wbg_value_d93c65011f51a456: (result: number) => references.add(step(result).value),
  };
}

/** Renders an SVG, with `zoom` pixels for each of its own. All text is set in `fonts`. */
export function renderPng(
  process: Process,
  svg: Uint8Array,
  { zoom, fonts }: { zoom: number; fonts: readonly Uint8Array[] },
): Promise<Uint8Array> {
  return poolFor(process.engines.module("chart")).use(process, async (instance) => {
    const { heap, exports } = instance;
    const references = new References();
    instance.attach(process, importsOf(heap, references));
    const result = exports.__wbindgen_malloc(RESULT_BYTES, 4);
    const call = async (name: string, ...args: number[]): Promise<number> => {
      await instance.run(exports[name], result, ...args);
      return heap.int(result);
    };
    const options = toBytes(JSON.stringify({ fitTo: { mode: "zoom", value: zoom } }));
    const address = exports.__wbindgen_malloc(options.length, 1);
    heap.bytes.set(options, address);
    const [source, list] = [references.add(svg), references.add(fonts)];
    const tree = await call("resvg_new", source, address, options.length, list);
    const image = await call("resvg_render", tree);
    return references.get<Uint8Array>(await call("renderedimage_asPng", image));
  });
}
