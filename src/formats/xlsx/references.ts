// References to cells, such as AB12.

/** From 0. It is -1 if the reference has no letters. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0, code; (code = reference.charCodeAt(at)) > 64; at++) {
    column = column * 26 + (code & 31);
  }
  return column - 1;
}

export function lettersOf(column: number): string {
  const last = String.fromCharCode(65 + column % 26);
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1) + last;
}
