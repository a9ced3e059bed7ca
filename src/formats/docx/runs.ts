// What is inside a Word paragraph: runs, links, fields, tracked changes and drawings.
import { append, inline, paragraph, PLAIN } from "../document/content.ts";
import type { Block, DocumentOptions, Inline, Style } from "../document/types.ts";
import type { Element } from "../office/elements.ts";
import { mathText } from "../office/math.ts";
import type { OfficePackage, Part } from "../office/package.ts";
import type { Numbering } from "./numbering.ts";
import { type Format, formatIn, type Styles } from "./styles.ts";

export type NoteKind = "footnote" | "endnote" | "comment";

/** What all the parts of one Word file share. */
export interface WordFile {
  office: OfficePackage;
  styles: Styles;
  numbering: Numbering;
  changes: NonNullable<DocumentOptions["changes"]>;
  /** The labels of the notes that have been referred to, by their ids. */
  labels: Record<NoteKind, Map<string | undefined, string>>;
  changeCount: number;
  hasHiddenText: boolean;
}

/** A paragraph's content, and what is anchored in it. */
export interface Line {
  content: Inline[];
  /** Text boxes, as elements, and the blocks of charts and other objects. */
  anchored: (Element | Block[])[];
}

/** A field has instructions, and then the result that the reader sees. */
interface Field {
  instructions: string;
  hasResult: boolean;
  link?: string;
}

const LABEL_PREFIXES = { footnote: "", endnote: "e", comment: "c" };
const MAX_OPEN_FIELDS = 50;
const CHARACTERS: Readonly<Record<string, string>> = {
  tab: "\t",
  ptab: "\t",
  br: "\n",
  cr: "\n",
  noBreakHyphen: "-",
};

export function labelOf({ labels }: WordFile, kind: NoteKind, id: string | undefined): string {
  if (!labels[kind].has(id)) labels[kind].set(id, LABEL_PREFIXES[kind] + (labels[kind].size + 1));
  return labels[kind].get(id)!;
}

/** Whether a tracked change of this name leaves its content out. */
export function isRemoved({ changes }: WordFile, name: string): boolean {
  return changes === "accept"
    ? name === "del" || name === "moveFrom"
    : changes === "reject" && (name === "ins" || name === "moveTo");
}

function linkIn(instructions = ""): string | undefined {
  const [, quoted, bare, anchor] =
    /^\s*HYPERLINK\s+(?:"([^"]+)"|([^\s"\\]+))(?:\s+\\l\s+"([^"]*)")?/.exec(instructions) ?? [];
  const url = quoted ?? bare;
  return url && url + (anchor ? `#${anchor}` : "");
}

/** What an old form's box to tick, or its list to choose from, shows. */
function formValue(data: Element | undefined): string {
  const [box, list] = [data?.child("checkBox"), data?.child("ddList")];
  if (list) {
    return list.all("listEntry")[list.child("result")?.integer() ?? 0]?.get("val") ?? "";
  }
  const state = box?.child("checked") ?? box?.child("default");
  return !box ? "" : state && state.flag("val") !== false ? "☒" : "☐";
}

/** Reads the paragraphs of one part, in their order, since a field can run over several. */
export class RunReader {
  readonly #fields: Field[] = [];

  constructor(private readonly file: WordFile, private readonly part: Part) {}

  /** Adds the content of an element to a line. */
  read(parent: Element, line: Line, format: Format): void {
    for (const element of parent.shown) this.#read(element, line, format);
  }

