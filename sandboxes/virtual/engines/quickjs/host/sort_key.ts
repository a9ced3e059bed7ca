/** Printable ASCII without the capitals, in the order of English collation. */
const ORDER = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/**
 * Text that `<` orders as `localeCompare` orders the original: by letters, then small before
 * capital. It is false for anything but printable ASCII. With it, a sort asks the host once for
 * each string and not once for each pair.
 */
export function sortKey(text: string): string | false {
  if (/[^ -~]/.test(text)) return false;
  const lower = text.toLowerCase();
  let letters = "";
  let capitals = "";
  for (let i = 0; i < text.length; i++) {
    letters += String.fromCharCode(1 + ORDER.indexOf(lower[i]));
    if (lower[i] !== text[i]) capitals += `${"0".repeat(i - capitals.length)}1`;
  }
  return `${letters}\0${capitals}`;
}
