// Rewriting the generated parts of docs/performance.md, and the pages of bench/results.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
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

/** Writes a chart, and gives the Markdown that shows it on a page in the same folder. */
export function figureOf(path, description, svg) {
  writeFileSync(join(root, path), svg);
  return `![${description}](${basename(path)})`;
}

async function writeMarkdown(filepath, text) {
  mkdirSync(dirname(filepath), { recursive: true });
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
  say(`rewrote ${filepath}`);
}

/** Puts each section between `<!-- NAME -->` and `<!-- /NAME -->`. */
export function writeSections(sections) {
  let page = readFileSync(PAGE, 'utf8');
  for (const [name, blocks] of Object.entries(sections)) {
    const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    if (!page.includes(open)) throw new Error(`${PAGE} has no section ${name}`);
    page = page.replace(new RegExp(`${open}.*?${close}`, 's'), () => [open, ...blocks, close].join('\n\n'));
  }
  return writeMarkdown(PAGE, page);
}

export const writeResults = (name, title, blocks) =>
  writeMarkdown(join(root, 'bench', 'results', `${name}.md`), [`# ${title}`, ...blocks].join('\n\n'));
