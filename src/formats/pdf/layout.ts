// From the glyphs of a page to its sections of text and its tables, in the order of reading.
import { charge, type Meter } from "../io/meter.ts";
import { tidied } from "./glyphs.ts";
import { linesOf, phrasesOf } from "./lines.ts";
import { type Box, type PdfPage, turned } from "./page.ts";
import { regionsOf } from "./regions.ts";
import { Rules } from "./rules.ts";
import { type Section, sectionsOf } from "./sections.ts";

/** All the text of a page that has one direction, with the page turned so that it is upright. */
export interface Layer {
  box: Box;
  rules: Rules;
  dots: Box[];
  sections: Section[];
}

const STEPS_PER_GLYPH = 120;
const STEPS_PER_RULE = 200;

/** The layer with the most text comes first. */
export async function layersOf(page: PdfPage, meter: Meter): Promise<Layer[]> {
  const byAngle = [...Map.groupBy(tidied(page.glyphs), ({ pen }) => pen.angle)]
    .sort(([, a], [, b]) => b.length - a.length);
  const layers: Layer[] = [];
  for (const [angle, glyphs] of byAngle) {
    const turn = (boxes: Box[]) => angle % 90 === 0 ? boxes.map((box) => turned(box, angle)) : [];
    const pieces = turn(page.rules);
    await charge(meter, STEPS_PER_GLYPH * glyphs.length + STEPS_PER_RULE * pieces.length);
    const rules = new Rules(pieces, meter);
    const sections: Section[][] = [];
    for (
      const region of regionsOf(phrasesOf(glyphs, rules), turned(page.box, angle), rules, meter)
    ) {
      sections.push(
        sectionsOf(linesOf(region, rules), rules, meter),
      );
      await charge(meter, 0);
    }
    layers.push({
      box: turned(page.box, angle),
      rules,
      dots: turn(page.dots),
      sections: sections.flat(),
    });
  }
  return layers;
}
