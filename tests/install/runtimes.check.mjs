// The tarball in Bun, in Deno, in workerd and in a stand-in for the edge runtime of Next.js.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { expectedReport } from './expected.mjs';
import { Project, tool } from './project.mjs';

// Install scripts are off, so Bun stays in the package for this platform.
const builds = fileURLToPath(new URL('node_modules/@oven', import.meta.url));
const bun = join(builds, readdirSync(builds)[0], 'bin/bun');

const project = new Project();
const env = { PATH: process.env.PATH, DENO_DIR: project.path('.deno'), DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };

for (const [name, [program, ...flags]] of Object.entries({
  Bun: [bun, '--no-install'],
  Deno: [tool('deno'), 'run', '--allow-read'],
})) {
  for (const script of ['import.mjs', 'require.cjs', 'worker.mjs']) {
    test(`${name} runs with threads and exits: ${script}`, () => {
      // Idle workers end after 20 seconds, so a program that they kept alive would run into this limit.
      const { stdout, stderr } = project.run(program, [...flags, `node/${script}`], { env, timeout: 18_000 });
      assert.equal(stderr, '');
      assert.deepEqual(JSON.parse(stdout), expectedReport({ hasThreads: true }));
    });
  }
}

// It has the engine of Safari 26.2, whose workers do not see the heap grow. Only x86-64 Linux installs it.
const oldBun = fileURLToPath(new URL('node_modules/old-bun/bin/bun', import.meta.url));

test('Bun 1.3.2 runs threaded ops after the heap has grown', { skip: !existsSync(oldBun) }, () => {
  const { stdout } = project.run(oldBun, ['--no-install', 'node/growth.mjs'], { env });
  assert.deepEqual(JSON.parse(stdout), { wrong: 0, threads: 3 });
});

test('workerd runs parts and chains in a handler', () => {
  project.run(tool('esbuild'), ['node/workerd.mjs', '--bundle', '--format=esm', '--outfile=handler.js']);
  const worker = '(modules = [(name = "main", esModule = embed "handler.js")], compatibilityDate = "2025-09-01")';
  writeFileSync(
    project.path('test.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = ${worker})]);`,
  );
  const { stdout, stderr } = project.run(tool('workerd'), ['test', 'test.capnp']);
  assert.match(stdout + stderr, /\[65536,8,1048576\]/);
});

test('an edge route runs on one thread', () => {
  project.run(tool('esbuild'), ['node/route.mjs', '--bundle', '--outfile=route.js']);
  const { stdout } = project.run(process.execPath, ['node/edge.mjs', 'route.js']);
  assert.deepEqual(JSON.parse(stdout), expectedReport({ hasThreads: false }));
});
