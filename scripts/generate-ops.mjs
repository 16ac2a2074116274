// Writes the modules in js/generated that have every form of every declared op, with its types and its description.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { selfOf, withAliases } from './declarations.mjs';
import { ENTRIES, PARTS } from './families.mjs';
import { root, writeIfChanged } from './shell.mjs';

/** The members of `Has` in js/runtime/forms.ts. */
const FLAGS = { method: 'Method', inplace: 'InPlace', 'inplace-view': 'InPlaceView', property: 'Property', out: 'Out' };

/** NumPy's names for keywords, as in js/runtime/forms.ts. */
const ALIASES = { dim: 'axis', keepdim: 'keepdims' };

/** A declared type, widened to all that the wire takes for it. */
const widen = (type) =>
  type
    .replace(/\bShape\b|readonly number\[\]/g, 'NumberList')
    .replace(/\bDims\b/g, 'number | NumberList')
    .replace(/\bnumber\b/g, 'NumberLike')
    .replace(/\bScalar\b/g, 'Operand');

const spell = ({ name, type, optional }) => `${name}${optional ? '?' : ''}: ${widen(type)}`;

/** The type of an object of keywords. A required one may go by either of its names. */
function objectOf(members) {
  const names = (member) => [member, ...(ALIASES[member.name] ? [{ ...member, name: ALIASES[member.name] }] : [])];
  const literal = (list) => `{ ${list.map(spell).join('; ')} }`;
  const either = members.find(({ name, optional }) => ALIASES[name] && !optional);
  const rest = members.filter((member) => member !== either).flatMap(names);
  return either
    ? names(either)
        .map((member) => literal([member, ...rest]))
        .join(' | ')
    : literal(rest);
}

const comment = (text) => `/** ${text.replace(/\s+/g, ' ')} */`;

/** The parameter lists of one overload: for each number of positional arguments, the rest go by keyword. */
function parameterLists(overload, { isMethod, takesOut }) {
  const self = selfOf(overload);
  const positional = overload.positional.filter((parameter) => !isMethod || parameter !== self);
  const outType = overload.returns === 'Tensor' ? 'Tensor' : 'readonly Tensor[]';
  const keywords = [...overload.keywords, ...(takesOut ? [{ name: 'out', type: outType, optional: true }] : [])];
  const required = (parameter) =>
    spell({ ...parameter, type: parameter.type + (parameter.optional ? ' | undefined' : ''), optional: false });

  const needsKeywords = keywords.some(({ optional }) => !optional);
  const lists = [
    needsKeywords
      ? [...positional.map(required), `keywords: ${objectOf(keywords)}`]
      : [...positional.map(spell), ...(keywords.length ? [`keywords?: ${objectOf(keywords)}`] : [])],
  ];
  const fewest = !isMethod && /Tensor|Operand/.test(positional[0]?.type) ? 1 : 0;
  for (let count = positional.length - 1; count >= fewest; count--) {
    lists.push([
      ...positional.slice(0, count).map(required),
      `keywords: ${objectOf([...positional.slice(count), ...keywords])}`,
    ]);
  }
  if (overload.spreads) {
    const { name, type } = positional.at(-1);
    const items = type.includes('Tensor') ? 'Tensor' : 'NumberLike';
    const before = positional.slice(0, -1).map(required);
    lists.push([...before, `...${name}: ${items}[]`]);
    if (keywords.length) lists.push([...before, `...${name}: [...${items}[], ${objectOf(keywords)}]`]);
  }
  return lists.map((list) => `(${list.join(', ')})`);
}

function signatures(overloads, form, name) {
  const isInPlace = form.startsWith('inplace');
  return overloads
    .filter((overload) => overload.forms.has(form))
    .flatMap((overload) => {
      const doc = comment(isInPlace ? `In place: ${overload.doc}` : overload.doc);
      if (form === 'property') return [`${doc}\n  readonly ${name}: ${overload.returns};`];
      const lists = parameterLists(overload, {
        isMethod: form !== 'function',
        takesOut: overload.forms.has('out') && !isInPlace,
      });
      return lists.map((list) => `${doc}\n  ${name}${list}: ${isInPlace ? 'this' : overload.returns};`);
    });
}

/** The letters by which js/runtime/overloads.ts knows the kinds of value. */
const KINDS = {
  t: /^(Tensor|Operand)$/,
  n: /^(number|bigint|Scalar|Operand|Dims|Shape)$/,
  b: /^(boolean|true|false|Scalar|Operand)$/,
  s: /^(DType|string|'.*')$/,
  a: /^(Dims|Shape|.*\[\])$/,
};

/** What js/runtime/overloads.ts parses. */
function overloadsText(overloads) {
  const kinds = (type) =>
    Object.keys(KINDS).filter((letter) => type.split('|').some((member) => KINDS[letter].test(member.trim())));
  const parameter = ({ name, type, optional }) => `${name}${optional ? '?' : ''}:${kinds(type).join('')}`;
  return overloads.map(({ positional }) => positional.map(parameter).join(' ')).join('|');
}

/** What js/runtime/forms.ts parses. */
function signatureText({ positions, keywords, overloads }) {
  const merged =
    positions.map((names) => names.join('|')).join(' ') + (keywords.length ? `;${keywords.join(' ')}` : '');
  const differ = overloads.some(({ positional }) => positional.some(({ name }, i) => positions[i][0] !== name));
  return differ ? `${merged}/${overloadsText(overloads)}` : merged;
}

