// A command's options: how they are declared, and what the command gets once they are parsed.

/** One option of a command. */
export interface Option {
  /** The letter after `-`. */
  readonly short?: string | readonly string[];
  /** The word after `--`. */
  readonly long?: string | readonly string[];
  /** What the help calls its value, such as `FILE`. An option without one is a flag. */
  readonly value?: string;
  /** Whether the value may be left out. It must then be attached, as in `-i.bak`. */
  readonly optional?: boolean;
  /** The only values allowed. */
  readonly choices?: readonly string[];
  /** Turns the value into what the command gets. Its `CommandError` can call it `what`. */
  readonly parse?: (text: string, what: string) => unknown;
  /** One line for `--help`. */
  readonly help: string;
}

/** A command's options, under the names that its code uses. */
export type OptionTable = Readonly<Record<string, Option>>;

type NameOf<Table> = keyof Table & string;

/** The names of the options that take a value. */
export type ValuedName<Table> = {
  [Name in NameOf<Table>]: "value" extends keyof Table[Name] ? Name : never;
}[NameOf<Table>];

type ValueOf<One> = One extends { parse(text: string, what: string): infer Value } ? Value
  : One extends { choices: readonly (infer Word)[] } ? Word
  : string;

/** An option as it was given. */
export interface GivenOption {
  name: string;
  /** Empty for a flag. */
  value: string;
  parsed: unknown;
  /** How many operands came before it. */
  after: number;
}

/** A parsed command line. */
export class Options<out Table extends OptionTable = OptionTable> {
  /** Every option, in the order given. */
  readonly list: GivenOption[] = [];
  readonly operands: string[] = [];

  has(name: NameOf<Table>): boolean {
    return this.list.some((option) => option.name === name);
  }

  /** How often an option was given, as in `-vv`. */
  count(name: NameOf<Table>): number {
    return this.list.filter((option) => option.name === name).length;
  }

  /** The value given last. */
  get<Name extends ValuedName<Table>>(name: Name): ValueOf<Table[Name]> | undefined {
    return this.list.findLast((option) => option.name === name)?.parsed as ValueOf<Table[Name]>;
  }

  /** Every value given. */
  all<Name extends ValuedName<Table>>(name: Name): ValueOf<Table[Name]>[] {
    return this.list.filter((option) => option.name === name)
      .map(({ parsed }) => parsed as ValueOf<Table[Name]>);
  }

  /** Of several options that exclude each other, the one given last. */
  lastOf<Name extends NameOf<Table>>(...names: Name[]): Name | undefined {
    return this.list.findLast(({ name }) => names.includes(name as Name))?.name as Name;
  }
}

/** The ways to write an option, such as `-n` and `--lines`. */
export function spellingsOf({ short = [], long = [] }: Option): string[] {
  return [short].flat().map((letter) => `-${letter}`)
    .concat([long].flat().map((word) => `--${word}`));
}

/** Under the name `zero`, it makes NUL the separator of lines. */
export const ZERO_TERMINATED = {
  short: "z",
  long: "zero-terminated",
  help: "lines end with NUL",
} satisfies Option;
