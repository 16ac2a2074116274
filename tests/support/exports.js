// What the package exports, leaving out the files and the lint rules.
const { exports: paths } = require('../../package.json');

/** The entries that stand for a Python import. */
const ENTRIES = Object.keys(paths).flatMap((path) => path.match(/^\.\/(?!io$|eslint$)(\w+)$/)?.[1] ?? []);

/** Whether an op, such as `cv.resize`, belongs to one of them. */
const isOfEntry = (op) => op.includes('.') && ENTRIES.includes(op.split('.')[0]);

/** Each entry point, by the name that it has in a call: `sw` for the main one. */
const entries = () =>
  Object.fromEntries([['sw', require('stridewise')], ...ENTRIES.map((name) => [name, require(`stridewise/${name}`)])]);

const functionsIn = (space, prefix) =>
  Object.entries(typeof space === 'object' ? space : {}).flatMap(([name, value]) =>
    typeof value === 'function' ? [[prefix + name, value]] : functionsIn(value, `${prefix}${name}.`),
  );

/** Each function and class with its name, as `functionNamed` takes it. */
const exportedFunctions = () =>
  Object.entries(entries())
    .flatMap(([name, entry]) => functionsIn(entry, name === 'sw' ? '' : `${name}.`))
    .map(([name, fn]) => [name === 'unfold' ? 'F.unfold' : name, fn]);

module.exports = { ENTRIES, entries, exportedFunctions, isOfEntry };
