// The ways in which Word and PowerPoint write the numbers of a list.

const ROMAN = Object.entries(
  { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4 },
);

function roman(number: number): string {
  let text = "";
  for (const [letters, value] of ROMAN) for (; number >= value; number -= value) text += letters;
  return text + "i".repeat(number);
}

/** After z come aa and bb. */
const lettersOf = (alphabet: string) => (number: number) =>
  alphabet[(number - 1) % alphabet.length].repeat(Math.ceil(number / alphabet.length));

const latin = lettersOf("abcdefghijklmnopqrstuvwxyz");
const russian = lettersOf("абвгдежзиклмнопрстуфхцчшщыэюя");

function chinese(number: number): string {
  const digit = (value: number) => value > 0 ? "一二三四五六七八九"[value - 1] : "";
  if (number < 10 || number > 99) return digit(number) ?? `${number}`;
  return `${number >= 20 ? digit(Math.floor(number / 10)) : ""}十${digit(number % 10)}`;
}

function ordinal(number: number): string {
  const isTeen = Math.floor(number / 10) % 10 === 1;
  return number + (!isTeen && ["", "st", "nd", "rd"][number % 10] || "th");
}

const NUMERALS = new Map<string, (number: number) => string>(Object.entries({
  decimal: String,
  decimalZero: (number) => `${number}`.padStart(2, "0"),
  decimalEnclosedCircle: (number) =>
    number > 20 ? `${number}` : String.fromCharCode(0x245f + number),
  lowerLetter: latin,
  upperLetter: (number) => latin(number).toUpperCase(),
  lowerRoman: roman,
  upperRoman: (number) => roman(number).toUpperCase(),
  russianLower: russian,
  russianUpper: (number) => russian(number).toUpperCase(),
  chineseCounting: chinese,
  chineseCountingThousand: chinese,
  japaneseCounting: chinese,
  taiwaneseCounting: chinese,
  taiwaneseCountingThousand: chinese,
  ordinal,
  none: () => "",
}));

/** Letters and Roman numerals grow with the number. */
const MAX_SPELLED = 3999;

/** A number in one of Word's formats. Undefined if the format is not known. */
export function numeral(number: number, format: string): string | undefined {
  const spell = NUMERALS.get(format);
  return spell && (number >= 1 && number <= MAX_SPELLED ? spell(number) : `${number}`);
}
