// What the tarball holds, and its types.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/shell.mjs';
import { Project, tool } from './project.mjs';

const project = new Project();
const installed = project.path('node_modules/stridewise');

test('needs no dependency, compiler or install script', () => {
  const { dependencies, scripts } = JSON.parse(readFileSync(`${installed}/package.json`, 'utf8'));
  assert.equal(dependencies, undefined);
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /^(pre|post)?install$/.test(name)),
    [],
  );
  assert.deepEqual(
    readdirSync(installed).filter((name) => !name.endsWith('.md')),
    ['LICENSE', 'dist', 'docs', 'examples', 'package.json'],
  );
});

test('holds every file that its manual links to', () => {
  const pages = readdirSync(installed, { recursive: true }).filter((name) => name.endsWith('.md'));
  const targets = pages.flatMap((page) =>
    [...readFileSync(join(installed, page), 'utf8').matchAll(/\]\(([\w./-]+)[#)]/g)].map(([, link]) =>
      join(dirname(page), link),
    ),
  );
  assert.ok(targets.includes(join('docs', 'porting.md')));
  assert.deepEqual(
    targets.filter((target) => !existsSync(join(installed, target))),
    [],
  );
});

test('publint is clean', () => project.run(tool('publint'), ['run', project.tarball, '--strict']));

test('arethetypeswrong is clean', () => project.run(tool('attw'), [project.tarball]));

// The tools that a user would have installed.
for (const name of ['eslint', 'typescript-eslint'])
  symlinkSync(join(root, 'node_modules', name), project.path('node_modules', name), 'junction');

test("the lint rules' types fit ESLint's", () => {
  const flags = ['--noEmit', '--allowJs', '--checkJs', '--module', 'nodenext', '--skipLibCheck'];
  project.run(tool('tsc'), [...flags, 'lint/eslint.config.mjs', 'lint/eslint.config.cjs']);
});

for (const config of ['eslint.config.mjs', 'eslint.config.cjs']) {
  test(`the lint rules work from ${config}`, () => {
    const options = { cwd: project.path('lint') };
    const { stdout, stderr } = project.attempt(tool('eslint'), ['-c', config, '-f', 'json', 'port.mts'], options);
    assert.equal(stderr, '');
    assert.deepEqual(
      JSON.parse(stdout)[0].messages.map(({ ruleId }) => ruleId),
      ['stridewise/literal-dtype', 'stridewise/no-tensor-condition'],
    );
  });
}

test('the lint rules load nothing else', () => {
  const script = "require('stridewise/eslint'); console.log(Object.keys(require.cache).length)";
  assert.equal(project.run(process.execPath, ['-e', script], { env: {} }).stdout, '1\n');
});

copyFileSync(project.path('types/usage.ts'), project.path('types/usage.mts'));
for (const [name, flags] of Object.entries({
  'no settings': ['types/usage.ts'],
  'Node without the DOM or disposables': ['--module', 'node16', '--lib', 'es2020', 'types/usage.ts', 'types/usage.mts'],
  'a bundler and the strictest checks': [
    '--module',
    'preserve',
    '--exactOptionalPropertyTypes',
    '--noUncheckedIndexedAccess',
    '--verbatimModuleSyntax',
    'types/usage.mts',
  ],
})) {
  test(`types check with ${name}`, () => project.run(tool('tsc'), ['--noEmit', ...flags]));
}
