import { CommandError, unsupported } from "./process.ts";

/**
 * A command's options. Each value lists one option's spellings, with a final `=` when it takes a
 * value, or `?` when a value may be attached: `{ key: "k key =", inPlace: "i in-place ?" }`.
 */
export type OptionSpec<Name extends string> = Readonly<Record<Name, string>>;

/** A parsed command line. */
export class Options<Name extends string> {
  /** Every option in the order given, with how many operands it is `after`. A flag's value is empty. */
  readonly list: { name: Name; value: string; after?: number }[] = [];
  readonly operands: string[] = [];

  has(name: Name): boolean {
    return this.list.some((option) => option.name === name);
  }

  /** The value given last. */
  get(name: Name): string | undefined {
    return this.list.findLast((option) => option.name === name)?.value;
  }

  all(name: Name): string[] {
    return this.list.filter((option) => option.name === name).map(({ value }) => value);
  }
}

type Flags<Name> = Map<string, { name: Name; takes?: string }>;

/** A loop can run one command a million times, so each spec is read once. */
const FLAGS = new WeakMap<object, Flags<string>>();

function flagsOf<Name extends string>(spec: OptionSpec<Name>): Flags<Name> {
  const cached = FLAGS.get(spec);
  if (cached) return cached as Flags<Name>;
  const flags: Flags<Name> = new Map();
  for (const name of Object.keys(spec) as Name[]) {
    const words = spec[name].split(" ");
    const takes = /^[=?]$/.test(words.at(-1)!) ? words.pop() : undefined;
    for (const word of words) {
      flags.set(word.length > 1 ? `--${word}` : `-${word}`, { name, takes });
    }
  }
  FLAGS.set(spec, flags);
  return flags;
}

/**
 * Parses as GNU's `getopt_long` does. With `ordered`, the first operand ends the options. With
 * `exact`, a long option cannot be abbreviated.
 */
export function parseOptions<Name extends string>(
  args: readonly string[],
  spec: OptionSpec<Name>,
  { ordered = false, exact = false }: { ordered?: boolean; exact?: boolean } = {},
): Options<Name> {
  const known = flagsOf(spec);
  const lookUp = (flag: string): { name: Name; takes?: string } => {
    const longer = !exact && flag.length > 2
      ? [...known].filter(([full]) => full.startsWith(flag))
      : [];
    const isClear = new Set(longer.map(([, { name }]) => name)).size === 1;
    const option = known.get(flag) ?? (isClear ? longer[0][1] : undefined);
    if (option) return option;
    const flags = [...known.keys()].join(" ");
    throw unsupported(`option ${flag}`, `use python3, or these options: ${flags}`);
  };

  const parsed = new Options<Name>();
  let at = 0;
  const nextValue = (flag: string): string => {
    if (at === args.length) throw new CommandError(`option ${flag} requires an argument`, 2);
    return args[at++];
  };
  while (at < args.length) {
    const arg = args[at++];
    const after = parsed.operands.length;
    if (arg === "--") break;
    if (arg === "-" || !arg.startsWith("-")) {
      parsed.operands.push(arg);
      if (ordered) break;
    } else if (arg.startsWith("--")) {
      const [, flag, value] = /^([^=]+)(?:=(.*))?$/s.exec(arg)!;
      const { name, takes } = lookUp(flag);
      if (value !== undefined && !takes) throw new CommandError(`option ${flag} takes no value`, 2);
      parsed.list.push({ name, after, value: value ?? (takes === "=" ? nextValue(flag) : "") });
    } else {
      for (let i = 1; i < arg.length; i++) {
        const { name, takes } = lookUp(`-${arg[i]}`);
        const attached = takes ? arg.slice(i + 1) : "";
        parsed.list.push({
          name,
          after,
          value: attached || (takes === "=" ? nextValue(`-${arg[i]}`) : ""),
        });
        if (takes) break;
      }
    }
  }
  for (const operand of args.slice(at)) parsed.operands.push(operand);
  return parsed;
}
