// The shapes of a slide, a layout or a page of notes, as blocks.
import { append, inline, isBlank, ListNesting } from "../document/content.ts";
import type { SourceRow } from "../document/tables.ts";
import type { Block, Inline } from "../document/types.ts";
import { charge } from "../io/meter.ts";
import type { Element } from "../office/elements.ts";
import { mathText } from "../office/math.ts";
import type { OfficePackage, Part } from "../office/package.ts";
import { bulletIn, type Bullets, bulletsIn, Counter, LEVELS } from "./bullets.ts";

/** A shape that takes its looks from one of the layout. */
export interface Placeholder {
  /** Such as `title`, `body` or `ftr`. */
  type: string;
  index: number;
}

const STEPS_PER_SHAPE = 3000;

export function placeholderOf(shape: Element): Placeholder | undefined {
  const mark = shape.children[0]?.child("nvPr", "ph");
  if (!mark) return undefined;
  const type = mark.get("type") ?? "obj";
  return { type: type === "ctrTitle" ? "title" : type, index: mark.integer("idx") ?? 0 };
}

/** In the order in which a screen reader takes them, with those of a group in its place. */
export function shapesIn(root: Element): Element[] {
  return root.child("cSld")?.find("sp", "pic", "graphicFrame", "cxnSp") ?? [];
}

export class ShapeReader {
  constructor(private readonly office: OfficePackage, private readonly part: Part) {}

  /** `bullets` are those that the shape inherits. */
  async blocksOf(shape: Element, bullets?: Bullets): Promise<Block[]> {
    const { office, part } = this;
    await charge(office.meter, STEPS_PER_SHAPE);
    const names = shape.children[0]?.child("cNvPr");
    const link = office.link(part, names?.child("hlinkClick"));
    if (shape.name === "graphicFrame") {
      await office.load(part, shape);
      const [content] = shape.find("tbl", "chart", "relIds", "oleObj");
      return content?.name === "tbl"
        ? this.#table(content)
        : content && office.embedded(content) || [];
    }
    const blocks = this.paragraphs(shape.child("txBody"), bullets, link);
    const [image] = blocks.length > 0 ? [] : shape.find("blip");
    if (image) {
      const picture = office.picture(part, image, names?.get("descr"), { link });
      return [{ type: "paragraph", content: [picture] }];
    }
    if (placeholderOf(shape)?.type !== "title" || blocks.length === 0) return blocks;
    const content = blocks.flatMap((one) => "content" in one ? [...one.content, inline(" ")] : []);
    return [{ type: "heading", level: 1, content }];
  }

  paragraphs(body: Element | undefined, inherited?: Bullets, link?: string): Block[] {
    const bullets = bulletsIn(body?.child("lstStyle"), inherited);
    const [lists, counter] = [new ListNesting(), new Counter()];
    return (body?.all("p") ?? []).flatMap((element): Block[] => {
      const content = this.#contentOf(element, link);
      if (isBlank(content)) return [];
      const properties = element.child("pPr");
      const level = Math.min(Math.max(properties?.integer("lvl") ?? 0, 0), LEVELS - 1);
      const bullet = bulletIn(properties) ?? bullets[level];
      const label = counter.label(level, bullet);
      const isItem = bullet !== undefined && bullet.type !== "none";
      if (!isItem) lists.end();
      return [{ type: "paragraph", content, within: isItem ? lists.add(level, label) : undefined }];
    });
  }

  #contentOf(paragraph: Element, link?: string): Inline[] {
    const { office, part } = this;
    const content: Inline[] = [];
    for (const run of paragraph.find("r", "fld", "br", "oMath")) {
      const properties = run.child("rPr");
      const baseline = properties?.integer("baseline") ?? 0;
      const symbols = properties?.child("sym")?.get("typeface");
      const text = run.name === "br" ? "\n" : run.name === "oMath" ? mathText(run) : office.inFont(
        (run.child("t")?.text ?? "").replace(
          /[\uf000-\uf0ff]/g,
          (one) => office.inFont(one, symbols),
        ),
        properties?.child("latin")?.get("typeface"),
      );
      const next = inline(text, {
        isBold: properties?.flag("b"),
        isItalic: properties?.flag("i"),
        isStruck: (properties?.get("strike") ?? "noStrike") !== "noStrike",
        script: baseline > 0 ? "sup" : baseline < 0 ? "sub" : undefined,
        link: office.link(part, properties?.child("hlinkClick")) ?? link,
      });
      append(content, next, office.meter);
    }
    return content;
  }

  #table(table: Element): Promise<Block[]> {
    const rows = table.all("tr").map((row): SourceRow => ({
      cells: row.all("tc").filter((cell) => !cell.flag("hMerge") && !cell.flag("vMerge"))
        .map((cell) => ({
          blocks: this.paragraphs(cell.child("txBody")),
          colspan: Math.max(1, cell.integer("gridSpan") ?? 1),
          rowspan: Math.max(1, cell.integer("rowSpan") ?? 1),
        })),
    }));
    return this.office.tables.blocksOf(rows);
  }
}
