// The numbers of lists and headings. A Word file holds only the rules that make them.
import type { ZipArchive } from "../io/zip.ts";
import { type Element, streamElements } from "../office/elements.ts";
import { numeral } from "../office/numerals.ts";
import type { Format, Styles } from "./styles.ts";

interface Level {
  start: number;
  format: string;
  /** As in `%1.%2.` */
  pattern: string;
  /** It starts anew after an item of any level with a lower index than this. */
  restartsAfter: number;
  /** Whether all the numbers in it are decimal. */
  isLegal: boolean;
  style?: string;
  indent?: number;
}

/** Several lists can share one of these, and then they count together. */
interface Definition {
  levels: (Level | undefined)[];
  counts: (number | undefined)[];
  /** A style whose own list is the real definition. */
  link?: string;
}

interface List {
  definition?: number;
  overrides: (Level | undefined)[];
  /** The numbers that its levels start anew with, until they have. */
  starts: (number | undefined)[];
}

export interface ListItem {
  /** Grows with the depth. */
  depth: number;
  /** Absent for a bullet. */
  label?: string;
}

const LEVELS = 9;
const LIST_BYTES = 2000;
const TWIPS_PER_LEVEL = 360;

const indexOf = (level = 0) => Math.min(Math.max(level, 0), LEVELS - 1);

function levelsIn(elements: readonly Element[]): (Level | undefined)[] {
  const levels: (Level | undefined)[] = [];
  for (const level of elements) {
    const index = indexOf(level.integer("ilvl"));
    const indents = level.child("pPr", "ind");
    levels[index] = {
      start: level.child("start")?.integer() ?? 0,
      format: level.find("numFmt")[0]?.get("val") ?? "decimal",
      pattern: level.child("lvlText")?.get("val")?.slice(0, 200) ?? "",
      restartsAfter: level.child("lvlRestart")?.integer() ?? index,
      isLegal: level.child("isLgl") !== undefined && level.child("isLgl")!.flag("val") !== false,
      style: level.child("pStyle")?.get("val"),
      indent: indents?.integer("left") ?? indents?.integer("start"),
    };
  }
  return levels;
}

export class Numbering {
  /** The formats whose numbers were written as decimal ones. */
  readonly unknownFormats = new Set<string>();
  readonly #definitions = new Map<number | undefined, Definition>();
  readonly #lists = new Map<number | undefined, List>();

  constructor(private readonly styles: Styles) {}

  async read(archive: ZipArchive, path: string): Promise<void> {
    for await (const element of streamElements(archive, path, new Set(["abstractNum", "num"]))) {
      archive.meter.reserve(LIST_BYTES);
      const levels = levelsIn(element.find("lvl"));
      if (element.name === "abstractNum") {
        const link = element.child("numStyleLink")?.get("val");
        this.#definitions.set(element.integer("abstractNumId"), { levels, counts: [], link });
        continue;
      }
      const starts: List["starts"] = [];
      for (const override of element.all("lvlOverride")) {
        starts[indexOf(override.integer("ilvl"))] = override.child("startOverride")?.integer();
      }
      const definition = element.child("abstractNumId")?.integer();
      this.#lists.set(element.integer("numId"), { definition, overrides: levels, starts });
    }
  }

  /** Counts a paragraph, if it is in a list. */
  next({ listId, listLevel, listStyle }: Format): ListItem | undefined {
    const list = listId ? this.#lists.get(listId) : undefined;
    if (!list) return undefined;
    const { levels, counts } = this.#definitionOf(list) ?? { levels: [], counts: [] };
    const linked = listStyle ? levels.findIndex((level) => level?.style === listStyle) : -1;
    const index = indexOf(listLevel ?? linked);
    const levelAt = (at: number) => list.overrides[at] ?? levels[at];
    const level = levelAt(index);
    if (!level) return { depth: (index + 1) * TWIPS_PER_LEVEL };
    for (let at = 0; at < LEVELS; at++) {
      const { start = 1, restartsAfter = at } = levelAt(at) ?? {};
      const count = counts[at];
      if (at < index) counts[at] ??= list.starts[at] ?? start;
      else if (at === index) {
        counts[at] = list.starts[at] ?? (count === undefined ? start : count + 1);
      } else if (index < restartsAfter) counts[at] = undefined;
      if (at === index || count === undefined && at < index) list.starts[at] = undefined;
    }
    // Styles like List Bullet 2 are each a list of one level, which only their indents nest.
    const depth = (level.indent ?? (index + 1) * TWIPS_PER_LEVEL) + index;
    if (level.format === "bullet") return { depth };
    const label = level.pattern.replace(/%([1-9])/g, (_, place) => {
      const [count = 1, { format = "decimal" } = {}] = [counts[place - 1], levelAt(place - 1)];
      const text = numeral(count, level.isLegal ? "decimal" : format);
      if (text === undefined && format !== "bullet") this.unknownFormats.add(format);
      return text ?? `${count}`;
    }).trim();
    return label ? { depth, label } : undefined;
  }

  #definitionOf(list: List): Definition | undefined {
    const own = this.#definitions.get(list.definition);
    const linked = own?.link ? this.#lists.get(this.styles.get(own.link).listId) : undefined;
    return linked ? this.#definitions.get(linked.definition) : own;
  }
}
