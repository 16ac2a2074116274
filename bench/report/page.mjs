// Rewriting the generated parts of docs/performance.md.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { root, say } from '../../scripts/shell.mjs';

const PAGE = join(root, 'docs', 'performance.md');

/** Columns are left-aligned up to `textColumns`, and hold figures from there on. */
export function table(headings, rows, textColumns = 1) {
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [headings, headings.map((_, i) => (i < textColumns ? '---' : '--:')), ...rows].map(line).join('\n');
}

export const conditionsOf = ({ machine, threads }) =>
  `Measured on ${machine}, with ${threads === 1 ? 'one thread' : `${threads} threads`}.`;

/** Writes a chart beside the page, and gives the Markdown that shows it. */
export function figureOf(name, description, svg) {
  writeFileSync(join(root, 'docs', name), svg);
  return `![${description}](${name})`;
}

/** Puts each section between `<!-- NAME -->` and `<!-- /NAME -->`. Markers that the page lacks are added at its end. */
export async function writeSections(sections) {
  let page = existsSync(PAGE) ? readFileSync(PAGE, 'utf8') : '# Performance\n';
  for (const [name, blocks] of Object.entries(sections)) {
    const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    if (!page.includes(open)) page += `\n${open}\n${close}\n`;
    page = page.replace(new RegExp(`${open}.*?${close}`, 's'), () => [open, ...blocks, close].join('\n\n'));
  }
  writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
  say(`rewrote ${Object.keys(sections).join(', ')} in ${PAGE}`);
}
