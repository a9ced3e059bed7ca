// Finds what has been drawn, by going through Vega's scene graph beside the spec that it came from.
const vega = require("vega");
const { pathOf, unescaped } = require("./tables.js");

/** Every mark of a scene, those inside groups too. */
function* marksOf(mark) {
  yield mark;
  if (mark.marktype !== "group") return;
  for (const group of mark.items) for (const inner of group.items) yield* marksOf(inner);
}

/** The definitions of one kind, such as "axes", in a Vega spec and in all its groups. */
function definitionsOf(group, kind) {
  return [
    ...group[kind] ?? [],
    ...(group.marks ?? []).flatMap((mark) => definitionsOf(mark, kind)),
  ];
}

/** The scale of this name that a mark sees. In a facet, each cell may have its own. */
const scaleOf = (mark, name) => mark.group.context.scales[name]?.value;

const isDiscrete = ({ type }) => type === "band" || type === "point" || type === "ordinal";

/** The marks that show data, each with its definition and the usual rule of each channel. */
function dataMarksOf(scene, spec) {
  const all = definitionsOf(spec, "marks");
  const definitions = new Map(all.map((one) => [one.name, one]));
  // A stack with round corners is a group, which takes over the position of its bars.
  const stacks = all.filter(({ from }) => /^stack_group/.test(from?.facet?.name));
  return [...marksOf(scene)].flatMap((mark) => {
    const definition = mark.role === "mark" && definitions.get(mark.name);
    if (/brush|voronoi/.test(mark.name) || !definition?.from) return [];
    const stack = stacks.find(({ from }) => from.facet.name === definition.from.data);
    const rules = Object.entries({ ...stack?.encode.update, ...definition.encode.update })
      .map(([channel, given]) => [channel, [given].flat().at(-1)]);
    return [{ mark, definition, rules }];
  });
}

/** A place inside a bin or a period is worked out from its two ends. It stands for the first. */
function withField(rule) {
  const [, scale, name] =
    /^scale\("(\w+)", [\d.]+ \* datum\[("(?:\\.|[^"])*")\]/.exec(rule.signal) ?? [];
  return scale
    ? { scale, field: pathOf(JSON.parse(name).replace(/_offsetted_rect_start$/, "")) }
    : rule;
}

/** Each field that a mark puts through a scale, with the rows that it draws. */
function* usesOf({ mark, rules }) {
  const rows = mark.items.map((item) => item.datum);
  for (const [channel, rule] of rules) {
    for (const { scale: name, field: path } of [withField(rule), rule.offset ?? {}]) {
      if (typeof name !== "string" || typeof path !== "string") continue;
      const [scale, field] = [scaleOf(mark, name), unescaped(path)];
      yield { mark, channel, name, scale, path, field, rows, read: vega.field(path) };
    }
  }
}

module.exports = { dataMarksOf, definitionsOf, isDiscrete, marksOf, scaleOf, usesOf };
