import { command, type Context, type OptionTable, type Program } from "../../command/mod.ts";
import { secondsOf, strftime } from "../../lib/time/strftime.ts";
import { loadZone, type Zone } from "../../lib/time/zones.ts";
import { FormType, type PdfFile } from "./file.ts";
import { boxOfPage } from "./pages.ts";
import { COMMON_OPTIONS, POPPLER_SYNTAX, report, withPdfOperand } from "./poppler.ts";

const OPTIONS = {
  ...COMMON_OPTIONS,
  isoDates: { short: "isodates", help: "print dates in ISO 8601" },
  rawDates: { short: "rawdates", help: "print dates as the file has them" },
  encoding: { short: "enc", value: "NAME", choices: ["UTF-8"], help: "for others, pipe to iconv" },
} as const satisfies OptionTable;

const TEXTS = ["Title", "Subject", "Keywords", "Author", "Creator", "Producer"];
const PERMISSIONS = { print: 1 << 2, copy: 1 << 4, change: 1 << 3, addNotes: 1 << 5 };
const DATE = /^(?:D:)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:([+-])(\d\d)'?(\d\d)?)?/;
const LABEL_WIDTH = 17;

const yesNo = (value: unknown) => value ? "yes" : "no";

function dateOf(raw: string, { options }: Context<typeof OPTIONS>, zone: Zone): string {
  const found = DATE.exec(raw);
  if (!found || options.has("rawDates")) return raw;
  const [, year, month = "01", day = "01", hour = "00", minute = "00", second = "00"] = found;
  const [sign, hours = "00", minutes = "00"] = found.slice(7);
  const offset = (sign === "-" ? -60 : 60) * (60 * +hours + +minutes);
  if (options.has("isoDates")) {
    const suffix = offset === 0 ? "Z" : `${sign}${hours}${+minutes ? `:${minutes}` : ""}`;
    return `${year}-${month}-${day}T${hour}:${minute}:${second}${suffix}`;
  }
  const seconds = secondsOf(+year, +month, +day, 3600 * +hour + 60 * +minute + +second) - offset;
  return strftime("%a %b %e %H:%M:%S %Y %Z", { seconds, ...zone.at(seconds) });
}

function paperOf(width: number, height: number): string {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  if (Math.abs(short - 612) < 1 && Math.abs(long - 792) < 1) return " (letter)";
  // A0 has one square metre, and each size after it half as much.
  const isA = (size: number) => {
    const side = 2 ** (0.25 - size / 2) * 7200 / 2.54;
    return Math.abs(long - side) < 0.003 * side &&
      Math.abs(short - side / Math.SQRT2) < 0.003 * side;
  };
  const size = [0, 1, 2, 3, 4, 5, 6].find(isA);
  return size === undefined ? "" : ` (A${size})`;
}

function encryptionOf({ pdfium: { api }, handle }: PdfFile): string {
  if (api.FPDF_GetSecurityHandlerRevision(handle) < 0) return "no";
  const bits = api.FPDF_GetDocUserPermissions(handle);
  return `yes (${
    Object.entries(PERMISSIONS).map(([name, bit]) => `${name}:${yesNo(bits & bit)}`).join(" ")
  })`;
}

export const pdfinfo: Program = command({
  summary: "Print a PDF's title, dates, number of pages and page size.",
  usage: "[OPTION]... PDF-FILE",
  notes: "With -l, it gives the size of each page up to that one.",
  options: OPTIONS,
  ...POPPLER_SYNTAX,
}, async (ctx) => {
  const [[name], zone] = [ctx.required(1, 1), await loadZone(ctx.process.env.TZ)];
  // A line break in a title must not pass for another field.
  const print = (label: string, value: string | number) =>
    value !== "" &&
    ctx.printLine(`${label}:`.padEnd(LABEL_WIDTH) + `${value}`.replace(/\p{Cc}/gu, " "));
  await withPdfOperand(ctx, name, async (file, numbers, size) => {
    const { pdfium, pdfium: { api, heap, out }, handle } = file;
    const field = (key: string) =>
      pdfium.withText(
        key,
        (tag) => pdfium.string((...to) => api.FPDF_GetMetaText(handle, tag, ...to)),
      );
    for (const key of TEXTS) print(key, field(key));
    for (const key of ["CreationDate", "ModDate"]) print(key, dateOf(field(key), ctx, zone));
    const form = api.FPDF_GetFormType(handle);
    print("Tagged", yesNo(api.FPDFCatalog_IsTagged(handle)));
    print(
      "Form",
      form === FormType.none ? "none" : form === FormType.acroForm ? "AcroForm" : "XFA",
    );
    print("JavaScript", yesNo(api.FPDFDoc_GetJavaScriptActionCount(handle) > 0));
    print("Pages", file.pageCount);
    print("Encrypted", encryptionOf(file));
    const isEach = Boolean(ctx.options.get("last"));
    for (const number of isEach ? numbers : numbers.slice(0, 1)) {
      await file.withPage(number, true, (page) => {
        const { left, right, top, bottom } = boxOfPage(file, page);
        const [width, height] = [right - left, bottom - top].map((side) => +side.toPrecision(6));
        const label = isEach ? `Page ${`${number}`.padStart(4)}` : "Page";
        print(`${label} size`, `${width} x ${height} pts${paperOf(width, height)}`);
        print(`${label} rot`, 90 * api.FPDFPage_GetRotation(page));
      });
    }
    print("File size", `${size} bytes`);
    print("Optimized", yesNo(new RegExp(`/Linearized[^>]*/L ${size}\\b`).test(file.header)));
    if (api.FPDF_GetFileVersion(handle, out)) print("PDF version", (heap.int(out) / 10).toFixed(1));
    report(ctx, name, { ...file.findings, notes: [] });
  });
});
