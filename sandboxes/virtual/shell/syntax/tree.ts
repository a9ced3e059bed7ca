// The syntax tree of a script. It keeps what expansion depends on: which text was quoted.

/** Literal text. An empty quoted part still makes a field. */
export interface Text {
  kind: "text";
  text: string;
  quoted: boolean;
}

/** `$name` or `${...}`. */
export interface Parameter {
  kind: "parameter";
  quoted: boolean;
  name: string;
  /** Set for `$name`, whose name goes on into whatever brace expansion puts after it. */
  unbraced?: boolean;
  subscript?: Word;
  /** Set for `$@`, `$*`, `${a[@]}` and `${a[*]}`. */
  all?: "@" | "*";
  /** The length, or an indirection. */
  prefix?: "#" | "!";
  /** As written (`:-`, `##`, `//`, `@Q`), or `names` for `${!prefix*}`. */
  operator?: string;
  operand?: Word;
  /** A replacement, or the length of a substring. */
  second?: Word;
}

export type Part =
  | Text
  | Parameter
  | { kind: "command"; quoted: boolean; body: Command }
  | { kind: "arithmetic"; quoted: boolean; expression: Word }
  | { kind: "process"; quoted: true; direction: "<" | ">"; body: Command }
  | { kind: "invalid"; quoted: boolean; source: string };

export type Word = Part[];

/** `[subscript]=value` or a plain word, inside `name=( ... )`. */
export interface ArrayItem {
  subscript?: Word;
  append: boolean;
  value: Word;
}

/** `name=value`, `name[subscript]+=value` or `name=( ... )`. */
export interface Assignment extends ArrayItem {
  name: string;
  items?: ArrayItem[];
}

export interface Redirect {
  operator: string;
  /** A number, or the variable of `{name}>file`. */
  fd?: number | string;
  /** For a here-document, its body. */
  target: Word;
}

/** The inside of `[[ ... ]]`. */
export type Condition =
  | { kind: "unary"; operator: string; operand: Word }
  | { kind: "binary"; operator: string; left: Word; right: Word }
  | { kind: "not"; operand: Condition }
  | { kind: "&&" | "||"; left: Condition; right: Condition };

export interface SimpleCommand {
  kind: "simple";
  line: number;
  source: string;
  assignments: Assignment[];
  /** Only `declare` and its relatives have assignments among their words. */
  words: (Word | Assignment)[];
  redirects: Redirect[];
}

export interface FunctionDefinition {
  kind: "function";
  name: string;
  body: Command;
  /** The text that defines the function again. */
  source: string;
  /** The file that defined it, once it is defined. */
  file?: string;
}

export interface CaseClause {
  patterns: Word[];
  body: Command;
  terminator: string;
}

/** `source` is a command as it was written, and `head` the words of a `for` or a `case`. */
export type Command =
  | SimpleCommand
  | FunctionDefinition
  | { kind: "list"; commands: Command[] }
  | { kind: "chain"; first: Command; rest: { operator: string; command: Command }[] }
  | { kind: "pipeline"; stages: Command[] }
  | { kind: "not"; body: Command }
  | { kind: "subshell"; body: Command; line: number; source: string }
  | { kind: "time"; body: Command; portable: boolean }
  | { kind: "background"; body: Command; source: string }
  | { kind: "redirected"; body: Command; redirects: Redirect[] }
  | { kind: "if"; test: Command; body: Command; otherwise?: Command }
  | { kind: "while"; until: boolean; test: Command; body: Command }
  | { kind: "for"; line: number; head: string; name: string; words: Word[]; body: Command }
  | { kind: "select"; line: number; head: string; name: string; words: Word[]; body: Command }
  | { kind: "count"; start: Word; test: Word; step: Word; body: Command }
  | { kind: "case"; line: number; head: string; subject: Word; clauses: CaseClause[] }
  | { kind: "arithmetic"; expression: Word; line: number; source: string }
  | { kind: "conditional"; condition: Condition; line: number; source: string };

/** The commands of one kind. */
export type CommandOf<Kind extends Command["kind"]> = Command & { kind: Kind };

/** Whether a part is `$@` or `${name[@]}`, which can give no field even in quotes. */
export function isList(part: Part): boolean {
  return part.kind === "parameter" && part.all === "@";
}

/** The text of a word that is one unquoted literal. */
export function plainText(word: Word | Assignment | undefined): string | undefined {
  if (!Array.isArray(word) || word.length !== 1) return undefined;
  return word[0].kind === "text" && !word[0].quoted ? word[0].text : undefined;
}
