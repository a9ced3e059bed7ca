// What the pages of a PDF show, and their text cannot.
import type { Findings } from "../document/types.ts";
import { counted, listed } from "../table/wording.ts";
import { type Box, type PdfPage, runsOf, widthOf } from "./page.ts";

/** A picture that covers so much of a page, with no more glyphs on it than a stamp has, is a scan. */
const SCAN_SHARE = 0.5;
const STAMP_GLYPHS = 120;
const MARGIN = 0.12;
/** A smaller picture is an icon or a line. */
const MIN_PICTURE_SIDE = 24;

const heightOf = ({ top, bottom }: Box) => bottom - top;
const areaOf = (box: Box) => widthOf(box) * heightOf(box);

/** As in "pages 2-4, 9". */
function pagesNamed(numbers: readonly number[]): string {
  const ranges = runsOf(numbers, (a, b) => b > a + 1)
    .map((run) => run.length > 1 ? `${run[0]}-${run.at(-1)}` : `${run[0]}`);
  return `page${numbers.length > 1 ? "s" : ""} ${listed(ranges, 12)}`;
}

function isScan({ box, glyphs, pictures, hasCurves }: PdfPage): boolean {
  if (glyphs.length === 0) return pictures.length > 0 || hasCurves;
  const isInMargin = (y: number) => Math.abs((y - box.top) / heightOf(box) - 0.5) > 0.5 - MARGIN;
  return glyphs.length <= STAMP_GLYPHS &&
    pictures.reduce((sum, one) => sum + areaOf(one), 0) > SCAN_SHARE * areaOf(box) &&
    glyphs.every(({ baseline, pen }) => pen.angle !== 0 || isInMargin(baseline));
}

export class Losses {
  readonly #scans: number[] = [];
  readonly #unknown: number[] = [];
  readonly #outside: number[] = [];
  readonly #blank: number[] = [];
  readonly #pictured: number[] = [];
  #pageCount = 0;

  /** Takes note of a page, and says in a few words what it lacks. */
  add(page: PdfPage): string[] {
    const { number, glyphs, unknownCount, outsideCount } = page;
    const pictures = page.pictures
      .filter((one) => Math.min(widthOf(one), heightOf(one)) >= MIN_PICTURE_SIDE).length;
    this.#pageCount++;
    const remarks: string[] = [];
    const note = (pages: number[], remark: string) => {
      pages.push(number);
      remarks.push(remark);
    };
    if (isScan(page)) note(this.#scans, "a scan or a picture, with no text");
    else if (glyphs.length === 0) note(this.#blank, "no text");
    else if (pictures > 0) note(this.#pictured, counted(pictures, "picture"));
    if (unknownCount > 0) note(this.#unknown, `${counted(unknownCount, "character")} not known`);
    if (outsideCount > 0) note(this.#outside, "text outside the page left out");
    return remarks;
  }

  get findings(): Findings {
    const say = (pages: number[], sentence: (where: string) => string) =>
      pages.length > 0 ? [sentence(pagesNamed(pages))] : [];
    const look = (pages: number[]) =>
      `pdftoppm -png -r 100 -f ${pages[0]} -l ${pages[0]} FILE page`;
    // A blank page among others is common. Nothing but blank pages is seldom what was meant.
    const blank = say(this.#blank, (where) => `no text on ${where}`);
    const isEmpty = this.#blank.length === this.#pageCount;
    return {
      notes: [
        ...isEmpty ? [] : blank,
        ...say(this.#pictured, (where) => `left out the pictures on ${where}`),
        ...say(this.#outside, (where) => `left out text beyond the edge of ${where}`),
      ],
      gaps: [
        ...isEmpty ? blank : [],
        ...say(
          this.#scans,
          (where) =>
            `no text on ${where}: it is scanned or a picture, and there is no OCR here. ` +
            `To see it, read the image from: ${look(this.#scans)}`,
        ),
        ...say(
          this.#unknown,
          (where) =>
            `a font on ${where} does not say which characters its glyphs are, so some text is ` +
            `missing or wrong. To see it, read the image from: ${look(this.#unknown)}`,
        ),
      ],
    };
  }
}