  #read(element: Element, line: Line, format: Format): void {
    const { file, file: { office }, part } = this;
    const { name } = element;
    const inner = (more: Format) => this.read(element, line, { ...format, ...more });
    switch (name) {
      case "pPr":
      case "rPr":
      case "sdtPr":
        return;
      case "r": {
        const properties = element.child("rPr");
        const style = file.styles.get(properties?.child("rStyle")?.get("val"));
        return inner({ ...style, ...formatIn(properties) });
      }
      case "t":
      case "delText":
        return this.#addText(
          line,
          office.inFont(element.text.replaceAll("\n", " "), format.font),
          format,
        );
      case "sym": {
        const code = parseInt(element.get("char") ?? "", 16);
        return this.#addText(line, office.symbol(code, element.get("font") ?? ""), format);
      }
      case "oMath":
      case "oMathPara":
        return this.#addText(line, mathText(element).trim(), { change: format.change });
      case "ruby": {
        const textOf = (name: string) => element.child(name)?.find("t").map((t) => t.text).join("");
        return this.#addText(line, `${textOf("rubyBase") ?? ""}(${textOf("rt") ?? ""})`, format);
      }
      case "hyperlink": {
        const [url, anchor] = [office.link(part, element), element.get("anchor")];
        return inner({ link: url && url + (anchor ? `#${anchor}` : "") });
      }
      case "fldSimple":
        return inner({ link: linkIn(element.get("instr")) ?? format.link });
      case "fldChar":
        return this.#markField(element, line, format);
      case "instrText":
      case "delInstrText":
        if (this.#fields.length > 0) this.#fields.at(-1)!.instructions += element.text;
        return;
      case "ins":
      case "moveTo":
      case "del":
      case "moveFrom": {
        file.changeCount++;
        const change = name === "ins" || name === "moveTo" ? "ins" : "del";
        return isRemoved(file, name) ? undefined : inner(file.changes === "all" ? { change } : {});
      }
      case "footnoteReference":
      case "endnoteReference":
      case "commentReference": {
        const text = labelOf(file, name.replace("Reference", "") as NoteKind, element.get("id"));
        return append(line.content, { type: "reference", text, style: PLAIN }, office.meter);
      }
      case "blip":
      case "imagedata": {
        const picture = office.picture(part, element, descriptionOf(element), {
          link: format.link,
        });
        return append(line.content, picture, office.meter);
      }
      case "txbxContent":
        return void line.anchored.push(element);
      case "textpath": {
        // A watermark, or WordArt.
        const text = element.get("string");
        return void (text && line.anchored.push([paragraph(text)]));
      }
    }
    if (Object.hasOwn(CHARACTERS, name)) return this.#addText(line, CHARACTERS[name], format);
    const blocks = office.embedded(element);
    if (blocks) line.anchored.push(blocks);
    else this.read(element, line, format);
  }

  #addText(line: Line, text: string, format: Format): void {
    if (this.#fields.some(({ hasResult }) => !hasResult)) return;
    const { isBold, isItalic, isStruck, isCode, script, change } = format;
    const link = format.link ?? this.#fields.findLast(({ link }) => link)?.link;
    const style: Style = { isBold, isItalic, isStruck, isCode, script, change, link };
    this.file.hasHiddenText ||= format.isHidden === true && text.trim() !== "";
    const isPlain = !Object.values(style).some(Boolean);
    append(line.content, inline(text, isPlain ? PLAIN : style), this.file.office.meter);
  }

  #markField(mark: Element, line: Line, format: Format): void {
    const [fields, type] = [this.#fields, mark.get("fldCharType")];
    if (type === "begin") {
      this.#addText(line, formValue(mark.child("ffData")), format);
      if (fields.push({ instructions: "", hasResult: false }) > MAX_OPEN_FIELDS) fields.shift();
    } else if (type === "end") fields.pop();
    else if (fields.length > 0) {
      Object.assign(fields.at(-1)!, { hasResult: true, link: linkIn(fields.at(-1)!.instructions) });
    }
  }

  /** Ends the fields that never came to their results, so that they cannot hide all that follows. */
  endParagraph(): void {
    for (const field of this.#fields) field.hasResult = true;
  }
}

/** The alternative text of a picture, which stands on the nearest shape that has one. */
function descriptionOf(image: Element): string | undefined {
  for (let shape = image.parent; shape && shape.name !== "r"; shape = shape.parent) {
    const names = shape.child("nvPicPr", "cNvPr") ?? shape.child("docPr");
    const description = names?.get("descr") || names?.get("title") || shape.get("alt");
    if (description) return description;
  }
}
