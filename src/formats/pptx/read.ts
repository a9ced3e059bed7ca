// Reads a presentation: each slide in the order of the show, with its notes and comments.
import { inside, pagesIn, paragraph, remark } from "../document/content.ts";
import type { Block, Document, DocumentOptions } from "../document/types.ts";
import { damaged } from "../io/errors.ts";
import type { ZipArchive } from "../io/zip.ts";
import { type Element, withTree } from "../office/elements.ts";
import { OfficePackage, type Part } from "../office/package.ts";
import { type Bullets, bulletsIn } from "./bullets.ts";
import { type Placeholder, placeholderOf, ShapeReader, shapesIn } from "./shapes.ts";

/** A layout or a master. */
interface Template {
  placeholders: (Placeholder & { bullets: Bullets })[];
  /** For a body that has no placeholder here. */
  body: Bullets;
}

/** The placeholders that have no part in a slide's body. */
const MARGINS = ["title", "dt", "ftr", "hdr", "sldNum"];
const MAX_PLACEHOLDERS = 100;

function bulletsFor(
  placeholder: Placeholder | undefined,
  template?: Template,
): Bullets | undefined {
  if (!placeholder || !template || MARGINS.includes(placeholder.type)) return undefined;
  const { placeholders, body } = template;
  const own = placeholders.find(({ index }) => index === placeholder.index) ??
    placeholders.find(({ type }) => type === placeholder.type);
  return own?.bullets ?? body;
}

class Presentation {
  /** The text that layouts and masters put on the slides, by its JSON. */
  readonly background = new Map<string, Block[]>();
  readonly authors = new Map<string | undefined, string | undefined>();
  readonly #templates = new Map<string, Template>();

  constructor(private readonly office: OfficePackage) {}

  async slide(path: string, number: number): Promise<Block[]> {
    const { office } = this;
    const part = await office.part(path);
    const layout = await this.#template(part, "slideLayout");
    const blocks = await this.#read(part, async (root, reader) => {
      const [titles, others]: Block[][][] = [[], []];
      for (const shape of shapesIn(root)) {
        const placeholder = placeholderOf(shape);
        if (placeholder?.type === "sldNum") continue;
        const blocks = await reader.blocksOf(shape, bulletsFor(placeholder, layout));
        (placeholder?.type === "title" ? titles : others).push(blocks);
      }
      const state = root.flag("show") === false ? ", hidden" : "";
      return [remark(`slide ${number}${state}`), ...titles.flat(), ...others.flat()];
    });
    return [...blocks, ...await this.#notes(part), ...await this.#comments(part)];
  }

  #read<T>(part: Part, use: (root: Element, reader: ShapeReader) => T | Promise<T>): Promise<T> {
    const { office } = this;
    return withTree(office.archive, part.path, (root) => use(root, new ShapeReader(office, part)));
  }

  async #template(user: Part, type: "slideLayout" | "slideMaster"): Promise<Template | undefined> {
    const [path] = this.office.related(user, type);
    if (!path || this.#templates.has(path)) return this.#templates.get(path);
    const part = await this.office.part(path);
    const master = type === "slideLayout" ? await this.#template(part, "slideMaster") : undefined;
    const template = await this.#read(part, (root, reader) => {
      const body = master?.placeholders.find(({ type }) => type === "body")?.bullets ??
        bulletsIn(root.child("txStyles", "bodyStyle"), master?.body);
      const placeholders = shapesIn(root).flatMap((shape) => {
        const [placeholder, text] = [placeholderOf(shape), shape.child("txBody")];
        const blocks = placeholder ? [] : reader.paragraphs(text);
        if (blocks.length > 0) this.background.set(JSON.stringify(blocks), blocks);
        return placeholder
          ? { ...placeholder, bullets: bulletsIn(text?.child("lstStyle"), body) }
          : [];
      });
      return { placeholders: placeholders.slice(0, MAX_PLACEHOLDERS), body };
    });
    this.#templates.set(path, template);
    return template;
  }

  async #notes(slide: Part): Promise<Block[]> {
    const [path] = this.office.related(slide, "notesSlide");
    if (!path) return [];
    const blocks = await this.#read(await this.office.part(path), async (root, reader) => {
      const all: Block[][] = [];
      for (const shape of shapesIn(root)) {
        const type = placeholderOf(shape)?.type ?? "body";
        if (type === "body") all.push(await reader.blocksOf(shape));
      }
      return all.flat();
    });
    return blocks.length === 0 ? [] : inside([{ type: "quote" }], [paragraph("Notes:"), ...blocks]);
  }

  async #comments(slide: Part): Promise<Block[]> {
    const all: Block[][] = [];
    for (const path of new Set(this.office.related(slide, "comments"))) {
      await this.#read(await this.office.part(path), (root, reader) => {
        for (const comment of root.all("cm").flatMap((one) => [one, ...one.find("reply")])) {
          const [author, text] = [this.authors.get(comment.get("authorId")), comment.child("text")];
          all.push(inside([{ type: "quote" }], [
            paragraph(`Comment${author ? ` by ${author}` : ""}:`),
            ...text ? [paragraph(text.text)] : reader.paragraphs(comment.child("txBody")),
          ]));
        }
      });
    }
    return all.flat();
  }
}

export async function readPptx(
  archive: ZipArchive,
  path: string,
  options: DocumentOptions,
): Promise<Document> {
  const office = new OfficePackage(archive);
  const [main, presentation] = [await office.part(path), new Presentation(office)];
  for (const path of ["commentAuthors", "authors"].flatMap((type) => office.related(main, type))) {
    await withTree(archive, path, ({ children }) => {
      for (const author of children) presentation.authors.set(author.get("id"), author.get("name"));
    });
  }
  const paths = await withTree(
    archive,
    path,
    (root) => root.child("sldIdLst")?.all("sldId").map((id) => office.target(main, id)) ?? [],
  );
  const slides: Block[][] = [];
  for (const number of pagesIn(paths.length, options)) {
    const path = paths[number - 1];
    if (!path) throw damaged(`slide ${number} is missing`);
    slides.push(await presentation.slide(path, number));
  }
  const background = [...presentation.background.values()].flat();
  if (background.length > 0) slides.push([remark("from the slides' layouts")], background);
  return { format: "pptx", blocks: slides.flat(), pageCount: paths.length, ...office.findings };
}
