// Reads the op declarations in js/ops. They are the one source of the typed forms, the C++ table and the reference.
// A family's file may be continued in others, named FAMILY.topic.ts.
//
// `@forms` lists what an op has: function, method, inplace, inplace-view, property, out. With `internal` instead, only
// the facade calls it.
// `@spread` lets its last positional parameter, a list, be given as separate arguments.
// `@native` names its C++ function, if that is not its own name in snake_case, after that of any namespace. Overloads
// that name different functions are different ops.
// `@alias` on any overload gives an op other names, with the same forms. One in a namespace is only a function.
// `@complex` on any overload lets an op take complex tensors and dtypes, which all others refuse. It may name another
// C++ function for such calls. The families that only move data need no tag.
// `@writes` names the tensor parameters that the op itself may change. `out` and the in-place form need no tag.
// `@fusion` is `reads` or `defers`, the op's Role in src/engine/fusion/fusion.h. Without it, which is always safe, the
// op's inputs are computed before it runs.
// A last parameter named `keywords` holds those that cannot be given by position.
// A result of the type `NamedTuple<['Q', 'R']>` gets those fields.
// Functions in `namespace fft` become `sw.fft.*`. Those in the namespace of an entry, such as `cv` or `audio.kaldi`,
// are exported by that entry.
// A trailing `$` is dropped from a name, so that `var` can be declared.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { ENTRIES, FAMILIES, PARTS } from './families.mjs';
import { root } from './shell.mjs';

const MOVES_DATA = ['view', 'copy', 'join'];
const TAGS = ['forms', 'spread', 'native', 'alias', 'complex', 'writes', 'fusion'];
const FORMS = ['function', 'method', 'inplace', 'inplace-view', 'property', 'out', 'internal'];
const ROLES = ['reads', 'defers'];

const readParameter = (node) => ({
  name: node.name.getText(),
  type: node.type.getText(),
  optional: !!node.questionToken,
});

function checkWords(name, words, known) {
  const unknown = words.find((word) => !known.includes(word));
  if (unknown) throw new Error(`the declaration of ${name} has '${unknown}', which is none of ${known.join(', ')}`);
  return words;
}

/** The functions under a node, each with the names of the namespaces around it. */
function functionsIn(node, path = []) {
  if (ts.isFunctionDeclaration(node)) return [{ node, namespace: path.join('.') || undefined }];
  if (ts.isModuleDeclaration(node)) return functionsIn(node.body, [...path, node.name.text]);
  return node.statements?.flatMap((inner) => functionsIn(inner, path)) ?? [];
}

function readOverload({ node, namespace }) {
  const name = node.name.text.replace(/\$$/, '');
  const [doc] = node.jsDoc ?? [];
  const tags = Object.fromEntries(doc?.tags?.map(({ tagName, comment }) => [tagName.text, comment ?? '']) ?? []);
  if (!doc?.comment || !tags.forms) throw new Error(`${name} needs a description and a @forms tag`);
  checkWords(name, Object.keys(tags), TAGS);
  const wordsOf = (tag, known) => checkWords(name, tags[tag]?.split(/\s+/) ?? [], known);
  const last = node.parameters.find((parameter) => parameter.name.getText() === 'keywords');
  const positional = node.parameters.filter((parameter) => parameter !== last).map(readParameter);
  const keywords = last?.type.members.map(readParameter) ?? [];
  const parameters = [...positional, ...keywords].map((parameter) => parameter.name);
  return {
    name,
    namespace,
    native: tags.native,
    aliases: tags.alias?.split(/\s+/) ?? [],
    complex: 'complex' in tags ? { native: tags.complex || undefined } : undefined,
    doc: ts.getTextOfJSDocComment(doc.comment),
    forms: new Set(wordsOf('forms', FORMS)),
    writes: wordsOf('writes', parameters),
    role: wordsOf('fusion', ROLES)[0],
    spreads: 'spread' in tags,
    positional,
    keywords,
    returns: node.type.getText(),
  };
}