const partOf = ({ part }) => (part === 'core' ? 'undefined' : `${part}Part`);

const PART_IMPORTS = PARTS.map((part) => `import ${part}Part from './parts/${part}';`);

/** The expression that adds an op's methods, and gives its function. */
function declared(op, label = op.path) {
  const flags = [...op.forms].flatMap((form) => FLAGS[form] ?? []);
  if (op.overloads.some(({ spreads }) => spreads)) flags.push('Spread');
  const has = flags.map((flag) => `Has.${flag}`).join(' | ') || 0;
  // An op that only a function reaches is left out of a bundle that does not call it, and so is a part of such ops.
  const pure = [...op.forms].every((form) => ['function', 'out'].includes(form)) ? '/* @__PURE__ */ ' : '';
  const made = `${pure}declareOp(${partOf(op)}, ${op.index}, '${label}', '${signatureText(op)}', ${has}${op.fields ? `, '${op.fields.join(' ')}'` : ''})`;
  return op.forms.has('function')
    ? `${made} as {\n  ${signatures(op.overloads, 'function', '').join('\n  ')}\n}`
    : made;
}

const docOf = (op) => comment(op.overloads.at(-1).doc);

function topLevel(op) {
  const { name } = op;
  if (!op.forms.has('function')) return `${declared(op)};`;
  // `var` is a name that only `export as` can give.
  return `${docOf(op)}\nconst ${name}$ = ${declared(op, name)};\nexport { ${name}$ as ${name} };`;
}

/** The functions and the namespaces directly inside `outer`, which is an entry or else undefined. */
function exportsOf(ops, outer) {
  const inner = new Set(ops.flatMap((op) => (op.namespace !== outer ? op.namespace : [])));
  const object = (name) => {
    const members = ops.filter((op) => op.namespace === name).map((op) => `${docOf(op)}\n${op.name}: ${declared(op)},`);
    const last = name.split('.').at(-1);
    return `/** The functions of Python's \`${last}\` module. */\nexport const ${last} = {\n${members.join('\n')}\n};`;
  };
  return [...ops.filter((op) => op.namespace === outer).map(topLevel), ...[...inner].map(object)];
}

function writeModule(name, lines) {
  const text = ['// Made by scripts/generate-ops.mjs from the declarations in js/ops.', ...lines, ''].join('\n');
  writeIfChanged(join(root, 'js', 'generated', `${name}.ts`), text);
}

function importsFor(families) {
  const sharedTypes = [...readFileSync(join(root, 'js/tensor/types.ts'), 'utf8').matchAll(/^export type (\w+)/gm)];
  return [
    "import { declareOp, Has } from '../runtime/forms';",
    ...PART_IMPORTS,
    "import type { DType } from '../tensor/dtypes';",
    "import type { Generator } from '../random/generator';",
    "import type { Tensor } from '../tensor/tensor';",
    `import type { ${sharedTypes.map((match) => match[1]).join(', ')} } from '../tensor/types';`,
    ...families
      .flatMap(({ types }) => types)
      .flatMap(({ module, names }) =>
        ['import', 'export'].map((verb) => `${verb} type { ${names.join(', ')} } from '../ops/${module}';`),
      ),
  ];
}

export function generateOps(families) {
  const all = families.flatMap((family) => family.ops);
  const ops = all.filter(({ forms }) => !forms.has('internal')).flatMap(withAliases);
  const plain = ops.filter((op) => !op.namespace);
  const methods = plain.flatMap(({ name, overloads }) => [
    ...signatures(overloads, 'method', name),
    ...signatures(overloads, 'property', name),
    ...signatures(overloads, 'inplace', `${name}_`),
    ...signatures(overloads, 'inplace-view', `${name}_`),
  ]);
  const opsOf = (entry) => ops.filter((op) => op.entry === entry);
  writeModule('ops', [
    ...importsFor(families),
    `/** The ops that are methods or properties of a tensor. */\nexport interface TensorOps {\n  ${methods.join('\n  ')}\n}`,
    "declare module '../tensor/tensor' {\n  interface Tensor extends TensorOps {}\n}",
    ...exportsOf(opsOf(undefined)),
  ]);
  for (const entry of ENTRIES) writeModule(entry, [...importsFor(families), ...exportsOf(opsOf(entry), entry)]);
  // For the facade's own calls. The bundler drops those that it does not use.
  const schema = (op) => {
    const parameters = JSON.stringify(op.parameters.map(([first]) => first));
    const { name } = op;
    return `const ${name}$ = { part: ${partOf(op)}, index: ${op.index}, name: '${name}', parameters: ${parameters} };\nexport { ${name}$ as ${name} };`;
  };
  const schemasOf = (entry) => new Map(all.filter((op) => op.namespace === entry).map((op) => [op.name, schema(op)]));
  writeModule('schemas', [...PART_IMPORTS, ...schemasOf(undefined).values()]);
  for (const entry of ENTRIES)
    writeModule(`${entry}-schemas`, [...PART_IMPORTS, ...schemasOf(entry).values(), 'export {};']);
}
