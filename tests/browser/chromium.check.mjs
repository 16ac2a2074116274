// What only a real browser has: its console, as the DevTools protocol gives it, and its kinds of picture.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serve } from '../../scripts/serve.mjs';
import { root } from '../../scripts/shell.mjs';
import { launch, openTab } from './browsers.mjs';

const server = await serve(root, { only: ['dist/browser/'] });
const browser = await launch('chromium');
after(() => browser.close().then(server.close));

const { page } = await openTab(browser);
await page.goto(`${server.url}dist/browser/index.js`);
await page.evaluate(async () => void (globalThis.sw = await import('/dist/browser/index.js')));
const devTools = await page.createCDPSession();
await devTools.send('Runtime.enable');

const evaluate = async (expression) =>
  (await devTools.send('Runtime.evaluate', { expression, generatePreview: true })).result;

/** Runs code that logs a tensor, and gives the tensor as the console has it. */
async function logged(code) {
  const message = new Promise((resolve) => devTools.once('Runtime.consoleAPICalled', resolve));
  await evaluate(code);
  return (await message).args.at(-1);
}

const glance = ({ description, preview }) =>
  `${description} ${preview.properties.map(({ name, value }) => `${name}: ${value}`).join(', ')}`;

/** Runs a function on a remote object, as a click on a getter does. */
async function callOn({ objectId }, functionDeclaration, ...args) {
  const call = { objectId, functionDeclaration, arguments: args, returnByValue: true };
  return (await devTools.send('Runtime.callFunctionOn', call)).result.value;
}

async function opened({ objectId }) {
  const { privateProperties } = await devTools.send('Runtime.getProperties', { objectId, ownProperties: true });
  const { value } = privateProperties.find(({ name }) => name === '#loggedValues');
  return value.objectId ? callOn(value, 'function () { return this; }') : value.value;
}

test('a logged tensor shows its dtype, its shape and a few values at a glance', async () => {
  const shown = glance(await logged("console.log('x', sw.arange(6).view(2, 3).t())"));
  assert.match(shown, /^Tensor #dtype: int64, #shape: \[3, 2\], #loggedValues: \[\[0, 3\], \[1, 4\], \[2, 5\]\],/);
  assert.doesNotMatch(shown, /#\w\w?:|Proxy/);
});

test('it opens to the values that it had, also after its scope has ended', async () => {
  const small = await logged('sw.scope(() => console.log(sw.arange(20).view(2, 10).add(0.5)))');
  assert.equal((await opened(small))[1][9], 19.5);
  const large = await logged('sw.scope(() => console.log(sw.ones(1000, 1000).mul(2).add(1)))');
  assert.match(glance(large), /#dtype: float32, #shape: \[1000, 1000\]/);
  assert.equal((await opened(large))[0], '[[3., 3., 3., ..., 3., 3., 3.],');
  const wide = await logged('console.log(sw.full([13], 2n ** 60n))');
  assert.match((await opened(wide))[0], /^\[1152921504606846976,/);
  assert.equal(await opened(await logged('{ const x = sw.ones(2); x.dispose(); console.log(x); }')), 'disposed');
});

test('at the prompt, it shows its dtype and no stale shape, and has a getter for its values', async () => {
  const tensor = await evaluate('{ const x = sw.tensor([1.5, 2]); console.log(x); x.unsqueeze_(0); }');
  assert.match(glance(tensor), /^Tensor #dtype: float32, #shape: \.\.\.,/);
  const { result } = await devTools.send('Runtime.getProperties', { ...tensor, accessorPropertiesOnly: true });
  const { get } = result.find(({ name }) => name === 'Symbol(values)');
  const values = await callOn(tensor, 'function (get) { return get.call(this); }', { objectId: get.objectId });
  assert.equal(values, '[[1.5000, 2.0000]]');
});

test('fromImageData says what to call for the pictures that it cannot read', async () => {
  const messages = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(2, 2);
    const context = canvas.getContext('2d');
    const made = ['canvas', 'video', 'img'].map((tag) => document.createElement(tag));
    const frame = new VideoFrame(canvas, { timestamp: 0 });
    return [context, canvas, ...made, frame, await createImageBitmap(canvas), new Blob([])].map((picture) => {
      try {
        return globalThis.sw.fromImageData(picture);
      } catch (error) {
        return error.message;
      }
    });
  });
  const advice = messages.map((message) =>
    /; (?:pass its|call) ([\w.]+).*getImageData|; pass its (getImageData)/.exec(message),
  );
  assert.deepEqual(
    advice.map((match) => match?.[1] ?? match?.[2]),
    ['getImageData', 'getContext', 'getContext', ...Array(5).fill('context.drawImage')],
  );
});
