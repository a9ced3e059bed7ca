// What Word and PowerPoint files share: parts, links, pictures, charts and diagrams.
import { append, inline, ListNesting, remark } from "../document/content.ts";
import { isSymbolFont, symbolOf, UNKNOWN } from "../document/symbols.ts";
import { TableMaker } from "../document/tables.ts";
import type { Block, Findings, Inline, Style } from "../document/types.ts";
import type { Meter } from "../io/meter.ts";
import { type Relationship, relationshipsOf } from "../io/office.ts";
import type { ZipArchive } from "../io/zip.ts";
import { counted, listed } from "../table/wording.ts";
import { chartBlocks } from "./chart.ts";
import { type Element, withTree } from "./elements.ts";

/** One XML file of a package. */
export interface Part {
  path: string;
  relationships: Map<string, Relationship>;
}

/** The elements whose content is in another part. */
const EMBEDDED = ["chart", "relIds", "OLEObject", "oleObj", "altChunk", "subDoc"];

export class OfficePackage {
  readonly meter: Meter;
  readonly tables: TableMaker;
  readonly #embedded = new WeakMap<Element, Block[]>();
  readonly #missing: string[] = [];
  #pictureCount = 0;
  #unknownCount = 0;

  constructor(readonly archive: ZipArchive) {
    this.meter = archive.meter;
    this.tables = new TableMaker(this.meter);
  }

  get findings(): Findings {
    const [pictures, unknown] = [this.#pictureCount, this.#unknownCount];
    return {
      notes: [
        ...this.tables.notes,
        ...pictures > 0 ? [`named ${counted(pictures, "picture")}, which unzip can take out`] : [],
      ],
      gaps: [
        ...this.#missing.length > 0 ? [`could not read ${listed(this.#missing)}`] : [],
        ...unknown > 0 ? [`wrote ${UNKNOWN} for ${counted(unknown, "symbol")} of a font`] : [],
      ],
    };
  }

  async part(path: string): Promise<Part> {
    return { path, relationships: await relationshipsOf(this.archive, path) };
  }

  /** The paths of the parts of a type that a part refers to, and that are there. */
  related({ relationships }: Part, type: string): string[] {
    return [...relationships.values()]
      .filter((one) => one.type === type && this.archive.has(one.target)).map((one) => one.target);
  }

  /** What an element refers to: a URL, or the path of a part. */
  target(part: Part, element: Element | undefined, attribute = "id"): string | undefined {
    return part.relationships.get(element?.prefixed(attribute) ?? "")?.target;
  }

  /** The address of a link that leads out of the document. */
  link(part: Part, element: Element | undefined): string | undefined {
    const found = part.relationships.get(element?.prefixed("id") ?? "");
    return found?.type === "hyperlink" ? found.target : undefined;
  }

  /** A text as its font shows it. */
  inFont(text: string, font?: string): string {
    if (!isSymbolFont(font)) return text;
    return text.replace(/[!-\xff\uf000-\uf0ff]/g, (code) => this.symbol(code.charCodeAt(0), font!));
  }

  symbol(code: number, font: string): string {
    const isPlain = !isSymbolFont(font) && code >= 0x20 && code < 0xd800;
    const symbol = isPlain ? String.fromCharCode(code) : symbolOf(code, font);
    if (symbol === UNKNOWN) this.#unknownCount++;
    return symbol;
  }

  /** `image` is a `blip`, or the `imagedata` of older files. */
  picture(part: Part, image: Element, description: string | undefined, style: Style): Inline {
    const [source] = ["embed", "link", "id"].flatMap((name) =>
      this.target(part, image, name) ?? []
    );
    this.#pictureCount++;
    return { type: "picture", text: description ?? "", style, source };
  }

  /** Reads the charts and diagrams in a tree, so that {@linkcode embedded} need not wait. */
  async load(part: Part, root: Element): Promise<void> {
    for (const element of EMBEDDED.includes(root.name) ? [root] : root.find(...EMBEDDED)) {
      this.#embedded.set(element, await this.#read(part, element));
    }
  }

  /** The blocks of a chart or a diagram, or a remark on another object that is embedded. */
  embedded(element: Element): Block[] | undefined {
    const blocks = this.#embedded.get(element);
    if (blocks?.[0]?.type !== "remark") return blocks;
    this.#missing.push(blocks[0].text);
    return [remark(`not read: ${blocks[0].text}`)];
  }

  async #read(part: Part, element: Element): Promise<Block[]> {
    const { archive, meter } = this;
    const path = this.target(part, element, element.name === "relIds" ? "dm" : "id");
    const where = path ? ` (${path})` : "";
    if (element.name !== "chart" && element.name !== "relIds") {
      return [remark(`an embedded file${where}`)];
    }
    const isChart = element.name === "chart";
    const blocks = path && archive.has(path)
      ? await withTree(
        archive,
        path,
        (root) => (isChart ? chartBlocks : diagramBlocks)(root, meter),
      )
      : undefined;
    if (blocks && (blocks.length > 0 || !isChart)) return blocks;
    return [remark(`a ${isChart ? "chart" : "diagram"}${where}`)];
  }
}

/** SmartArt, as the nested list that its author typed. */
function diagramBlocks(root: Element, meter: Meter): Block[] {
  const points = new Map(root.find("pt").map((point) => [point.get("modelId"), point]));
  const edges = root.find("cxn").filter((edge) => (edge.get("type") ?? "parOf") === "parOf")
    .sort((a, b) => (a.integer("srcOrd") ?? 0) - (b.integer("srcOrd") ?? 0));
  const children = Map.groupBy(edges, (edge) => edge.get("srcId"));
  const [blocks, lists]: [Block[], ListNesting] = [[], new ListNesting()];
  const top = [...points.values()].find((point) => point.get("type") === "doc");
  const pending = [...points.keys()].reverse().concat(top?.get("modelId"))
    .map((id) => ({ id, level: 0 }));
  for (let next; (next = pending.pop());) {
    const { id, level } = next;
    const point = points.get(id);
    if (!points.delete(id)) continue;
    const content: Inline[] = [];
    const lines = point!.find("p").map((line) => line.find("t").map(({ text }) => text).join(""));
    append(content, inline(lines.join("\n").trim()), meter);
    const within = content.length > 0 && lists.add(Math.min(level, 9));
    if (within) blocks.push({ type: "paragraph", content, within });
    for (const edge of children.get(id)?.toReversed() ?? []) {
      pending.push({ id: edge.get("destId"), level: level + 1 });
    }
  }
  return blocks;
}
