/** The command that runs a Python script from a here-document. */
export function python(script: string) {
  return `python3 - <<'PY'\n${script}\nPY`;
}
