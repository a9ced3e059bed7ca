// The order of `sort -V`, as the coreutils manual describes it.
const PARTS = /(\D*)0*(\d*)/g;

/** A tilde comes before the end of the text, and letters come before other characters. */
function encodeCharacter(character: string): string {
  if (character === "~") return "\x01";
  return /[a-z]/i.test(character) ? character : String.fromCharCode(256 + character.charCodeAt(0));
}

function encodeParts(text: string): string {
  let encoded = "";
  for (const [, words, digits] of text.matchAll(PARTS)) {
    const size = String.fromCharCode(digits.length >>> 16, digits.length & 0xffff);
    encoded += `${words.replace(/./gs, encodeCharacter)}\x02${size}${digits}`;
  }
  return encoded;
}

function withoutSuffix(name: string): string {
  const parts = name.split(".");
  while (parts.length > 1 && /^[A-Za-z~][A-Za-z\d~]*$/.test(parts.at(-1)!)) parts.pop();
  return parts.join(".");
}

/** A string whose plain order is the version order of `name`. */
export function versionKey(name: string): string {
  const special = ["", ".", ".."].indexOf(name);
  if (special >= 0) return String(special);
  return `${name[0] === "." ? 3 : 4}${encodeParts(withoutSuffix(name))}\0${encodeParts(name)}`;
}
