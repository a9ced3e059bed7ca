import { testSandbox } from "../support/sandbox.ts";

export const SALES = `region,day,amount,units,note,Unit.Price
North,2026-01-31,120,3,a,1.5
South,2026-02-01,80,,b,2
North,2026-03-01,40,0,c,2.5
East,2026-03-02,10,1,about 5,1
`;

export const quantity = (field, more = {}) => ({ field, type: "quantitative", ...more });
export const time = (field, more = {}) => ({ field, type: "temporal", ...more });
export const rows = (...pairs) => ({ values: pairs.map(([a, b]) => ({ a, b })) });

/** A bar chart of the sales, with some of its channels and properties replaced. */
export function spec(
  { x = { field: "region" }, y = quantity("amount"), ...channels } = {},
  more = {},
) {
  return { data: { url: "sales.csv" }, mark: "bar", encoding: { x, y, ...channels }, ...more };
}

/** Draws a spec. `svg` is absent if nothing was written, and `labels` has each text that is shown. */
export async function draw(given, { output = "out.svg", flags = "", files = {}, ...options } = {}) {
  const sandbox = testSandbox({
    files: { "sales.csv": SALES, "spec.json": JSON.stringify(given), ...files },
    ...options,
  });
  const result = await sandbox.exec(`chart spec.json -o ${output} ${flags}`);
  const bytes = await sandbox.readBytes(`/workspace/${output}`).catch(() => undefined);
  const svg = bytes && new TextDecoder().decode(bytes);
  const labels = [...svg?.matchAll(/<text(?![^>]*opacity="0")[^>]*>(.*?)<\/text>/g) ?? []]
    .map(([, text]) => text.replaceAll("</tspan><tspan", "\n<").replace(/<.*?>/g, ""));
  return { ...result, bytes, svg, labels };
}
