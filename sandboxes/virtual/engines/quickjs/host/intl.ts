// The host's `Intl`, with defaults that never come from the host.
import type { Budget } from "../../../process/budget.ts";
import type { LocalClock } from "./clock.ts";
import type { Services, Value } from "./services.ts";
import { sortKey } from "./sort_key.ts";

type Formatter = Record<string, (...args: Value[]) => unknown>;
interface FormatterType {
  new (locales: string[], options: object): Formatter;
  supportedLocalesOf(locales: string[]): string[];
}

const DEFAULT_LOCALE = "en-US";
const TYPES =
  /^(Collator|DisplayNames|PluralRules|Segmenter|(DateTime|List|Number|RelativeTime)Format)$/;
const METHODS = /^(compare|format(Range)?(ToParts)?|of|resolvedOptions|segment|select)$/;
const MAX_REMEMBERED = 64;
const BUILD_STEPS = 20_000;

function typeNamed(name: string): FormatterType {
  if (!TYPES.test(name)) throw new TypeError(`Intl.${name} is not supported here`);
  return (Intl as unknown as Record<string, FormatterType>)[name];
}

/** `key` is JSON: a type's name, its locales and its options. */
function build(key: string, timeZone: string): Formatter {
  // JSON made null of NaN, which must fail and not count as zero.
  const [name, locales, options]: [string, string[], object] = JSON.parse(key, (_, v) => v ?? NaN);
  const Type = typeNamed(name);
  const wanted = locales.filter((locale) => locale !== "default");
  const known = Type.supportedLocalesOf(wanted);
  // The host would fall back on its own locale.
  if (wanted.length > 0 && known.length === 0) {
    throw new RangeError(`The locale ${wanted.join(", ")} is not supported here`);
  }
  return new Type([...known, DEFAULT_LOCALE], { timeZone, ...options });
}

export function intlServices(budget: Budget, clock: LocalClock): Services {
  const remembered = new Map<string, Formatter>();
  let { zoneName } = clock;

  function formatterFor(key: string): Formatter {
    if (remembered.size > MAX_REMEMBERED || zoneName !== clock.zoneName) remembered.clear();
    zoneName = clock.zoneName;
    let formatter = remembered.get(key);
    if (!formatter) {
      budget.spend(BUILD_STEPS);
      remembered.set(key, formatter = build(key, zoneName));
    }
    return formatter;
  }

  return {
    intl(key: string, method?: string, ...args: Value[]) {
      const formatter = formatterFor(key);
      if (method === undefined || !METHODS.test(method)) return;
      const result = formatter[method](...args);
      if (typeof result !== "object") return result as Value;
      if (method !== "segment") return JSON.stringify(result);
      const segments = Array.from(result as Intl.Segments, (one) => ({ ...one, input: 0 }));
      return JSON.stringify(segments);
    },
    sortKey,
    supportedLocales(key: string) {
      const [name, locales] = JSON.parse(key);
      return typeNamed(name).supportedLocalesOf(locales);
    },
    canonicalLocales: (locales: string[]) => Intl.getCanonicalLocales(locales),
    supportedValues: (key: "currency") => Intl.supportedValuesOf(key),
    changeCase(text: string, isUpper: boolean, given: string[]) {
      const locales = [...given, DEFAULT_LOCALE];
      return isUpper ? text.toLocaleUpperCase(locales) : text.toLocaleLowerCase(locales);
    },
    zoneName(time: number) {
      const formatter = formatterFor('["DateTimeFormat",[],{"timeZoneName":"long"}]');
      return (formatter.formatToParts(time) as Intl.DateTimeFormatPart[]).at(-1)!.value;
    },
  };
}
