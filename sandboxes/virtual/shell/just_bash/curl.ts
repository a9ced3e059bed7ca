// Spells curl's command line in the forms that just-bash's curl knows.

const TAKES_VALUE =
  /^-[AbcdeFHmoTuwX]$|^--(data.*|header|request|output|form|user.*|referer|cookie.*|write-out|upload-file|max-time|connect-timeout|max-redirs)$/;
const GROUP = /^-([fGiIkLOsSv]+)([AbcdeFHmoTuwX])(.*)$/s;
const JSON_HEADERS = ["-H", "Content-Type: application/json", "-H", "Accept: application/json"];

/** These change nothing in the answer. The number is how many values each takes. */
const IGNORED = new Map([
  ["--compressed", 0],
  ["--no-buffer", 0],
  ["--no-progress-meter", 0],
  ["--globoff", 0],
  ["--retry", 1],
  ["--retry-delay", 1],
]);

/** Parts groups such as `-sSo FILE`, and spells out `--json`. */
export function spellCurl(given: readonly string[]): string[] {
  const rest = [...given];
  const args: string[] = [];
  for (let arg; (arg = rest.shift()) !== undefined;) {
    const [, flags, last, attached] = GROUP.exec(arg) ?? [];
    if (flags) rest.unshift(`-${flags}`, `-${last}`, ...attached ? [attached] : []);
    else if (IGNORED.has(arg)) rest.splice(0, IGNORED.get(arg));
    else if (arg === "--json") args.push(...JSON_HEADERS, "--data-binary", ...rest.splice(0, 1));
    else args.push(arg, ...rest.splice(0, +TAKES_VALUE.test(arg)));
  }
  return args;
}
