// A column of a row group, a page at a time, so that neither has to fit in memory.
import { crc32 } from "node:zlib";
import type { ColumnMetaData, DecodedArray, PageHeader, SchemaTree } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from "hyparquet/src/schema.js";
import { damaged, parsing } from "../io/errors.ts";
import { charge, type Meter, Reservation } from "../io/meter.ts";
import type { Range, Source } from "../io/source.ts";
import { CELL_BYTES, Vector } from "../table/vector.ts";
import { CODECS } from "./codecs.ts";
import { readerOf, readRuns, readValues } from "./encodings.ts";
import { type Decoder, decoderOf } from "./values.ts";

/** How many values are converted between two chances to pause. */
export const BATCH_ROWS = 8192;
const HEADER_GUESS = 1024;
/** What hyparquet's view of a string takes. */
const VIEW_BYTES = 100;
const STEPS_PER_VALUE = 4;

export interface Page {
  /** How many cells it has, with NULLs. The levels are empty where they can only be 0. */
  length: number;
  definitions: Uint8Array;
  repetitions: Uint8Array;
  /** The cells that are not NULL: their values, or else their places in the dictionary. */
  values: DecodedArray;
  dictionary?: Vector;
}

/** A column that holds values, with the groups above it. */
export class Leaf {
  readonly element: SchemaTree["element"];
  readonly decoder: Decoder;
  readonly maxDefinition: number;
  readonly maxRepetition: number;

  constructor(readonly path: SchemaTree[]) {
    this.element = path.at(-1)!.element;
    this.decoder = decoderOf(this.element);
    this.maxDefinition = getMaxDefinitionLevel(path);
    this.maxRepetition = getMaxRepetitionLevel(path);
  }
}

export function rangeOf(chunk: ColumnMetaData): Range {
  const { dictionary_page_offset: dictionary, data_page_offset: data } = chunk;
  const start = Number(dictionary && (dictionary < data || !data) ? dictionary : data);
  return { start, end: start + Number(chunk.total_compressed_size) };
}

export class PageReader {
  #at: number;
  readonly #end: number;
  #left: number;
  #dictionary?: Vector;
  #entries = 0;
  /** The bytes of the longest text in the dictionary. */
  longest = 0;
  readonly #pageMemory: Reservation;

  constructor(
    readonly leaf: Leaf,
    readonly chunk: ColumnMetaData,
    private readonly source: Source,
    private readonly meter: Meter,
  ) {
    ({ start: this.#at, end: this.#end } = rangeOf(chunk));
    this.#left = Number(chunk.num_values);
    this.#pageMemory = new Reservation(meter);
  }

  /** Undefined after the last. */
  async next(): Promise<Page | undefined> {
    while (this.#left > 0) {
      const header = await this.#header();
      const { compressed_page_size: packed, uncompressed_page_size: size, crc } = header;
      const { num_values: count = 0 } = header.data_page_header ?? header.data_page_header_v2 ??
        header.dictionary_page_header ?? {};
      const isDictionary = header.type === "DICTIONARY_PAGE";
      const isSane = size >= 0 && size <= this.chunk.total_uncompressed_size + BigInt(packed) &&
        count >= 0 && count <= (isDictionary ? 8 * size : this.#left);
      if (!isSane) throw damaged("a page is larger than its column");
      const bytes = await this.source.read(this.#at, packed);
      this.#at += packed;
      if (crc !== undefined && crc32(bytes) >>> 0 !== crc >>> 0) {
        throw damaged("a page fails its checksum");
      }
      const hasViews = /BYTE_ARRAY|INT96/.test(this.leaf.element.type!) &&
        !(header.data_page_header ?? header.data_page_header_v2)?.encoding?.endsWith("_DICTIONARY");
      this.#pageMemory.resize(size + count * (hasViews ? VIEW_BYTES : 10));
      await charge(this.meter, size + STEPS_PER_VALUE * count + 1000);
      if (isDictionary) await this.#readDictionary(bytes, size, count);
      else if (count > 0) {
        this.#left -= count;
        return parsing(() => this.#dataPage(bytes, header, count));
      }
    }
    return undefined;
  }

  /** Nothing tells how long a header is, and statistics can make it long. */
  async #header(): Promise<PageHeader> {
    const room = this.#end - this.#at;
    for (let length = HEADER_GUESS;; length *= 16) {
      const reader = readerOf(await this.source.read(this.#at, Math.min(length, room)));
      try {
        const header = parquetHeader(reader);
        const isWhole = length >= room || reader.offset < reader.view.byteLength;
        if (isWhole && Number.isInteger(header.compressed_page_size)) {
          this.#at += reader.offset;
          return header;
        }
      } catch {
        // It may only be longer than what has been read.
      }
      if (length >= Math.min(room, 1 << 22)) throw damaged("a page has no header");
    }
  }

  #unpack(bytes: Uint8Array, size: number): Uint8Array {
    return size === 0 ? new Uint8Array() : decompressPage(bytes, size, this.chunk.codec, CODECS);
  }

  async #readDictionary(bytes: Uint8Array, size: number, count: number): Promise<void> {
    const { element, decoder } = this.leaf;
    this.meter.reserve(2 * size + count * (2 * CELL_BYTES + decoder.textBytes));
    const values = parsing(() =>
      readValues(this.#unpack(bytes, size), element, { encoding: "PLAIN", count })
    );
    const dictionary = this.#dictionary = new Vector().reset(count);
    this.#entries = count;
    for (let index = 0; index < count; index++) {
      decoder.put(dictionary, index, values, index);
      this.longest = Math.max(this.longest, dictionary.ends[index] - dictionary.starts[index]);
      if (this.meter.spend(decoder.steps)) await this.meter.pause();
    }
  }

  #dataPage(packed: Uint8Array, header: PageHeader, length: number): Page {
    const { maxDefinition, maxRepetition, element } = this.leaf;
    const { data_page_header_v2: v2, uncompressed_page_size: size } = header;
    // In version 1 all is compressed, and each run of levels starts with its length.
    let bytes = v2 ? packed : this.#unpack(packed, size);
    const levels = (most: number, byteLength?: number): Uint8Array => {
      const start = byteLength === undefined && most > 0 ? 4 : 0;
      const end = start + (byteLength ?? (most > 0 ? readerOf(bytes).view.getUint32(0, true) : 0));
      const runs = bytes.subarray(start, end);
      bytes = bytes.subarray(end);
      return readRuns(runs, 32 - Math.clz32(most), new Uint8Array(most > 0 ? length : 0));
    };
    const repetitions = levels(maxRepetition, v2?.repetition_levels_byte_length);
    const definitions = levels(maxDefinition, v2?.definition_levels_byte_length);
    if (v2?.is_compressed) bytes = this.#unpack(bytes, size - (packed.length - bytes.length));
    let count = length;
    for (let at = 0; at < definitions.length; at++) if (definitions[at] !== maxDefinition) count--;

    const { encoding } = v2 ?? header.data_page_header!;
    const page = { length, definitions, repetitions };
    if (!encoding.endsWith("_DICTIONARY") || count === 0) {
      return { ...page, values: readValues(bytes, element, { encoding, count }) };
    }
    const values = readRuns(bytes.subarray(1), bytes[0], new Int32Array(count));
    for (let at = 0; at < count; at++) {
      if (values[at] >>> 0 >= this.#entries) throw damaged("a value is not in its dictionary");
    }
    return { ...page, values, dictionary: this.#dictionary };
  }
}
