// Writes docs/ops.md and docs/ops/ from the TypeScript declarations. With --check, it fails instead if they are out of date.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';
import { readFamilies, selfOf, withAliases } from './declarations.mjs';
import { ENTRIES } from './families.mjs';
import { root, writeIfChanged } from './shell.mjs';

const INTRODUCTION = `# Reference

Everything that \`stridewise\` exports, with \`sw\` for the module, \`cv\` for \`stridewise/cv\` and so on, and \`x\` for a tensor. \`node scripts/reference.mjs\` makes
these pages from the TypeScript declarations.

- Arguments are positional in PyTorch's order, and a last plain object carries keywords. A positional argument may be given
  by its name too: \`x.sum(1, true)\` is \`x.sum({ dim: 1, keepdim: true })\`.
- \`axis\` and \`keepdims\` are other names for \`dim\` and \`keepdim\`. A tensor with one element may stand for a number.
- Each dtype is also a constant, such as \`sw.int64\`, as are \`short\`, \`int\`, \`long\`, \`half\`, \`float\` and \`double\`. So are \`sw.inf\`,
  \`sw.nan\`, \`sw.pi\` and \`sw.e\`.
- A name that ends in \`_\` changes \`x\` in place and returns it.
- \`out\` is a tensor to write the result into, or an array of them for several results.
- A parameter marked \`...\` takes an array or separate arguments: \`x.permute([2, 0, 1])\` or \`x.permute(2, 0, 1)\`.`;

const oneLine = (text) => text.replace(/\s+/g, ' ').trim();
const spell = ({ name, type, optional }) => `${name}${optional ? '?' : ''}: ${oneLine(type)}`;

/** How each form of one overload is called. */
function spellings(overload) {
  const { name, namespace, forms, positional, keywords, spreads, returns } = overload;
  const parameters = (self, takesOut) => {
    const list = positional.map(
      (parameter, i) => (spreads && i === positional.length - 1 ? '...' : '') + spell(parameter),
    );
    const names = [...keywords.map(spell), ...(takesOut && forms.has('out') ? ['out?'] : [])];
    return [
      ...list.filter((_, i) => positional[i] !== self),
      ...(names.length ? [`{ ${names.join(', ')} }`] : []),
    ].join(', ');
  };
  const self = selfOf(overload);
  const owner = ENTRIES.includes(namespace?.split('.')[0]) ? namespace : ['sw', namespace ?? []].flat().join('.');
  return [
    forms.has('function') && `${owner}.${name}(${parameters(null, true)}): ${returns}`,
    forms.has('method') && `x.${name}(${parameters(self, true)}): ${returns}`,
    forms.has('property') && `x.${name}: ${returns}`,
    (forms.has('inplace') || forms.has('inplace-view')) && `x.${name}_(${parameters(self, false)}): this`,
  ].filter(Boolean);
}

function familyPages() {
  return readFamilies().map(({ family, title, ops }) => {
    const overloads = ops
      .filter(({ forms }) => !forms.has('internal'))
      .flatMap(withAliases)
      .flatMap((op) => op.overloads.map((overload) => [op.path, overload]));
    const entries = [...new Set(overloads.map(([path]) => path))].map((name) => ({
      name,
      parts: overloads
        .filter(([path]) => path === name)
        .map(([, overload]) => ({ doc: overload.doc, lines: spellings(overload) })),
    }));
    return { file: family, title, entries };
  });
}

