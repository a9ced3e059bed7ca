// One line for each object, under its jq path:
//   .: {total: int, cows: object[1204]}
//   .cows[]: {id: int, name: string|null, tags?: string[0..3]}
//   (.note|fromjson): {by: string}
import { counted, quoted } from "../../formats/table/wording.ts";
import { BIGINT_NOTE, type Description, fitLines, fitList } from "./fit.ts";
import { type JsonScan, Slot } from "./json_scan.ts";

const MIN_MAP_KEYS = 12;
const MAX_LISTED_DEPTH = 8;
const MAX_LINES = 50;
const MIN_LINE_LENGTH = 250;

function mergeInto(target: Slot, source: Slot): Slot {
  target.count += source.count;
  target.objects += source.objects;
  target.widest = Math.max(target.widest, source.widest);
  target.shortest = Math.min(target.shortest, source.shortest);
  target.longest = Math.max(target.longest, source.longest);
  for (const kind of source.kinds) target.kinds.add(kind);
  for (const [key, field] of source.fields) {
    target.fields.set(key, mergeInto(target.fields.get(key) ?? new Slot(), field));
  }
  if (source.items) mergeInto(target.items ??= new Slot(), source.items);
  if (source.inner) mergeInto(target.inner ??= new Slot(), source.inner);
  if (source.overflow) mergeInto(target.overflow ??= new Slot(), source.overflow);
  return target;
}

/** The common form of an object's values, when its keys are data (ids, dates) and not a schema. */
function mapValues(slot: Slot): Slot | undefined {
  if (slot.fields.size < MIN_MAP_KEYS) return undefined;
  const values = [...slot.fields.values(), ...slot.overflow ? [slot.overflow] : []];
  const merged = values.reduce(mergeInto, new Slot());
  // Groups, as in `{ "2026-01": [{ … }] }`, are judged by their records.
  const record = merged.kinds.size === 1 && merged.items ? merged.items : merged;
  if (!record.kinds.has("object")) {
    const isUniform = new Set(values.map(({ kinds }) => [...kinds].sort().join())).size <= 2;
    return slot.overflow && isUniform ? merged : undefined;
  }
  const areRecords = [...record.kinds].every((kind) => kind === "object" || kind === "null");
  return areRecords && (slot.overflow || record.fields.size <= 2 * record.widest)
    ? merged
    : undefined;
}

function typeOf(slot: Slot, depth = 0): string {
  const kinds = new Set(slot.kinds);
  if (kinds.has("number") || kinds.has("bigint")) kinds.delete("int");
  const strings = [...kinds].filter((kind) => /^(?:numeric |date )?string$/.test(kind));
  if (strings.length > 1) {
    kinds.add("string");
    for (const kind of strings) if (kind !== "string") kinds.delete(kind);
  }
  if (kinds.delete("null")) kinds.add("null");
  return [...kinds].map((kind) => kind === "array" ? arrayType(slot, depth) : kind).join("|");
}

function arrayType({ items, shortest, longest }: Slot, depth: number): string {
  const length = shortest === longest ? `${longest}` : `${shortest}..${longest}`;
  if (!items || depth >= MAX_LISTED_DEPTH) return `array[${length}]`;
  const type = typeOf(items, depth + 1);
  const isSimple = !type.includes("|") && !type.includes("[");
  return isSimple ? `${type}[${length}]` : `(${type})[${length}]`;
}

function keyName(key: string): string {
  return /^[A-Za-z_]\w{0,59}$/.test(key) ? key : quoted(key);
}

/** Breadth first, so that a cut drops the deepest paths. */
function objectLines(root: Slot): Description[] {
  const lines: Description[] = [];
  const queue = [{ path: "", slot: root }];
  for (const { path, slot } of queue) {
    const each = `${path || "."}[]`;
    if (slot.items) queue.push({ path: each, slot: slot.items });
    if (slot.inner && slot.kinds.has("JSON string")) {
      const [inner, parsed] = [slot.inner, `(${path || "."}|fromjson)`];
      if (inner.kinds.has("array")) lines.push(() => `${parsed}: ${typeOf(inner)}`);
      queue.push({ path: parsed, slot: inner });
    }
    if (slot.fields.size === 0) continue;
    const label = `${path || "."}: `;
    const values = mapValues(slot);
    if (values) {
      const size = `${slot.objects > 1 ? "up to " : ""}${counted(slot.widest, "key")}`;
      const samples = [...slot.fields.keys()].slice(0, 3).map(quoted).join(", ");
      lines.push(() => `${label}map of ${size} (${samples}, …) to ${typeOf(values)}`);
      queue.push({ path: each, slot: values });
      continue;
    }
    const fields = [...slot.fields].map(([key, field]) => {
      queue.push({ path: `${path}.${keyName(key)}`, slot: field });
      return `${keyName(key)}${field.count < slot.objects ? "?" : ""}: ${typeOf(field)}`;
    });
    const total = Math.max(slot.widest, fields.length + (slot.overflow ? 1 : 0));
    lines.push((length) => `${label}{${fitList(fields, length - label.length - 2, { total })}}`);
  }
  return lines;
}

/** A slot and all below it. */
export function slotsOf(root: Slot): Slot[] {
  const slots = [root];
  for (const { items, overflow, inner, fields } of slots) {
    slots.push(...[items, overflow, inner].filter((one) => one !== undefined), ...fields.values());
  }
  return slots;
}

export function describeScan(
  { root, isMultiline, fault }: Pick<JsonScan, "root" | "isMultiline" | "fault">,
): Description {
  if (root.inner && root.count === 1 && root.kinds.has("JSON string")) {
    const inner = describeScan({ root: root.inner, isMultiline: false });
    return fitLines(["JSON string, for fromjson. It holds:", inner]);
  }
  const type = typeOf(root);
  const heading = [
    root.count <= 1
      ? `JSON ${type}`
      : isMultiline
      ? `JSON, ${root.count} documents in a row (jq -s joins them), each ${type}`
      : `JSONL, ${counted(root.count, "record")}, each ${type}`,
  ];
  if (fault) {
    const where = `Not valid JSON: ${fault.reason} at line ${fault.line} (byte ${
      fault.offset + 1
    })`;
    if (root.count === 0) return () => where;
    heading.unshift(`${where}. Before that:`);
  }
  const lines = objectLines(root);
  const notes = slotsOf(root).some(({ kinds }) => kinds.has("bigint")) ? [BIGINT_NOTE] : [];

  return (length) => {
    const room = length - [...heading, ...notes].join("\n").length - 2;
    // The widest objects are shortened first, so that one of them cannot crowd out the rest.
    const write = (width: number) => lines.slice(0, MAX_LINES).map((line) => line(width));
    let width = room;
    while (width > MIN_LINE_LENGTH && write(width).join("\n").length > room - 20) width *= 0.9;
    const shown = write(width);
    const body = fitList(shown, room, { separator: "\n", total: lines.length });
    return [...heading, body, ...notes].filter(Boolean).join("\n");
  };
}
