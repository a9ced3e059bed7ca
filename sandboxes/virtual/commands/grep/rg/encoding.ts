import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { toBytes } from "../../../../../src/core/bytes.ts";
import type { Input } from "../../../command/mod.ts";
import type { RgContext } from "./options.ts";

/** Gives a file as UTF-8. UTF-16's byte order mark says what it was, or else `--encoding` does. */
export function transcoderOf(ctx: RgContext): (input: Input) => Promise<Input> {
  const label = ctx.options.get("encoding") ?? "auto";
  if (label === "none") return (input) => Promise.resolve(input);
  try {
    if (label !== "auto") new TextDecoder(label);
  } catch {
    throw ctx.error(`unknown encoding: ${label}`);
  }
  return async (input) => {
    // Only a mark's first byte is worth waiting for the others.
    const [first] = await input.peek(1);
    const marked = first >= 0xef ? getBOMEncoding(await input.peek(3)) : undefined;
    if (marked === "utf-8") await input.skip(3);
    const encoding = marked?.startsWith("utf-16") ? marked : label;
    return encoding === "auto" ? input : input.derive(decoded(input, new TextDecoder(encoding)));
  };
}

async function* decoded(input: Input, decoder: TextDecoder): AsyncGenerator<Uint8Array> {
  for await (const chunk of input) yield toBytes(decoder.decode(chunk, { stream: true }));
  yield toBytes(decoder.decode());
}
