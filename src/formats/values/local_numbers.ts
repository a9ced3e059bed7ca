import { Kind } from "../table/vector.ts";
import type { LocalValue } from "./reading.ts";

const CURRENCY = "(?:US|CA|AU|NZ|HK|[ACRS])?\\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|" +
  "NOK|DKK|PLN|CZK|BRL|MXN|ZAR|kr\\.?|zł|Kč|円|元";
/** No single letters, which also mean millions or name seats and flats. */
const TIGHT_UNITS =
  "%|‰|°[CF]?|[kmµ]g|[kcmµn]m|[mµn]s|m[lL]|[kMG]Wh?|[kMG]?Hz|[hkM]?Pa|[kKMGT]i?B|" +
  "lbs?|oz|ft|mi|mph|km/h|m/s|k?m[²³23]|min|sec|px|ppm|k?cal|pcs";
const SPACED_UNITS = "[gtmlLshdWVAK]|in|ha|hrs?|(?:second|minute|hour|day|week|month|year)s?";

const CURRENCY_ALONE = new RegExp(`^(?:${CURRENCY})$`, "u");
const UNIT_ALONE = new RegExp(`^(?:${CURRENCY}|${TIGHT_UNITS}|${SPACED_UNITS})$`, "u");

const NUMBER = new RegExp(
  `^(\\()?([+-])?(?:(${CURRENCY})\\s*)?(\\()?([+-])?([.,]?\\d(?:[\\d.,'’\\s]*\\d)?)([eE][+-]?\\d\\d?)?` +
    `(\\))?(-)?(?:\\s?(${CURRENCY}|${TIGHT_UNITS})|\\s(${SPACED_UNITS}))?(\\))?$`,
  "u",
);

/** Groups of three, or India's groups of two before a last one of three. */
const WITH_POINT =
  /^(0|[1-9]\d*|[1-9]\d{0,2}([,'’\s])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(\d+))?$/;
const WITH_COMMA = /^(0|[1-9]\d*|[1-9]\d{0,2}([.'’\s])\d{3}(?:\2\d{3})*)?(?:,(\d+))?$/;

/** Phone numbers, IP addresses and tax numbers are grouped like this too. */
const LIKE_AN_ID = /^\d{3}(?:[. ]\d{3}){2,}$|^\d{1,3}(?:\.[0-2]\d\d){3}$/;

export function isCurrency(unit: string): boolean {
  return CURRENCY_ALONE.test(unit);
}

export function isUnit(text: string): boolean {
  return UNIT_ALONE.test(text);
}

/** A spreadsheet's accounting format shows 0 as a dash beside the currency. */
export function parseDash(text: string): LocalValue | undefined {
  const [, before, after] = /^(?:(\S{1,3})\s*-|-\s+(\S{1,3}))$/.exec(text) ?? [];
  const unit = before ?? after;
  return unit && isCurrency(unit) ? { kind: Kind.Decimal, readings: ["0", "0"], unit } : undefined;
}

export function parseLocalNumber(text: string): LocalValue | undefined {
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, outerOpen, outerSign, prefix, innerOpen, innerSign, body, exponent = ""] = match;
  const [innerClose, lastSign, tight, spaced, outerClose] = match.slice(8);
  const signs = [outerOpen, outerSign, innerOpen, innerSign, lastSign].filter(Boolean);
  const closes = [innerClose, outerClose].filter(Boolean).length;
  if (signs.length > 1 || closes !== Number(signs[0] === "(")) return undefined;
  if (prefix && (tight || spaced)) return undefined;
  const isPhone = signs[0] === "+" && /^[\d ]{8,}$/.test(body);
  if (isPhone) return undefined;

  const sign = signs.length > 0 && signs[0] !== "+" ? "-" : "";
  const read = (pattern: RegExp): string | undefined => {
    const parts = pattern.exec(body);
    if (!parts) return undefined;
    const [, whole = "0", mark, fraction] = parts;
    const digits = mark || whole.includes(",") ? whole.replace(/\D/g, "") : whole;
    return sign + digits + (fraction ? `.${fraction}` : "") + exponent;
  };
  const readings: LocalValue["readings"] = [read(WITH_POINT), read(WITH_COMMA)];
  if (!readings[0] && !readings[1]) return undefined;
  // No number in scientific notation has thousands marks.
  if (exponent && readings[0] && readings[1]) readings[Number(!body.includes(","))] = undefined;
  return {
    kind: Kind.Decimal,
    readings,
    likely: prefix && /^(?:US)?[$£¥₹]$/.test(prefix) && body.includes(",") ? 0 : undefined,
    unit: prefix ?? tight ?? spaced,
    isWeak: LIKE_AN_ID.test(text),
  };
}
