/** Quotes text so that bash reads it as one literal word. */
export function quote(text: string): string {
  if (text.includes("\0")) {
    throw new TypeError(`A shell word cannot hold a NUL character: ${JSON.stringify(text)}`);
  }
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
