// The characters of a page, with their places and fonts.
import { isSymbolFont, symbolOf, UNKNOWN } from "../../../../src/formats/document/symbols.ts";
import type { Style } from "../../../../src/formats/document/types.ts";
import { charge, type Meter } from "../../../../src/formats/io/meter.ts";
import { type Box, type Glyph, type Pen, turned } from "../../../../src/formats/pdf/page.ts";
import type { Pdfium } from "./library.ts";

export interface Link extends Box {
  url: string;
}

export interface PageText {
  glyphs: Glyph[];
  unknownCount: number;
  outsideCount: number;
  /** Whether it has letters that only a font could draw which the file leaves out. */
  lacksFont: boolean;
}

interface TextOptions {
  /** The part of the page to read. */
  box: Box;
  links?: readonly Link[];
  /** Whether a line that starts inside the box is read to its end. */
  keepsLines?: boolean;
  spaced?: ReadonlySet<number>;
  meter: Meter;
}

interface Font {
  name: string;
  isEmbedded: boolean;
  style: Style;
}

const FORCE_BOLD = 1 << 18;
const BOLD = /bold|black|heavy|demi|^CM(?:B|SSBX)|^SFBX|-Medi/i;
const ITALIC = /italic|oblique|Ital\b|^CM(?:TI|SL)/i;
const TYPEWRITER = /mono(?!type)|courier|consol|menlo|typewriter|^CM(?:SL)?TT|^SFTT|NimbusMon/i;

/** What PDFium gives for a hyphen at the end of a line. */
const BREAKING_HYPHEN = 2;
/** What TeX draws © with. */
const TEX_CIRCLE = 13;
/** A scan's hidden text is a little askew. */
const MAX_SKEW = 4;
const GLYPH_BYTES = 200;
const STEPS_PER_GLYPH = 60;
const BATCH = 2000;

/** With y growing downwards. The floats of `out` are two opposite corners. */
export function boxAt(pdfium: Pdfium): Box {
  const [x1, x2, y1, y2] = [pdfium.float(0), pdfium.float(2), -pdfium.float(1), -pdfium.float(3)];
  return {
    left: Math.min(x1, x2),
    right: Math.max(x1, x2),
    top: Math.min(y1, y2),
    bottom: Math.max(y1, y2),
  };
}

const isOver = (a: Box, b: Box) =>
  a.right >= b.left && a.left <= b.right && a.bottom >= b.top && a.top <= b.bottom;

class GlyphReader {
  readonly text: PageText = { glyphs: [], unknownCount: 0, outsideCount: 0, lacksFont: false };
  readonly #fonts = new Map<number, Font>();
  readonly #linked = new Map<Link, { base: Pen; pen: Pen }>();
  #object = 0;
  #font!: Font;
  #pen!: Pen;
  #space: Glyph["space"];
  #last?: Box;

  constructor(
    private readonly pdfium: Pdfium,
    private readonly handle: number,
    private readonly options: TextOptions,
  ) {}

