// The lines and pictures of a page.
import { charge, type Meter } from "../../../../src/formats/io/meter.ts";
import { type Box, boxAround, type PdfPage } from "../../../../src/formats/pdf/page.ts";
import type { Pdfium } from "./library.ts";

type Graphics = Pick<PdfPage, "rules" | "dots" | "pictures" | "hasCurves"> & {
  /** The text objects that follow one with only a space, which PDFium leaves out of the text. */
  spaced: Set<number>;
};
type Matrix = readonly number[];

const ObjectType = { text: 1, path: 2, image: 3, form: 5 };
const Segment = { line: 0, curve: 1, move: 2 };

/** A filled shape that is no thicker than this is a rule. */
const MAX_THICKNESS = 3;
const MAX_DOT = 7;
/** More than this is a drawing. */
const MAX_SEGMENTS = 4000;
const MAX_SHAPES = 40_000;
const SHAPE_BYTES = 100;
const STEPS_PER_OBJECT = 100;
const STEPS_PER_SEGMENT = 100;

function times([a, b, c, d, e, f]: Matrix, m: Matrix): Matrix {
  return [
    a * m[0] + b * m[2],
    a * m[1] + b * m[3],
    c * m[0] + d * m[2],
    c * m[1] + d * m[3],
    e * m[0] + f * m[2] + m[4],
    e * m[1] + f * m[3] + m[5],
  ];
}

function pointAt(x: number, y: number, [a, b, c, d, e, f]: Matrix): Box {
  const [left, top] = [a * x + c * y + e, b * x + d * y + f];
  return { left, right: left, top, bottom: top };
}

const sidesOf = ({ left, right, top, bottom }: Box) =>
  [right - left, bottom - top].sort((a, b) => a - b);

class GraphicsReader {
  readonly found: Graphics = {
    rules: [],
    dots: [],
    pictures: [],
    hasCurves: false,
    spaced: new Set(),
  };
  #isAfterSpace = false;

  constructor(private readonly pdfium: Pdfium, private readonly meter: Meter) {}

  async read(count: number, objectAt: (index: number) => number, outer: Matrix): Promise<void> {
    const { pdfium, pdfium: { api, out }, meter } = this;
    for (let index = 0; index < count; index++) {
      if (meter.spend(STEPS_PER_OBJECT)) await meter.pause();
      const object = objectAt(index);
      const type = api.FPDFPageObj_GetType(object);
      if (type === ObjectType.text) this.#readText(object);
      if (type !== ObjectType.path && type !== ObjectType.image && type !== ObjectType.form) {
        continue;
      }
      api.FPDFPageObj_GetMatrix(object, out);
      const matrix = times([0, 1, 2, 3, 4, 5].map((at) => pdfium.float(at)), outer);
      if (type === ObjectType.path) {
        await charge(meter, STEPS_PER_SEGMENT * this.#readPath(object, matrix));
      } else if (type === ObjectType.image) {
        this.#add(this.found.pictures, boxAround([pointAt(0, 0, matrix), pointAt(1, 1, matrix)]));
      } else {
        const inner = (at: number) => api.FPDFFormObj_GetObject(object, at);
        await this.read(api.FPDFFormObj_CountObjects(object), inner, matrix);
      }
    }
  }

  #readText(object: number): void {
    const { pdfium, pdfium: { api, out } } = this;
    if (this.#isAfterSpace) this.found.spaced.add(object);
    api.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
    this.#isAfterSpace = pdfium.float(2) - pdfium.float(0) < 0.01;
  }

  #add(list: Box[], box: Box): void {
    if (list.length >= MAX_SHAPES) return;
    this.meter.reserve(SHAPE_BYTES);
    list.push(box);
  }

  /** Gives how many segments it read. */
  #readPath(object: number, matrix: Matrix): number {
    const { pdfium, pdfium: { api, out, heap }, found } = this;
    const count = api.FPDFPath_CountSegments(object);
    found.hasCurves ||= count > MAX_SEGMENTS;
    if (count > MAX_SEGMENTS) return 0;
    api.FPDFPath_GetDrawMode(object, out, out + 4);
    const [isFilled, isStroked] = [heap.int(out) !== 0, heap.int(out + 4) !== 0];
    const shapes: Box[][] = [];
    for (let index = 0; index < count; index++) {
      const segment = api.FPDFPath_GetPathSegment(object, index);
      const type = api.FPDFPathSegment_GetType(segment);
      api.FPDFPathSegment_GetPoint(segment, out, out + 4);
      const point = pointAt(pdfium.float(0), pdfium.float(1), matrix);
      if (type === Segment.move || shapes.length === 0) shapes.push([]);
      const before = shapes.at(-1)!.at(-1);
      shapes.at(-1)!.push(point);
      found.hasCurves ||= type === Segment.curve;
      const line = isStroked && type === Segment.line && before && boxAround([before, point]);
      if (line && sidesOf(line)[0] < 1) this.#add(found.rules, line);
    }
    for (const shape of shapes.map(boxAround)) {
      const [short, long] = sidesOf(shape);
      if (shapes.length === 1 && short > 1.5 && long < MAX_DOT && long < 1.2 * short) {
        this.#add(found.dots, shape);
      } else if (isFilled && short < MAX_THICKNESS) this.#add(found.rules, shape);
    }
    return count;
  }
}

/** They take memory from the meter. */
export async function readGraphics(pdfium: Pdfium, page: number, meter: Meter): Promise<Graphics> {
  const { api } = pdfium;
  const reader = new GraphicsReader(pdfium, meter);
  const objectAt = (index: number) => api.FPDFPage_GetObject(page, index);
  await reader.read(api.FPDFPage_CountObjects(page), objectAt, [1, 0, 0, -1, 0, 0]);
  return reader.found;
}
