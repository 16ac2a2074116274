// The video example, from frames to the canvas.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { root } from '../../scripts/shell.mjs';
import { BROWSER_NAMES, launch, openTab } from './browsers.mjs';

const server = spawn(process.execPath, [join(root, 'examples/video/serve.mjs')], { env: {}, stdio: [0, 'pipe', 2] });
const [url] = /http\S+/.exec(await once(server.stdout, 'data'));
after(() => server.kill());

/** Runs in the page. Makes the camera show an orange square on blue. */
function fakeCamera() {
  const context = Object.assign(document.createElement('canvas'), { width: 320, height: 240 }).getContext('2d');
  setInterval(() => {
    Object.assign(context, { fillStyle: 'rgb(0 100 200)' }).fillRect(0, 0, 320, 240);
    Object.assign(context, { fillStyle: 'rgb(255 120 0)' }).fillRect(200, 40, 80, 100);
  }, 30);
  navigator.mediaDevices.getUserMedia = async () => context.canvas.captureStream();
}

/** Runs in the worker. Notes the size of each typed array that is made, other than a view of an existing buffer. */
function watchArrays() {
  globalThis.sizes = [];
  for (const name of ['ArrayBuffer', 'Uint8Array', 'Uint8ClampedArray', 'Float32Array', 'ImageData']) {
    const construct = (Type, args) => {
      const made = new Type(...args);
      if (made.buffer !== args[0]) globalThis.sizes.push(made.byteLength ?? made.data.length);
      return made;
    };
    globalThis[name] = new Proxy(globalThis[name], { construct });
  }
}

for (const name of BROWSER_NAMES) {
  describe(name, () => {
    let browser, page, noise;
    const text = (selector) => page.$eval(selector, (one) => one.textContent);
    const shows = (selector, part) =>
      page.waitForFunction(
        (selector, part) => document.querySelector(selector).textContent.includes(part),
        {},
        selector,
        part,
      );

    /** The status of one of the frames after the next few. */
    async function laterStatus() {
      const frame = Number(/\d+/.exec(await text('#status'))) + 3;
      await page.waitForFunction(
        (frame) => /\d+/.exec(document.getElementById('status').textContent) >= frame,
        {},
        frame,
      );
      return text('#status');
    }

    before(async () => {
      browser = await launch(name);
      ({ page, noise } = await openTab(browser));
      await page.goto(url);
    });
    after(() => browser.close());

    test("the sample's ball is found, and a frame leaves no tensor behind", async () => {
      for (const status of [await laterStatus(), await laterStatus()]) {
        const [width, height] = JSON.parse(/\[.*\]/.exec(status)).slice(2);
        assert.ok(Math.abs(width - 120) <= 20 && Math.abs(height - 120) <= 20, status);
        assert.ok(Number(/(\d+) bytes/.exec(status)[1]) < 1000, status);
      }
    });

    test("a camera's subject keeps its colour, and the rest is grey", async () => {
      await page.evaluate(fakeCamera);
      await page.click('#camera');
      await shows('#status', 'box [200, 40, 80, 100]');
      await laterStatus();
      const colours = await page.$eval('#result', (result) => {
        const context = new OffscreenCanvas(320, 240).getContext('2d', { willReadFrequently: true });
        context.drawImage(result, 0, 0);
        return [240, 50].flatMap((x) => [...context.getImageData(x, 90, 1, 1).data]);
      });
      // A video may pass through YUV.
      const expected = [255, 120, 0, 255, 49, 49, 49, 255];
      assert.ok(
        colours.every((value, i) => Math.abs(value - expected[i]) <= 4),
        `${colours}`,
      );
    });

    if (name === 'chromium') {
      test('a frame makes no array as large as a picture', async () => {
        const worker = page.workers().find((one) => one.url().endsWith('worker.mjs'));
        await worker.evaluate(watchArrays);
        await laterStatus();
        const largest = await worker.evaluate(() => Math.max(...globalThis.sizes));
        // ONNX Runtime makes one for its output.
        assert.equal(largest, 48 * 64 * 4);
      });
    }

    test('a file that is no video is refused as text', async () => {
      await page.$eval('#file', (field) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(['text'], '<i>notes</i>.txt'));
        Object.assign(field, { files: transfer.files }).dispatchEvent(new Event('change'));
      });
      await shows('#problem', '<i>notes</i>.txt cannot be played');
      await page.click('#sample');
      await laterStatus();
      assert.equal(await text('#problem'), '');
    });

    test('nothing was logged', () => assert.deepEqual(noise, []));
  });
}
