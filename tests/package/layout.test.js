// The rules of the tree: one list of families, includes that point one way, and bindings that follow the declarations.
const { execFileSync, spawnSync } = require('node:child_process');
const { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join } = require('node:path');

const root = join(__dirname, '../..');
const script = (code) => ['--input-type=module', '-e', code];
const FAMILIES = JSON.parse(
  execFileSync(
    process.execPath,
    script("import { FAMILIES } from './scripts/families.mjs'; console.log(JSON.stringify(FAMILIES))"),
    { cwd: root },
  ),
);

test.each([
  ['src/kernels', ['fusion', 'simd']],
  ['src/engine', ['fusion', 'loop', 'row_major', 'staging', 'strategy', 'tuning']],
  ['src/ops', ['common']],
  ['js/ops', []],
  ['tests/ops', []],
  ['bench/rows', ['chains', 'data', 'everyday', 'ports', 'small']],
])('%s is cut by family', (folder, others) => {
  const names = readdirSync(join(root, folder)).map((name) => name.split('.')[0]);
  expect(names.filter((name) => !FAMILIES.includes(name) && !others.includes(name))).toEqual([]);
});

const sources = readdirSync(join(root, 'src'), { recursive: true })
  .filter((file) => /\.(h|cpp)$/.test(file))
  .map((file) => ({ file, layer: file.split(/[\\/]/)[0], text: readFileSync(join(root, 'src', file), 'utf8') }));

test('no include points upward', () => {
  const LAYERS = ['core', 'runtime', 'kernels', 'engine', 'ops'];
  const upward = sources.flatMap(({ file, layer, text }) =>
    [...text.matchAll(/#include "(\w+)\/.*"/g)]
      .filter(([, included]) => LAYERS.indexOf(included) > LAYERS.indexOf(layer))
      .map(([line]) => `${file}: ${line}`),
  );
  expect(upward).toEqual([]);
});

test('ops leave planning to the engine', () => {
  const planners = sources.filter(
    ({ layer, text }) => layer === 'ops' && /\b(parallel_for|ThreadWorkspace)\b/.test(text),
  );
  expect(planners.map(({ file }) => file)).toEqual([]);
});

/** The files that lie on a circle of imports, or lead to one. `importsOf` has the paths that each file names. */
function circular(importsOf) {
  const left = new Map(importsOf);
  for (let size; size !== left.size;) {
    size = left.size;
    for (const [file, imports] of left) if (!imports.some((other) => left.has(other))) left.delete(file);
  }
  return [...left.keys()];
}

test('no headers include each other in a circle', () => {
  const includes = (text) => [...text.matchAll(/#include "(.*)"/g)].map(([, path]) => join(path));
  expect(circular(sources.map(({ file, text }) => [file, includes(text)]))).toEqual([]);
});

test('no modules import each other in a circle, not even for their types', () => {
  const files = readdirSync(join(root, 'js'), { recursive: true }).filter((file) => file.endsWith('.ts'));
  const imports = (file) =>
    [...readFileSync(join(root, 'js', file), 'utf8').matchAll(/(?:from|import) '(\..*?)(?:\.js)?';/g)].map(([, path]) =>
      join(dirname(file), `${path}.ts`),
    );
  expect(circular(files.map((file) => [file, imports(file)]))).toEqual([]);
});

test('only kernels use SIMD', () => {
  const others = sources.filter(({ layer, text }) => layer !== 'kernels' && /\bwasm_[vifu]\d|\bLanes</.test(text));
  expect(others.map(({ file }) => file)).toEqual([]);
});

test.each([
  ['js/ops', 'pointwise.ts'],
  ['src/ops', 'pointwise/comparison.h'],
  ['src/ops', 'pointwise/comparison.cpp'],
])('swapping two parameters in %s/%s fails the build', (folder, file) => {
  const copy = mkdtempSync(join(tmpdir(), 'stridewise-'));
  for (const side of ['js/ops', 'src/ops']) cpSync(join(root, side), join(copy, side), { recursive: true });
  const check = () =>
    spawnSync(
      process.execPath,
      script(`import { readFamilies } from './scripts/declarations.mjs';
        import { opTable, readPrototypes } from './scripts/generate-bindings.mjs';
        const copy = ${JSON.stringify(copy)};
        opTable(readFamilies(copy + '/js/ops').flatMap(({ ops }) => ops), readPrototypes(copy + '/src/ops'));`),
      { cwd: root, encoding: 'utf8' },
    );
  const path = join(copy, folder, file);
  writeFileSync(
    path,
    readFileSync(path, 'utf8').replace(/\b[ra]tol\b/g, (name) => (name === 'rtol' ? 'atol' : 'rtol')),
  );
  const { stderr } = check();
  rmSync(copy, { recursive: true });
  expect(stderr).toMatch(/isclose is declared with \(input, other, [ra]tol/);
});
