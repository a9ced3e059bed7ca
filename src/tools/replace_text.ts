// Replaces text as a model sees it, with LF line ends, in a file that may have CRLF.

interface Replacement {
  from: string;
  to: string;
  all: boolean;
}

function positionsOf(text: string, part: string, step: number): number[] {
  const positions: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + step)) positions.push(at);
  return positions;
}

/** Maps rising positions in the text with LF back to the text as it is. */
function positionMapper(text: string): (position: number) => number {
  let removed = 0;
  let next = text.indexOf("\r\n");
  return (position) => {
    while (next >= 0 && next - removed < position) {
      removed++;
      next = text.indexOf("\r\n", next + 2);
    }
    return position + removed;
  };
}

/** Tells, for rising positions, whether their line ends in CRLF. The last line follows suit. */
function lineEndFinder(text: string): (position: number) => boolean {
  const last = text.lastIndexOf("\n");
  let end = -1;
  return (position) => {
    if (end < position) end = position > last ? last : text.indexOf("\n", position);
    return text[end - 1] === "\r";
  };
}

function notFound(text: string, from: string): Error {
  const squeeze = (part: string) => part.replace(/\s+/g, " ").trim();
  const hint = squeeze(from) && squeeze(text).includes(squeeze(from))
    ? "The file has that text with other white space."
    : "Read the file, and copy the text exactly.";
  return new Error(`old_string was not found. ${hint}`);
}

/** Every character outside the matches stays as it is. Throws unless the match is certain. */
export function replaceText(
  text: string,
  { from, to, all }: Replacement,
): { text: string; count: number } {
  // Whoever spells out a carriage return means exactly those characters.
  const isExact = from.includes("\r");
  const seen = isExact ? text : text.replaceAll("\r\n", "\n");
  // Matches that overlap are ambiguous too.
  const starts = positionsOf(seen, from, all ? from.length : 1);
  if (starts.length === 0) throw notFound(seen, from);
  if (starts.length > 1 && !all) {
    throw new Error(
      `old_string occurs ${starts.length} times. Add context to make it unique, or set replace_all.`,
    );
  }
  const original = isExact ? (position: number) => position : positionMapper(text);
  const endsInCrlf = lineEndFinder(text);
  const withCrlf = isExact ? to : to.replace(/\r?\n/g, "\r\n");
  const parts: string[] = [];
  let copied = 0;
  for (const position of starts) {
    const start = original(position);
    parts.push(text.slice(copied, start), endsInCrlf(start) ? withCrlf : to);
    copied = original(position + from.length);
  }
  return { text: parts.join("") + text.slice(copied), count: starts.length };
}
