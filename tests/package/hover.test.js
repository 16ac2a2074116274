// What an editor shows on hover, as the compiler reads it from the published types.
const { join } = require('node:path');
const ts = require('typescript');
const { exports: paths } = require('../../package.json');

const root = join(__dirname, '../..');
const entries = Object.entries(paths).flatMap(([name, { types }]) => (types ? [[name, join(root, types.import)]] : []));
const program = ts.createProgram(
  entries.map(([, file]) => file),
  { module: ts.ModuleKind.NodeNext, lib: ['lib.es2020.d.ts'], types: [] },
);
const checker = program.getTypeChecker();

const hasDoc = (item) => item.getDocumentationComment(checker).length > 0;
const isOurs = ({ declarations = [] }) =>
  declarations.some((node) => node.getSourceFile().fileName.includes('/dist/types/'));

/** What is reached by a dot: the members of a class, a namespace, or an object of functions. */
function membersOf(symbol) {
  if (symbol.flags & ts.SymbolFlags.Class) return checker.getDeclaredTypeOfSymbol(symbol).getProperties();
  if (symbol.flags & ts.SymbolFlags.Module) return checker.getExportsOfModule(symbol);
  const properties = symbol.flags & ts.SymbolFlags.Variable ? checker.getTypeOfSymbol(symbol).getProperties() : [];
  return properties.filter((property) => checker.getTypeOfSymbol(property).getCallSignatures().length > 0);
}

function undocumented(given, prefix = '') {
  const symbol = given.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(given) : given;
  const isPrivate = ts.getCombinedModifierFlags(symbol.declarations[0]) & ts.ModifierFlags.Private;
  if (!isOurs(symbol) || isPrivate || given.name.startsWith('#')) return [];
  const name = prefix + given.name;
  const inner = membersOf(symbol).flatMap((member) => undocumented(member, `${name}.`));
  // On a call, an editor shows the doc of its signature.
  const signatures = checker.getTypeOfSymbol(symbol).getCallSignatures();
  return hasDoc(given) || hasDoc(symbol) || (signatures.length > 0 && signatures.every(hasDoc))
    ? inner
    : [name, ...inner];
}

test.each(entries)('every export of %s has a doc', (_, file) => {
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  expect(exported.length).toBeGreaterThan(0);
  expect(exported.flatMap((symbol) => undocumented(symbol))).toEqual([]);
});