function fieldsOf(returns) {
  if (returns === 'ValuesAndIndices') return ['values', 'indices'];
  return returns.match(/^NamedTuple<\[(.*)\]>$/s)?.[1].match(/\w+/g);
}

/** What the overloads of one op share. The longest gives the positions, and other names for them are alternatives. */
function merge(overloads, family) {
  const { name, namespace, native } = overloads[0];
  const byLength = overloads.toReversed().toSorted((a, b) => b.positional.length - a.positional.length);
  const seen = new Set();
  const isNew = (parameter) => !seen.has(parameter) && seen.add(parameter);
  const positions = [];
  for (const { positional } of byLength) {
    positional.forEach((parameter, i) => isNew(parameter.name) && (positions[i] ??= []).push(parameter.name));
  }
  const keywords = byLength.flatMap((overload) => overload.keywords.map((keyword) => keyword.name)).filter(isNew);
  return {
    name,
    namespace,
    entry: ENTRIES.find((entry) => entry === namespace?.split('.')[0]),
    native,
    aliases: overloads.flatMap(({ aliases }) => aliases),
    writes: overloads.flatMap(({ writes }) => writes),
    role: overloads.find(({ role }) => role)?.role,
    complex: overloads.find(({ complex }) => complex)?.complex ?? (MOVES_DATA.includes(family) ? {} : undefined),
    path: namespace ? `${namespace}.${name}` : name,
    overloads,
    forms: new Set(overloads.flatMap((overload) => [...overload.forms])),
    positions,
    keywords,
    parameters: [...positions, ...keywords.map((keyword) => [keyword])],
    takesNumber: positions.map((_, i) => overloads.some(({ positional }) => positional[i]?.type === 'Operand')),
    fields: overloads.map(({ returns }) => fieldsOf(returns)).find(Boolean),
  };
}

/** Each family's title (the first line of its first file), the types that it exports, and its ops, numbered within their part. */
export function readFamilies(folder = join(root, 'js', 'ops')) {
  const counts = {};
  const modules = readdirSync(folder).map((file) => file.replace(/\.ts$/, ''));
  return FAMILIES.flatMap((family) => {
    const own = modules.filter((module) => module.split('.')[0] === family).sort();
    if (own.length === 0) return [];
    const files = own.map((module) =>
      ts.createSourceFile(module, readFileSync(join(folder, `${module}.ts`), 'utf8'), ts.ScriptTarget.Latest, true),
    );
    const ops = new Map();
    for (const overload of files.flatMap((file) => functionsIn(file)).map(readOverload)) {
      const key = [overload.namespace, overload.name, overload.native].join();
      ops.set(key, [...(ops.get(key) ?? []), overload]);
    }
    const part = PARTS.includes(family) ? family : 'core';
    counts[part] ??= 0;
    const typesOf = ({ statements }) => statements.filter(ts.isTypeAliasDeclaration).map((node) => node.name.text);
    return {
      family,
      title: files[0].text.match(/^\/\/ (.*)/)[1],
      types: files.map((file) => ({ module: file.fileName, names: typesOf(file) })).filter(({ names }) => names.length),
      ops: [...ops.values()].map((overloads) => ({ ...merge(overloads, family), part, index: counts[part]++ })),
    };
  });
}

/** An op, and then the same under each of its other names. All share one entry in the C++ table. */
export function withAliases(op) {
  const under = (path) => {
    const [name, namespace] = path.split('.').reverse();
    const kept = (forms) => new Set([...forms].filter((form) => !namespace || ['function', 'out'].includes(form)));
    const doc = `Another name for \`${op.path}\`.`;
    const overloads = op.overloads.map((one) => ({ ...one, name, namespace, doc, forms: kept(one.forms) }));
    return { ...op, name, namespace, path, overloads, forms: kept(op.forms) };
  };
  return [op, ...op.aliases.map(under)];
}

/** The parameter that a method's own tensor fills. */
export const selfOf = ({ positional }) => positional.find(({ name }) => name === 'input') ?? positional[0];
