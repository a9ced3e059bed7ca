import { type Event, parseEvents, type YAMLException } from "js-yaml";

const MAX_DEPTH = 250;
const CLOSING_BRACKET = /^ *[\]}]/gm;

/** How many of the sorted numbers are below `limit`. */
function countBelow(numbers: readonly number[], limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * js-yaml's events for a text. People close a bracket below its key, as in JSON. Other parsers take
 * that, but this one wants it further in, so it is shown a copy with a space there.
 */
export function eventsOf(text: string): Event[] {
  try {
    return parseEvents(text, { maxDepth: MAX_DEPTH });
  } catch (error) {
    if ((error as YAMLException).reason !== "deficient indentation") throw error;
  }
  const spaces: number[] = [];
  const padded = text.replace(CLOSING_BRACKET, (line, at: number) => {
    spaces.push(at + spaces.length);
    return ` ${line}`;
  });
  return parseEvents(padded, { maxDepth: MAX_DEPTH }).map((event) => {
    const moved = Object.entries(event).filter(([key]) =>
      /^(start|(value|anchor|tag)(Start|End))$/.test(key)
    )
      .map(([key, at]) => [key, at - countBelow(spaces, at)]);
    return Object.assign(event, Object.fromEntries(moved));
  });
}
