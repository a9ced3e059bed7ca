const BYTES = Float64Array.BYTES_PER_ELEMENT;

/** Lines, and the two words of each one's rank. */
interface Ranked {
  lines: Uint32Array;
  words: Uint32Array;
}

/** With the sign bit flipped, and the rest too for a negative number, doubles order as integers. */
function flip(words: Uint32Array, isUndo: boolean): void {
  for (let at = 0; at < words.length; at += 2) {
    const rest = (isUndo ? ~words[at + 1] : words[at + 1]) >> 31;
    words[at] ^= rest;
    words[at + 1] ^= rest | 0x80000000;
  }
}

/** Orders by one byte of the ranks. Does nothing, and says so, when all have the same there. */
function distribute(
  { lines, words }: Ranked,
  to: Ranked,
  place: number,
  next: Uint32Array,
): boolean {
  const [half, shift] = [place >> 2, 8 * (place & 3)];
  next.fill(0);
  for (let at = half; at < words.length; at += 2) next[(words[at] >>> shift & 0xff) + 1]++;
  if (next[(words[half] >>> shift & 0xff) + 1] === lines.length) return false;
  for (let digit = 1; digit < 256; digit++) next[digit] += next[digit - 1];
  for (let i = 0; i < lines.length; i++) {
    const at = next[words[2 * i + half] >>> shift & 0xff]++;
    to.lines[at] = lines[i];
    to.words[2 * at] = words[2 * i];
    to.words[2 * at + 1] = words[2 * i + 1];
  }
  return true;
}

/** Sorts `ranks`, and `lines` along with them, stably and in linear time. -0 comes before 0. */
export function sortByRank(lines: Uint32Array, ranks: Float64Array): void {
  if (ranks.every((rank, i) => i === 0 || ranks[i - 1] <= rank)) return;
  const words = new Uint32Array(ranks.buffer);
  const next = new Uint32Array(257);
  let from: Ranked = { lines, words };
  let to: Ranked = { lines: new Uint32Array(lines.length), words: new Uint32Array(words.length) };
  flip(words, false);
  for (let place = 0; place < BYTES; place++) {
    if (distribute(from, to, place, next)) [from, to] = [to, from];
  }
  lines.set(from.lines);
  words.set(from.words);
  flip(words, true);
}
