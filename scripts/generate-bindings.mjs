// Writes the C++ table of ops from their declarations, and refuses C++ whose parameters differ from those declared.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { PARTS } from './families.mjs';
import { root, writeIfChanged } from './shell.mjs';

/** `atleast1d` is `atleast_1d`, but `conv1d` and `log1p` stay whole. Comparing without underscores spares the rules. */
const squashed = (name) => name.replace(/[_.]/g, '').toLowerCase();

/** A function's head at the start of a line, which is where clang-format puts it. */
const PROTOTYPE = /^(?:inline |static )?(?:Tensor|TensorList|Results|bool|double) (\w+)\(([^;]*?)\)(?:;| \{)/gm;

function parameterNames(list) {
  let text = list.replace(/\/\*(\w+)\*\//g, '$1');
  for (let before; before !== text;) [before, text] = [text, text.replace(/<[^<>]*>|\([^()]*\)|\{[^{}]*\}/g, '')];
  return text
    .split(',')
    .filter((parameter) => parameter.trim() && !/\bOut&/.test(parameter))
    .map((parameter) => ({
      name: parameter.split('=')[0].match(/(\w+)\s*$/)[1],
      isTensor: /\bTensor&/.test(parameter),
    }));
}

/** The functions that the headers under `folder` declare, each with the heads that it has there and in the source. */
export function readPrototypes(folder = join(root, 'src', 'ops')) {
  const files = readdirSync(folder, { recursive: true }).map((file) => file.replaceAll(sep, '/'));
  const headsIn = (file) =>
    [...readFileSync(join(folder, file), 'utf8').matchAll(PROTOTYPE)].map(([, name, list]) => ({ name, file, list }));
  const functions = new Map();
  for (const header of files.filter((file) => file.endsWith('.h') && !file.startsWith('common/')).sort()) {
    const source = header.replace(/\.h$/, '.cpp');
    const definitions = files.includes(source) ? headsIn(source) : [];
    for (const head of headsIn(header)) {
      functions.set(squashed(head.name), [head, ...definitions.filter(({ name }) => name === head.name)]);
    }
  }
  return functions;
}

function checkParameters(op, { name, file, list }) {
  const found = parameterNames(list).map((parameter) => parameter.name);
  const agrees = (names, i) => [...names, names.join('or')].some((one) => squashed(one) === squashed(found[i]));
  if (found.length === op.parameters.length && op.parameters.every(agrees)) return [];
  const declared = op.parameters.map((names) => names.join('|')).join(', ');
  return [`${op.path} is declared with (${declared}), but ${name} in src/ops/${file} has (${found.join(', ')})`];
}

/** The text of the table, whose order is that of `ops`. Throws if any op and its C++ disagree. */
export function opTable(ops, functions, part = 'core') {
  const isOwn = (file) => (PARTS.find((name) => file.startsWith(`${name}/`)) ?? 'core') === part;
  const headers = new Set([...functions.values()].map(([{ file }]) => file).filter(isOwn));
  const problems = [];
  const entry = (op, native) => {
    // In `CopyOf<narrow>::op`, the parameters are those of `narrow`.
    const names = native?.match(/\w+/g) ?? [op.path];
    const heads = names.map((name) => functions.get(squashed(name))).find(Boolean);
    if (!heads) return problems.push(`no header in src/ops declares a function for ${native ?? op.path}`);
    headers.add(heads[0].file);
    problems.push(...heads.flatMap((head) => checkParameters(op, head)));
    const numbers = parameterNames(heads[0].list).map(({ isTensor }, i) => (isTensor && op.takesNumber[i] ? 1 : 0));
    const mask = numbers.includes(1) ? `, 0b${numbers.reverse().join('')}` : '';
    return `bindings::op<ops::${native ?? heads[0].name}${mask}>()`;
  };
  const rows = ops.map((op) => {
    let real = entry(op, op.native);
    if (op.role) real = `bindings::with_role(${real}, fusion::Role::${op.role[0].toUpperCase()}${op.role.slice(1)})`;
    const written = op.parameters.map((names) => +op.writes.includes(names[0]));
    if (written.includes(1)) real = `bindings::with_writes(${real}, 0b${written.reverse().join('')})`;
    if (!op.complex) return `    ${real},  // ${op.path}`;
    const complex = op.complex.native ? entry(op, op.complex.native) : real;
    return `    bindings::with_complex(${real}, ${complex}),  // ${op.path}`;
  });
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return `// Made by scripts/generate-bindings.mjs from the declarations in js/ops.
#include "op.h"
${[...headers]
  .sort()
  .map((header) => `#include "ops/${header}"`)
  .join('\n')}

namespace sw::ops {

extern "C" const bindings::Op sw_ops_${part}[] = {
${rows.join('\n')}
    {},
};

}  // namespace sw::ops
`;
}

/** The compiler leaves the text of the shared constants in the object of bindings/constants.cpp. */
export function extractConstants(object) {
  const [text] = readFileSync(object, 'latin1').match(/\/\/ BEGIN[^]*\/\/ END\n/);
  writeIfChanged(join(root, 'js', 'generated', 'constants.ts'), text);
}

export function generateBindings(ops) {
  const folder = join(root, 'build', 'generated');
  mkdirSync(folder, { recursive: true });
  const functions = readPrototypes();
  for (const part of ['core', ...PARTS]) {
    const own = ops.filter((op) => op.part === part);
    writeIfChanged(join(folder, `${part}_ops.cpp`), opTable(own, functions, part));
  }
  writeIfChanged(join(folder, 'parts.cmake'), `set(parts ${PARTS.join(' ')})\n`);
}
