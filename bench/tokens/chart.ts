// The bar chart that the README shows.

export interface Bar {
  label: string;
  tokens: number;
  isOurs: boolean;
}

const [WIDTH, LABEL_WIDTH, LONGEST_BAR, ROW_HEIGHT, TOP] = [640, 130, 430, 30, 58];

const escape = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Draws on white, so that it reads the same on a light and a dark page. */
export function drawChart(title: string, subtitle: string, bars: readonly Bar[]): string {
  const most = Math.max(...bars.map(({ tokens }) => tokens));
  const height = TOP + bars.length * ROW_HEIGHT + 8;
  const rows = bars.flatMap(({ label, tokens, isOurs }, i) => {
    const y = TOP + i * ROW_HEIGHT;
    const length = Math.max(2, Math.round(LONGEST_BAR * tokens / most));
    const fill = isOurs ? "#0969da" : "#8c959f";
    return [
      `<text x="${LABEL_WIDTH - 10}" y="${y + 15}" text-anchor="end">${escape(label)}</text>`,
      `<rect x="${LABEL_WIDTH}" y="${y}" width="${length}" height="20" rx="2" fill="${fill}" />`,
      `<text x="${LABEL_WIDTH + length + 8}" y="${y + 15}">${tokens.toLocaleString("en")}</text>`,
    ];
  });
  const content = [
    `<title>${escape(title)}</title>`,
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff" />`,
    `<text x="16" y="24" font-size="15" font-weight="bold">${escape(title)}</text>`,
    `<text x="16" y="43" font-size="12" fill="#59636e">${escape(subtitle)}</text>`,
    ...rows,
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" role="img" ` +
    `font-family="sans-serif" font-size="13" fill="#1f2328">\n  ${content.join("\n  ")}\n</svg>\n`;
}
