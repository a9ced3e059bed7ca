/** The edits that turn one word into another, where swapping two neighbours is one. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [above, row] = [rows[i - 1], rows[i] = [i]];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        above[j] + 1,
        row[j - 1] + 1,
        above[j - 1] + Number(a[i - 1] !== b[j - 1]),
        isSwap ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return rows[a.length][b.length];
}

/** The word that `given` is most likely a misspelling of, if any is near enough. */
export function closest(given: string, words: readonly string[]): string | undefined {
  const most = given.length > 7 ? 2 : 1;
  return words.filter((word) => Math.abs(word.length - given.length) <= most)
    .map((word) => ({ word, edits: distance(given.toLowerCase(), word.toLowerCase()) }))
    .filter(({ edits }) => edits <= most).sort((a, b) => a.edits - b.edits)[0]?.word;
}
