// What Word's styles and direct formatting say about a paragraph or a run.
import type { Style } from "../document/types.ts";
import type { ZipArchive } from "../io/zip.ts";
import { type Element, streamElements } from "../office/elements.ts";

/** A field is there only if it is set, so that one format can be laid over another. */
export interface Format extends Style {
  /** From 1. Body text has 0. */
  heading?: number;
  role?: "quote" | "code";
  listId?: number;
  listLevel?: number;
  /** The style that the list comes from. */
  listStyle?: string;
  font?: string;
  isHidden?: boolean;
}

const SWITCHES = {
  b: "isBold",
  i: "isItalic",
  strike: "isStruck",
  dstrike: "isStruck",
  vanish: "isHidden",
} as const;

/** What a `pPr` or an `rPr` sets. */
export function formatIn(properties: Element | undefined): Format {
  const format: Format = {};
  for (const property of properties?.children ?? []) {
    const { name } = property;
    if (Object.hasOwn(SWITCHES, name)) {
      const field = SWITCHES[name as keyof typeof SWITCHES];
      format[field] ||= property.flag("val") ?? true;
    } else if (name === "vertAlign") {
      const value = property.get("val");
      format.script = value === "superscript" ? "sup" : value === "subscript" ? "sub" : undefined;
    } else if (name === "rFonts" && property.get("ascii")) format.font = property.get("ascii");
    else if (name === "outlineLvl") {
      format.heading = Math.max(0, (property.integer() ?? 9) + 1) % 10;
    } else if (name === "numPr") {
      const [id, level] = ["numId", "ilvl"].map((field) => property.child(field)?.integer());
      if (id !== undefined) [format.listId, format.listStyle] = [id, undefined];
      if (level !== undefined) format.listLevel = level;
    }
  }
  return format;
}

/** Built-in styles have English names in every language, though their ids are translated. */
function formatOfName(name: string): Format {
  const [, level] = /^heading ?([1-9])$/i.exec(name) ?? [];
  if (level || /^title$/i.test(name)) return { heading: Number(level ?? 1) };
  if (/^(?:(?:intense )?quote|quotations|block text)$/i.test(name)) return { role: "quote" };
  if (/^(?:source code|html preformatted|preformatted text)$/i.test(name)) return { role: "code" };
  return /^(?:verbatim char|html code|source text)$/i.test(name) ? { isCode: true } : {};
}

const MAX_ANCESTORS = 20;
const STYLE_BYTES = 400;

export class Styles {
  readonly #own = new Map<string | undefined, { format: Format; parent?: string }>();
  readonly #resolved = new Map<string, Format>();

  async read(archive: ZipArchive, path: string): Promise<void> {
    for await (const style of streamElements(archive, path, new Set(["style"]))) {
      const id = style.get("styleId");
      const format = {
        ...formatIn(style.child("pPr")),
        ...formatIn(style.child("rPr")),
        ...formatOfName(style.child("name")?.get("val") ?? ""),
      };
      if (format.listId !== undefined) format.listStyle = id;
      archive.meter.reserve(STYLE_BYTES);
      this.#own.set(id, { format, parent: style.child("basedOn")?.get("val") });
    }
  }

  /** A style with all that it inherits. */
  get(id: string | undefined): Format {
    if (id === undefined) return {};
    // Some programs use Word's ids without defining the styles.
    if (!this.#own.has(id)) return formatOfName(id);
    if (!this.#resolved.has(id)) {
      const chain: Format[] = [];
      for (let style = this.#own.get(id); style && chain.length < MAX_ANCESTORS;) {
        chain.unshift(style.format);
        style = style.parent === undefined ? undefined : this.#own.get(style.parent);
      }
      this.#resolved.set(id, Object.assign({}, ...chain));
    }
    return this.#resolved.get(id)!;
  }
}