/** What is written by hand, as the compiler sees it. */
function writtenPages() {
  const [main, io] = ['index.ts', 'io/index.ts'].map((file) => join(root, 'js', file));
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const program = ts.createProgram([main, io], ts.parseJsonConfigFileContent(config, ts.sys, root).options);
  const checker = program.getTypeChecker();
  const docOf = (item) => ts.displayPartsToString(item.getDocumentationComment(checker));
  const exportsOf = (file) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
      .filter(isPublic);

  function valueEntry(owner, symbol) {
    const name = symbol.name.replace(/^__@(\w+)@.*/, '[Symbol.$1]');
    const label = owner && !name.startsWith('[') ? `${owner}.${name}` : owner + name;
    const type = checker.getTypeOfSymbol(symbol);
    const whole = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
    const parts = type.getCallSignatures().map((signature) => ({
      doc: docOf(signature) || docOf(symbol),
      lines: [label + checker.signatureToString(signature, undefined, whole).replaceAll(' | undefined', '')],
    }));
    const property = { doc: docOf(symbol), lines: [`${label}: ${checker.typeToString(type, undefined, whole)}`] };
    return { name, parts: parts.length ? parts : [property] };
  }
  const typeEntry = (symbol) => ({
    name: symbol.name,
    parts: [{ doc: docOf(symbol), lines: [symbol.declarations[0].getText().replace(/^export /, '')] }],
  });
  const functions = (file, owner) =>
    exportsOf(file)
      .filter((symbol) => checker.getTypeOfSymbol(symbol).getCallSignatures().length > 0)
      .map((symbol) => valueEntry(owner, symbol));
  const members = (className, owner) =>
    checker
      .getDeclaredTypeOfSymbol(exportsOf(main).find(({ name }) => name === className))
      .getProperties()
      .filter(isPublic)
      .map((symbol) => valueEntry(owner, symbol));
  const types = [main, io].flatMap(exportsOf).filter(({ flags }) => !(flags & ts.SymbolFlags.Value));
  return {
    before: [
      { file: 'data', title: 'Data, lifetime and threads', entries: functions(main, 'sw') },
      { file: 'tensor', title: 'Tensor properties and access', entries: members('Tensor', 'x') },
    ],
    after: [
      { file: 'io', title: 'Files: `stridewise/io`', entries: functions(io, '') },
      { file: 'testing', title: 'Testing', entries: functions(join(root, 'js/tensor/testing.ts'), 'sw.testing') },
      { file: 'generator', title: 'Generators: `sw.Generator`', entries: members('Generator', 'generator') },
      { file: 'errors', title: 'Errors: `sw.TensorError`', entries: members('TensorError', 'error') },
      { file: 'types', title: 'Types', entries: types.map(typeEntry) },
    ],
  };
}

/** Whether a symbol is written in js/, and meant for users. */
function isPublic({ declarations = [] }) {
  return declarations.some(
    (node) =>
      !/\/(generated|node_modules)\//.test(node.getSourceFile().fileName.slice(root.length - 1)) &&
      !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) &&
      !ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'internal'),
  );
}

/** GitHub's anchors: a heading that repeats gets a number. */
function anchors() {
  const seen = new Map();
  return (heading) => {
    const slug = heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
    const earlier = seen.get(slug) ?? 0;
    seen.set(slug, earlier + 1);
    return earlier ? `#${slug}-${earlier}` : `#${slug}`;
  };
}

function renderPage({ title, entries }) {
  const renderPart = ({ doc, lines }) => ['```ts', ...lines, '```', '', oneLine(doc)].join('\n');
  const body = entries.flatMap(({ name, parts }) => [`## \`${name}\``, ...parts.map(renderPart)]);
  return [`# ${title}`, 'Part of [the reference](../ops.md).', ...body].join('\n\n');
}

function renderContents(pages) {
  const items = pages.map(({ file, title, entries }) => {
    const anchorOf = anchors();
    anchorOf(title);
    const links = entries.map(({ name }) => `[\`${name}\`](ops/${file}.md${anchorOf(name)})`);
    return `- **[${title}](ops/${file}.md):** ${links.join(' ')}`;
  });
  return [INTRODUCTION, '## Contents', items.join('\n')].join('\n\n');
}

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const { before, after } = writtenPages();
const pages = [...before, ...familyPages(), ...after];
mkdirSync(join(root, 'docs', 'ops'), { recursive: true });
for (const [name, markdown] of [
  ['ops', renderContents(pages)],
  ...pages.map((page) => [`ops/${page.file}`, renderPage(page)]),
]) {
  const filepath = join(root, 'docs', `${name}.md`);
  const text = await format(markdown, { ...(await resolveConfig(filepath)), filepath });
  if (!check) writeIfChanged(filepath, text);
  else if (!existsSync(filepath) || readFileSync(filepath, 'utf8') !== text) {
    console.error(`docs/${name}.md is out of date: run node scripts/reference.mjs`);
    process.exitCode = 1;
  }
}
