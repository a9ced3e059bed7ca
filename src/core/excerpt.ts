// Cuts of text that never split a surrogate pair, which providers refuse.

function isLowSurrogate(text: string, at: number): boolean {
  return (text.charCodeAt(at) & 0xfc00) === 0xdc00;
}

/** The first `length` characters, or one fewer. */
export function headOf(text: string, length: number): string {
  const end = Math.max(0, Math.floor(length));
  return text.slice(0, end > 0 && isLowSurrogate(text, end) ? end - 1 : end);
}

/** The last `length` characters, or one fewer. */
export function tailOf(text: string, length: number): string {
  const start = Math.max(0, text.length - Math.floor(length));
  return text.slice(isLowSurrogate(text, start) ? start + 1 : start);
}

/** At most `length` characters, ending in `…` when some were cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${headOf(text, length - 1)}…`;
}

/** Counts lines. A final newline ends the last line and starts no other. */
export function countLines(text: string): number {
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/**
 * Fits text into `maxLength` by dropping its middle, at line ends where there are any nearby.
 * A marker says how much is missing, followed by `whereabouts`. It is never cut and takes at most
 * half of `maxLength` from the text, so a very small limit is passed.
 */
export function headAndTail(text: string, maxLength: number, whereabouts: string): string {
  if (text.length <= maxLength) return text;
  const lines = countLines(text);
  const marker = (missing: number) =>
    `\n[${missing} of ${text.length} characters omitted (${lines} lines in all). ${whereabouts}]\n`;
  const half = Math.max(maxLength / 2, maxLength - marker(text.length).length) / 2;
  let head = headOf(text, half);
  let tail = tailOf(text, half);
  const headEnd = head.lastIndexOf("\n");
  const tailStart = tail.indexOf("\n") + 1;
  if (headEnd > half / 2) head = head.slice(0, headEnd);
  if (tailStart < half / 2) tail = tail.slice(tailStart);
  return head + marker(text.length - head.length - tail.length) + tail;
}
