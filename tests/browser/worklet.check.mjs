// The tarball in an AudioWorklet, which lacks atob, TextDecoder, timers and most other globals.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { ISOLATED, serve } from '../../scripts/serve.mjs';
import { bundle } from '../install/bundlers.mjs';
import { Project } from '../install/project.mjs';
import { BROWSER_NAMES, launch, openTab } from './browsers.mjs';

const RAMP = Array.from({ length: 128 }, (_, i) => i / 128);

const SECONDS = 600;
/** Of 80 bands up to 8 kHz, the one that is centred nearest to 1 kHz. */
const BAND = 28;

const project = new Project();
const folder = await bundle(project, 'script tag', 'web-audio');
const microphone = await bundle(project, 'script tag', 'web-microphone');

async function checkRamp(browser) {
  for (const headers of [{}, ISOLATED]) {
    const server = await serve(folder, { headers: () => headers });
    after(server.close);
    const { page, noise } = await openTab(browser);
    await page.goto(server.url);
    assert.deepEqual(await page.evaluate(() => globalThis.samples), RAMP);
    assert.deepEqual(noise, []);
  }
}

async function checkFeatures(browser) {
  const server = await serve(microphone);
  after(server.close);
  const { page, noise } = await openTab(browser);
  await page.goto(server.url);
  const { peaks, memory } = await page.evaluate((seconds) => globalThis.listen(seconds), SECONDS);
  // There is a frame every 10 ms, and the last two would end after the sound.
  assert.deepEqual(peaks, { [BAND]: SECONDS * 100 - 2 });
  assert.equal(memory.length, 20);
  // All that is held is the samples of one unfinished frame.
  for (const { held, heap } of memory) assert.ok(held < 2000 && heap === memory[0].heap, JSON.stringify(memory));
  assert.deepEqual(noise, []);
}

for (const name of BROWSER_NAMES) {
  test(`${name}: an AudioWorklet`, async (context) => {
    const browser = await launch(name);
    after(() => browser.close());
    await context.test('computes its samples, with and without isolation', () => checkRamp(browser));
    await context.test('makes mel features for ten minutes, in flat memory', () => checkFeatures(browser));
  });
}
