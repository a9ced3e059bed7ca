// An equation of Word or PowerPoint on one line, as in (a+b)/2 or x^2.
import type { Element } from "./elements.ts";

/** Puts brackets around what is more than one number or letter. */
const grouped = (text: string) => /^(?:[\d.]*|\p{L})$/u.test(text) ? text : `(${text})`;

export function mathText(element: Element | undefined): string {
  if (!element) return "";
  const part = (name: string) => mathText(element.child(name));
  const script = (sign: string, name: string) => {
    const text = part(name);
    return text && sign + grouped(text);
  };
  const setting = (name: string) => element.child(`${element.name}Pr`, name)?.get("val");
  const each = (name: string) => element.all(name).map(mathText);
  switch (element.name) {
    case "t":
      return element.text;
    case "del":
      return "";
    case "f": {
      const sign = setting("type") === "noBar" ? " choose " : "/";
      return `(${grouped(part("num"))}${sign}${grouped(part("den"))})`;
    }
    case "sSup":
    case "sSub":
    case "sSubSup":
      return `${part("e")}${script("_", "sub")}${script("^", "sup")} `;
    case "sPre":
      return ` ${script("_", "sub")}${script("^", "sup")} ${part("e")}`;
    case "limLow":
    case "limUpp":
      return `${part("e")}${script(element.name === "limLow" ? "_" : "^", "lim")} `;
    case "rad":
      return `√${part("deg").replace(/^.+$/s, "[$&]")}(${part("e")})`;
    case "nary":
      return `${setting("chr") ?? "∫"}${script("_", "sub")}${script("^", "sup")} ${part("e")}`;
    case "d":
      return (setting("begChr") ?? "(") + each("e").join(setting("sepChr") ?? "|") +
        (setting("endChr") ?? ")");
    case "func":
      return `${part("fName")} ${part("e")}`;
    case "acc":
      return grouped(part("e")) + (setting("chr") ?? "\u0302");
    case "bar":
      return `${grouped(part("e"))}\u0305`;
    case "m":
      return `[${each("mr").join("; ")}]`;
    case "mr":
      return each("e").join(", ");
    case "eqArr":
      return each("e").join("; ");
    case "oMathPara":
      return each("oMath").join("\n");
    default:
      return element.shown.map(mathText).join("");
  }
}
