// The order of `sort -V`, as the coreutils manual describes it.
const [CUT, TILDE, END_OF_WORD] = [0, 1, 2];

/** A tilde comes before the end of a word, and letters come before other characters. */
const RANKS = Array.from({ length: 256 }, (_, byte) => {
  if (byte === 0x7e) return TILDE;
  return /[a-z]/i.test(String.fromCharCode(byte)) ? byte : 256 + byte;
});

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** Words and numbers in turn. A number is led by its length, so that a longer one is greater. */
function encodeParts(text: string, codes: number[]): void {
  for (let at = 0; at < text.length;) {
    while (at < text.length && !isDigit(text.charCodeAt(at))) {
      codes.push(RANKS[text.charCodeAt(at++)]);
    }
    while (text[at] === "0") at++;
    let end = at;
    while (isDigit(text.charCodeAt(end))) end++;
    codes.push(END_OF_WORD, (end - at) >>> 16, (end - at) & 0xffff);
    while (at < end) codes.push(text.charCodeAt(at++));
  }
  codes.push(END_OF_WORD, CUT);
}

function withoutSuffix(name: string): string {
  let end = name.length;
  for (let dot; end > 0 && (dot = name.lastIndexOf(".", end - 1)) >= 0; end = dot) {
    if (!/^[A-Za-z~][A-Za-z\d~]*$/.test(name.slice(dot + 1, end))) break;
  }
  return name.slice(0, end);
}

/** A string whose plain order is the version order of `name`. */
export function versionKey(name: string): string {
  const special = ["", ".", ".."].indexOf(name);
  if (special >= 0) return String.fromCharCode(special);
  const codes = [name[0] === "." ? 3 : 4];
  encodeParts(withoutSuffix(name), codes);
  encodeParts(name, codes);
  let key = "";
  for (let at = 0; at < codes.length; at += 4096) {
    key += String.fromCharCode(...codes.slice(at, at + 4096));
  }
  return key;
}
