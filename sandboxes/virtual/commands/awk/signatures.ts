/**
 * The parameters of the built-in functions: `v` takes a value, `a` an array, `x` either, and `t`
 * a place to assign. Those after `?` are optional, and `*` allows any number of further values.
 */
const SIGNATURES: Readonly<Record<string, string>> = {
  and: "vv*",
  asort: "a?av",
  asorti: "a?av",
  atan2: "vv",
  close: "v?v",
  compl: "v",
  cos: "v",
  exp: "v",
  fflush: "?v",
  gensub: "vvv?v",
  gsub: "vv?t",
  index: "vv",
  int: "v",
  isarray: "x",
  length: "?x",
  log: "v",
  lshift: "vv",
  match: "vv?a",
  mktime: "v?v",
  or: "vv*",
  patsplit: "va?va",
  rand: "",
  rshift: "vv",
  sin: "v",
  split: "va?va",
  sprintf: "v*",
  sqrt: "v",
  srand: "?v",
  strftime: "?vvv",
  strtonum: "v",
  sub: "vv?t",
  substr: "vv?v",
  system: "v",
  systime: "",
  tolower: "v",
  toupper: "v",
  typeof: "x",
  xor: "vv*",
};

export function isBuiltin(name: string): boolean {
  return Object.hasOwn(SIGNATURES, name);
}

/** Whether a built-in function takes this many arguments. */
export function accepts(name: string, count: number): boolean {
  const [required, optional = ""] = SIGNATURES[name].split(/[?*]/);
  const most = SIGNATURES[name].endsWith("*") ? Infinity : required.length + optional.length;
  return count >= required.length && count <= most;
}

/** Whether a built-in function needs the variable at this position, rather than its value. */
export function takesVariable(name: string, position: number): boolean {
  return /[axt]/.test(SIGNATURES[name].replace("?", "").charAt(position));
}