  read(index: number): void {
    const { pdfium, pdfium: { api, out }, handle, text } = this;
    const { box: page, links = [], keepsLines } = this.options;
    const code = api.FPDFText_GetUnicode(handle, index);
    if (code <= 0x20 && api.FPDFText_IsGenerated(handle, index)) {
      return void (this.#space ??= "seen");
    }
    const object = api.FPDFText_GetTextObject(handle, index);
    if (object !== this.#object || !this.#pen) this.#takePen(index, object);
    const character = this.#characterOf(code, index);
    if (character === " ") return void (this.#space = "written");
    if (character === "") return;
    api.FPDFText_GetLooseCharBox(handle, index, out);
    const box = boxAt(pdfium);
    // A line that runs over the edge is kept whole.
    const isInLine = keepsLines && this.#last &&
      isOver({ ...box, left: -Infinity, right: Infinity }, this.#last);
    this.#last = isInLine || isOver(box, page) ? box : undefined;
    if (!this.#last) return void text.outsideCount++;
    if (character === UNKNOWN) text.unknownCount++;
    text.lacksFont ||= code > 0x24f && !this.#font.isEmbedded &&
      /(?!\p{sc=Greek})\p{L}/u.test(character);
    api.FPDFText_GetCharOrigin(handle, index, out, out + 8);
    const { view } = pdfium.heap;
    const [x, y] = [view.getFloat64(out, true), -view.getFloat64(out + 8, true)];
    const pen = links.length > 0 ? this.#penAt(box) : this.#pen;
    const glyph = {
      text: character,
      left: x,
      right: box.right,
      baseline: y,
      pen,
      space: this.#space,
    };
    if (pen.angle !== 0) {
      const [cos, sin] = [Math.cos(pen.angle * Math.PI / 180), Math.sin(pen.angle * Math.PI / 180)];
      [glyph.left, glyph.baseline] = [x * cos + y * sin, y * cos - x * sin];
      glyph.right = pen.angle % 90 === 0 ? turned(box, pen.angle).right : glyph.left + pen.size;
    }
    text.glyphs.push(glyph);
    this.#space = undefined;
  }

  #characterOf(code: number, index: number): string {
    const { pdfium: { api }, handle } = this;
    const { name } = this.#font;
    if (code === BREAKING_HYPHEN && api.FPDFText_IsHyphen(handle, index)) return "-";
    if (api.FPDFText_HasUnicodeMapError(handle, index)) {
      if (code === TEX_CIRCLE && name.startsWith("CMSY")) return "○";
      // The bitmap fonts of old TeX have no name, and mostly the codes of ASCII.
      if (name !== "" || code < 0x20 || code > 0x7e) return UNKNOWN;
      this.text.unknownCount++;
    }
    if (code > 0x20 && code < 0x7f) return String.fromCharCode(code);
    if (code >> 8 === 0xf0 && isSymbolFont(name)) return symbolOf(code, name);
    if (code >> 8 === 0xf0 && name === "OpenSymbol") {
      return symbolOf(code, code === 0xf0b7 ? "Symbol" : "Wingdings");
    }
    // A private character on its own is an icon. In a word, it stands for a letter or a digit.
    if (code >= 0xe000 && code <= 0xf8ff && !this.#space && index > 0) this.text.unknownCount++;
    const character = code > 0x10ffff ? UNKNOWN : String.fromCodePoint(code);
    if (/[\u200b\ufeff]/.test(character)) return "";
    if (/\s/.test(character)) return " ";
    return /[\p{Cc}\ufffe]/u.test(character) ? UNKNOWN : character.replace("\xad", "-");
  }

  #takePen(index: number, object: number): void {
    const { pdfium, pdfium: { api, out }, handle } = this;
    this.#object = object;
    if (this.options.spaced?.has(object)) this.#space = "written";
    this.#font = this.#fontOf(api.FPDFTextObj_GetFont(object));
    const size = api.FPDFText_GetFontSize(handle, index) || 1;
    api.FPDFText_GetMatrix(handle, index, out);
    const [a, b, c, d] = [0, 1, 2, 3].map((at) => size * pdfium.float(at));
    const degrees = (360 - Math.atan2(b, a) * 180 / Math.PI) % 360;
    const upright = Math.round(degrees / 90) * 90;
    const angle = (Math.abs(degrees - upright) < MAX_SKEW ? upright : Math.round(degrees)) % 360;
    let height = Math.abs(a * d - b * c) / Math.hypot(a, b);
    if (
      this.#font.name === "" && api.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12)
    ) {
      // A font that is drawn by the file itself may have any scale.
      const { top, bottom } = turned(boxAt(pdfium), angle);
      if (bottom - top > 3 * height) height = 1.3 * (bottom - top);
    }
    this.#pen = {
      angle: angle || 0,
      size: height > 0.1 && height < 1e5 ? height : 0.1,
      style: this.#font.style,
    };
  }

  #fontOf(handle: number): Font {
    const { pdfium, pdfium: { api } } = this;
    if (!this.#fonts.has(handle)) {
      const name = pdfium.string((...to) => api.FPDFFont_GetBaseFontName(handle, ...to), "utf-8")
        .replace(/^[A-Z]{6}\+/, "");
      const flags = Math.max(api.FPDFFont_GetFlags(handle), 0);
      this.#fonts.set(handle, {
        name,
        isEmbedded: api.FPDFFont_GetIsEmbedded(handle) !== 0,
        style: {
          isBold: BOLD.test(name) || (flags & FORCE_BOLD) !== 0,
          isItalic: ITALIC.test(name),
          isCode: TYPEWRITER.test(name),
        },
      });
    }
    return this.#fonts.get(handle)!;
  }

  #penAt(box: Box): Pen {
    const [x, y, base] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2, this.#pen];
    const link = this.options.links!.find((one) =>
      x > one.left && x < one.right && y > one.top && y < one.bottom
    );
    if (!link) return base;
    if (this.#linked.get(link)?.base !== base) {
      this.#linked.set(link, { base, pen: { ...base, style: { ...base.style, link: link.url } } });
    }
    return this.#linked.get(link)!.pen;
  }
}

/** The glyphs take memory from the meter. */
export async function readText(
  pdfium: Pdfium,
  page: number,
  options: TextOptions,
): Promise<PageText> {
  const [{ api }, { links = [], meter }] = [pdfium, options];
  const handle = await pdfium.run(api.FPDFText_LoadPage, page);
  const count = Math.max(api.FPDFText_CountChars(handle), 0);
  meter.reserve(GLYPH_BYTES * count);
  const reader = new GlyphReader(pdfium, handle, options);
  for (let start = 0; start < count; start += BATCH) {
    const end = Math.min(start + BATCH, count);
    for (let index = start; index < end; index++) reader.read(index);
    await charge(meter, (STEPS_PER_GLYPH + links.length) * (end - start));
  }
  api.FPDFText_ClosePage(handle);
  return reader.text;
}
