// Installing from a git URL builds the last commit from nothing, which takes minutes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/shell.mjs';
import { expectedReport } from './expected.mjs';
import { Project } from './project.mjs';

test('installs from a git URL', () => {
  const project = new Project(`git+${pathToFileURL(root)}`);
  const { stdout } = project.run(process.execPath, ['node/import.mjs']);
  assert.deepEqual(JSON.parse(stdout), expectedReport({ hasThreads: true }));
});
