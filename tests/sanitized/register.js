// With `node --require` of this file, every entry of the package and its internals give the sanitized build.
const { ENTRIES } = require('../support/exports');

for (const [entry, file] of [
  ['stridewise', 'index.js'],
  ...ENTRIES.map((name) => [`stridewise/${name}`, `${name}.js`]),
  ['../../dist/internals.js', 'internals.js'],
]) {
  const sanitized = require.resolve(`../../build/sanitized/dist/${file}`);
  require(sanitized);
  require.cache[require.resolve(entry)] = require.cache[sanitized];
}
