// What every kind of document is read into.
import type { Meter } from "../io/meter.ts";
import type { Source } from "../io/source.ts";

/** Each is also the usual extension. */
export type DocumentFormat = "docx" | "pptx" | "html" | "pdf";

export interface Style {
  isBold?: boolean;
  isItalic?: boolean;
  isStruck?: boolean;
  isCode?: boolean;
  script?: "sup" | "sub";
  /** A tracked change that is shown as one. */
  change?: "ins" | "del";
  link?: string;
}

export interface Inline {
  /** For a picture, `text` is its description. For a reference, it is the label of a note. */
  type: "text" | "picture" | "reference";
  /** A newline is a line break. */
  text: string;
  style: Style;
  /** Where a picture is. */
  source?: string;
}

/** What blocks can be inside. Those of one list item, quote or note share the object. */
export type Container =
  | { type: "quote" }
  /** `label` is its number as the document shows it, such as `4.` or `(b)`. */
  | { type: "item"; label?: string }
  | { type: "note"; label: string };

export type Block =
  & { within?: readonly Container[] }
  & (
    | { type: "heading"; level: number; content: Inline[] }
    | { type: "paragraph"; content: Inline[] }
    | { type: "code"; text: string; language?: string }
    /** Every row has as many cells as the header, whose own may all be empty. */
    | { type: "table"; header: Inline[][]; rows: Inline[][][] }
    | { type: "rule" }
    /** Our own words, such as the number of a page, or what is missing here. */
    | { type: "remark"; text: string }
  );

/** What a reader has to say beside the text. */
export interface Findings {
  /** What it chose, or left out at no loss of text. */
  notes: string[];
  /** Text that the document shows, and that is missing. */
  gaps: string[];
}

export interface Document extends Findings {
  format: DocumentFormat;
  blocks: Block[];
  /** How many pages a PDF has, or slides a presentation. */
  pageCount?: number;
}

export interface DocumentOptions {
  /** The first and the last page or slide to read, from 1. */
  first?: number;
  last?: number;
  /** What to make of Word's tracked changes. Default: accept. */
  changes?: "accept" | "reject" | "all";
  /** The charset of an HTML page. */
  encoding?: string;
  /** For an encrypted PDF. */
  password?: string;
}

/** Reads a PDF, which takes an engine that only a sandbox has. */
export type PdfReader = (source: Source, meter: Meter) => Promise<Document>;
