/** What a built-in function takes. */
interface Signature {
  /** `either` is a value or an array, and `place` is something to assign. */
  parameters: ("value" | "array" | "either" | "place")[];
  /** How many must be given. Default: all. */
  required?: number;
  /** Whether any number of further values may follow. */
  takesMore?: boolean;
}

const SIGNATURES: Readonly<Record<string, Signature>> = {
  and: { parameters: ["value", "value"], takesMore: true },
  asort: { parameters: ["array", "array", "value"], required: 1 },
  asorti: { parameters: ["array", "array", "value"], required: 1 },
  atan2: { parameters: ["value", "value"] },
  close: { parameters: ["value", "value"], required: 1 },
  compl: { parameters: ["value"] },
  cos: { parameters: ["value"] },
  exp: { parameters: ["value"] },
  fflush: { parameters: ["value"], required: 0 },
  gensub: { parameters: ["value", "value", "value", "value"], required: 3 },
  gsub: { parameters: ["value", "value", "place"], required: 2 },
  index: { parameters: ["value", "value"] },
  int: { parameters: ["value"] },
  isarray: { parameters: ["either"] },
  length: { parameters: ["either"], required: 0 },
  log: { parameters: ["value"] },
  lshift: { parameters: ["value", "value"] },
  match: { parameters: ["value", "value", "array"], required: 2 },
  mktime: { parameters: ["value", "value"], required: 1 },
  or: { parameters: ["value", "value"], takesMore: true },
  patsplit: { parameters: ["value", "array", "value", "array"], required: 2 },
  rand: { parameters: [] },
  rshift: { parameters: ["value", "value"] },
  sin: { parameters: ["value"] },
  split: { parameters: ["value", "array", "value", "array"], required: 2 },
  sprintf: { parameters: ["value"], takesMore: true },
  sqrt: { parameters: ["value"] },
  srand: { parameters: ["value"], required: 0 },
  strftime: { parameters: ["value", "value", "value"], required: 0 },
  strtonum: { parameters: ["value"] },
  sub: { parameters: ["value", "value", "place"], required: 2 },
  substr: { parameters: ["value", "value", "value"], required: 2 },
  system: { parameters: ["value"] },
  systime: { parameters: [] },
  tolower: { parameters: ["value"] },
  toupper: { parameters: ["value"] },
  typeof: { parameters: ["either"] },
  xor: { parameters: ["value", "value"], takesMore: true },
};

export function isBuiltin(name: string): boolean {
  return Object.hasOwn(SIGNATURES, name);
}

/** Whether a built-in function takes this many arguments. */
export function accepts(name: string, count: number): boolean {
  const { parameters, required = parameters.length, takesMore } = SIGNATURES[name];
  return count >= required && (takesMore || count <= parameters.length);
}

/** Whether a built-in function needs the variable at this position, rather than its value. */
export function takesVariable(name: string, position: number): boolean {
  return (SIGNATURES[name].parameters[position] ?? "value") !== "value";
}
