// Whether a dependency holds here, by its marker, such as `python_version < "3.11"` (PEP 508).

const ENVIRONMENT: Record<string, string> = {
  implementation_name: "cpython",
  implementation_version: "3.13.2",
  os_name: "posix",
  platform_machine: "wasm32",
  platform_python_implementation: "CPython",
  platform_system: "Emscripten",
  python_full_version: "3.13.2",
  python_version: "3.13",
  sys_platform: "emscripten",
};
const COMPARISON =
  /("[^"]*"|'[^']*'|[\w.]+)\s*([<>=!~]=+|[<>]|\bnot\s+in\b|\bin\b)\s*("[^"]*"|'[^']*'|[\w.]+)/g;

function holds(left: string, operator: string, right: string): boolean {
  const [a, b] = [left, right].map((term) =>
    /^["']/.test(term) ? term.slice(1, -1) : ENVIRONMENT[term] ?? ""
  );
  if (operator.endsWith("in")) return b.includes(a) === (operator === "in");
  const isPrefix = b.endsWith(".*") && a.startsWith(b.slice(0, -2));
  const order = isPrefix ? 0 : a.localeCompare(b, "en", { numeric: true });
  if (operator === "!=") return order !== 0;
  return order === 0
    ? operator.includes("=")
    : order < 0
    ? operator[0] === "<"
    : /[>~]/.test(operator);
}

export function applies(marker: string): boolean {
  const reduce = (flat: string): string =>
    String(Number(flat.split("or").some((all) => !all.includes("0"))));
  let text = marker.replace(
    COMPARISON,
    (_, left, operator, right) => String(Number(holds(left, operator, right))),
  );
  for (let last; last !== text;) {
    [last, text] = [
      text,
      text.replace(/\(([^()]*)\)/g, (_, inner) => reduce(inner)),
    ];
  }
  return reduce(text) === "1";
}
