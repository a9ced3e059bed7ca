// What od, hexdump and xxd have in common.
import { equalBytes } from "../../../../src/core/bytes.ts";
import { chunksOf } from "../../../../src/formats/io/source.ts";
import { type Context, type Input, parseOffset } from "../../command/mod.ts";
import { escapeLetter, padded } from "../../lib/escapes.ts";

/** The bytes to dump. */
export interface Window {
  input: Input;
  /** The address of the next byte. */
  address: number;
  /** How many more are wanted. */
  length: number;
}

async function* joined(inputs: Iterable<Input>): AsyncGenerator<Uint8Array> {
  for (const input of inputs) yield* input;
}

/** The part of all inputs that the options `skip` and `length` choose. */
export async function windowOf(ctx: Context, names: string[] = ctx.operands): Promise<Window> {
  const { options } = ctx;
  const skip = options.get("skip") ?? "0";
  let distance = parseOffset(skip.replace(/^-/, ""), "offset");
  const length = options.has("length") ? parseOffset(options.get("length")!, "length") : Infinity;
  const inputs = [...ctx.inputs(names)];
  let input = inputs.length === 1 ? inputs[0] : ctx.open().derive(joined(inputs));
  if (skip.startsWith("-")) {
    const whole = await input.ranged();
    [input, distance] = [input.derive(chunksOf(whole)), Math.max(whole.size - distance, 0)];
  }
  return { input, address: await input.skip(distance), length };
}

/** Prints each row. With `squeezes`, a star stands for rows that repeat the one before. */
export async function printRows(
  ctx: Context,
  window: Window,
  { width, squeezes = false }: { width: number; squeezes?: boolean },
  format: (row: Uint8Array, address: number) => string,
): Promise<void> {
  let previous: Uint8Array | undefined;
  let wasRepeat = false;
  for (let row; (row = await window.input.readAll(Math.min(width, window.length))).length > 0;) {
    const isRepeat = squeezes && previous !== undefined && equalBytes(row, previous);
    if (!isRepeat) ctx.print(format(row, window.address));
    else if (!wasRepeat) ctx.print("*\n");
    [previous, wasRepeat] = [row, isRepeat];
    window.address += row.length;
    window.length -= row.length;
    ctx.spend(row.length * 70);
  }
}

/** The little-endian numbers of `size` bytes in a row. */
export function unitsOf(row: Uint8Array, size: number): bigint[] {
  return Array.from(
    { length: Math.ceil(row.length / size) },
    (_, i) =>
      row.subarray(i * size, (i + 1) * size).reduceRight((n, byte) => n << 8n | BigInt(byte), 0n),
  );
}

/** A row as text, with a dot for each byte that cannot be shown. */
export function printable(row: Uint8Array): string {
  return String.fromCharCode(...row).replace(/[^ -~]/g, ".");
}

/** A byte as itself, as an escape, or in octal. */
export function asCharacter(unit: bigint): string {
  const character = String.fromCharCode(Number(unit));
  const letter = unit === 0n ? "0" : escapeLetter(character);
  return letter ? `\\${letter}` : /[ -~]/.test(character) ? character : padded(unit, 3, 8);
}
