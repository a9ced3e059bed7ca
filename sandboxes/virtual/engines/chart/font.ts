// How wide a TrueType font's characters are. Without that, Vega guesses, and labels collide.

/** Stands for a character that the font lacks. */
const LACKING = -1;
const SEGMENTED_CMAP = 4;

/** The advance, in ems, of each character up to U+FFFF, by its code. */
export function advancesOf(font: Uint8Array): Float32Array {
  const view = new DataView(font.buffer, font.byteOffset, font.length);
  const short = (at: number): number => view.getUint16(at);
  const [cmap, head, hhea, hmtx] = ["cmap", "head", "hhea", "hmtx"].map((name) => {
    let entry = 12;
    while (String.fromCharCode(...font.subarray(entry, entry + 4)) !== name) entry += 16;
    return view.getUint32(entry + 8);
  });
  const map = Array.from({ length: short(cmap + 2) }, (_, i) => view.getUint32(cmap + 8 + 8 * i))
    .map((offset) => cmap + offset).find((at) => short(at) === SEGMENTED_CMAP)!;
  const [unitsPerEm, lastMetric, listBytes] = [
    short(head + 18),
    short(hhea + 34) - 1,
    short(map + 6),
  ];

  const advances = new Float32Array(1 << 16).fill(LACKING);
  for (let ends = map + 14; ends < map + 14 + listBytes; ends += 2) {
    const [starts, deltas, offsets] = [1, 2, 3].map((list) => ends + 2 + list * listBytes);
    for (let code = short(starts); code <= short(ends); code++) {
      const listed = offsets + short(offsets) + 2 * (code - short(starts));
      const base = short(offsets) === 0 ? code : short(listed);
      const glyph = base && (base + short(deltas)) & 0xffff;
      if (glyph) advances[code] = short(hmtx + 4 * Math.min(glyph, lastMetric)) / unitsPerEm;
    }
  }
  return advances;
}
