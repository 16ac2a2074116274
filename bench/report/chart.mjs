// Speed ratios as an SVG: a line for each family, a dot for each ratio on a log scale, and a bar at their geometric mean.
import { ratioText } from '../harness/summary.mjs';
import { geometricMean } from '../harness/timing.mjs';

const [WIDTH, LEFT, TOP, LINE, GAP, MEAN_COLUMN] = [900, 110, 62, 30, 22, 60];
const [INK, MUTED, GRID, FASTER, SLOWER] = ['#1f2328', '#656d76', '#e3e6ea', '#0969da', '#cf4a22'];
/** Ratios closer than this share a larger dot. */
const BIN = 4;

const text = (x, y, content, style = '') => `<text x="${x}" y="${y}" ${style}>${content}</text>`;
const line = (x1, y1, x2, y2, style) => `<path d="M${x1} ${y1}L${x2} ${y2}" ${style}/>`;

function dots(ratios, xOf, y) {
  const bins = new Map();
  for (const ratio of ratios) {
    // Bins start at 1x, so that none holds both wins and losses.
    const x = xOf(1) + BIN * (Math.floor((xOf(ratio) - xOf(1)) / BIN) + 0.5);
    bins.set(x, (bins.get(x) ?? 0) + 1);
  }
  const most = Math.max(4, ...bins.values());
  return [...bins].map(([x, count]) => {
    const radius = (1.2 + 5.8 * Math.sqrt(count / most)).toFixed(1);
    return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${x < xOf(1) ? SLOWER : FASTER}" opacity=".45"/>`;
  });
}

function panel({ title, ratios }, left, width, ticks) {
  const [low, high] = [ticks[0], ticks.at(-1)];
  const share = (ratio) => Math.log(Math.min(Math.max(ratio, low), high) / low) / Math.log(high / low);
  const xOf = (ratio) => Math.round(left + (width - MEAN_COLUMN) * share(ratio));
  const bottom = TOP + LINE * ratios.length;
  const marks = ratios.flatMap((family, i) => {
    if (family.length === 0) return [];
    const [y, mean] = [TOP + LINE * (i + 0.5), geometricMean(family)];
    return [
      ...dots(family, xOf, y),
      line(xOf(mean), y - 10, xOf(mean), y + 10, `stroke="${INK}" stroke-width="2"`),
      text(left + width - 4, y + 4, `${mean.toFixed(1)}x`, 'text-anchor="end" font-weight="600"'),
    ];
  });
  return [
    text(left, TOP - 10, title, 'font-weight="600"'),
    ...ticks.flatMap((tick) => [
      line(xOf(tick), TOP, xOf(tick), bottom, `stroke="${tick === 1 ? MUTED : GRID}"`),
      text(
        xOf(tick),
        bottom + 16,
        ratioText(tick).replace(/\.0+x|(?<=\.\d)0x/, 'x'),
        `text-anchor="middle" fill="${MUTED}" font-size="11"`,
      ),
    ]),
    ...marks,
  ];
}

/** Each panel is `{ title, ratios }`, with a list of ratios for each family. */
export function ratioChart({ title, families, panels, unit, ticks }) {
  const width = Math.floor((WIDTH - LEFT) / panels.length) - GAP;
  const height = TOP + LINE * families.length + 52;
  const legend = `Dots are ${unit} and bars are geometric means. Right of 1x, stridewise is faster. The scale's ends hold anything beyond.`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="system-ui, sans-serif" font-size="13" fill="${INK}">`,
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>`,
    text(16, 26, title, 'font-size="16" font-weight="600"'),
    ...families.map((family, i) => text(16, TOP + LINE * (i + 0.5) + 4, family)),
    ...panels.flatMap((one, i) => panel(one, LEFT + i * (width + GAP), width, ticks)),
    text(16, height - 12, legend, `fill="${MUTED}" font-size="12"`),
    '</svg>\n',
  ].join('\n');
}
