import type { Kind } from "../table/vector.ts";

/**
 * One of the two ways to read a value. For a number, 0 is with a decimal point and 1 with a decimal
 * comma. For a date, 0 is with the day first and 1 with the month first.
 */
export type Way = 0 | 1;

export interface LocalValue {
  /** Decimal stands for any finite number. */
  kind: Kind;
  /** The clean spelling for each {@linkcode Way} in which the value is valid. */
  readings: [string | undefined, string | undefined];
  /** The way that custom suggests, when nothing in the file settles it. */
  likely?: Way;
  /** The currency or unit that stood beside a number. */
  unit?: string;
  /** Whether it may as well be a phone number, a version or a word, unless others beside it are not. */
  isWeak?: boolean;
}
