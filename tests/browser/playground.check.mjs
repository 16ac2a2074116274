// The playground, used as a visitor would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import * as sw from 'stridewise';
import { root } from '../../scripts/shell.mjs';
import { BROWSER_NAMES, launch, openTab } from './browsers.mjs';

const server = spawn(process.execPath, [join(root, 'examples/playground/serve.mjs')], { env: { PORT: '0' } });
const [url] = /http\S+/.exec(await once(server.stdout, 'data'));
after(() => server.kill());

const SUBSCRIPTS = [
  // Shape, subscript, the result's shape, its kind, and the values that it takes from the source.
  ['3, 4', '1:, ::-2', '[2, 2]', 'view', [7, 5, 11, 9]],
  ['2 3 2', '-1, ..., None, 0', '[3, 1]', 'view', [6, 8, 10]],
  ['3, 3', '[2, 0, 2], [1, 1, 1]', '[3]', 'copy', [7, 1, 7]],
  ['2, 2', 'torch.tensor([False, True]), None:2 - 1', '[1, 1]', 'copy', [2]],
  ['3, 3', '~(x % 4 != 0) | (x[0] > 1) & (x < 3)', '[4]', 'copy', [0, 2, 4, 8]],
  ['3, 3', '1, 2', '[]', 'view', [5]],
  ['', 'None', '[1]', 'view', [0]],
  ['4', '3:1', '[0]', 'view', []],
];

const MISTAKES = [
  ['3, 4', '0, 7', /TensorError: .*7 is out of bounds/],
  ['3, 4', '[0, 1', /Expected a comma or \], but found the end/],
  ['3, 4', '1.5:', /must be integers/],
  ['3, 4', '<img src=x>', /found "<"/],
  ['3, <b>4</b>', '0', /"<b>4<\/b>" is not one/],
  ['99999, 99999', '0', /takes up to/],
];

test('the server leads to the page, and offers nothing else of the project', async () => {
  assert.equal((await fetch(new URL('/', url))).url, url);
  assert.equal((await fetch(new URL('/package.json', url))).status, 404);
});

for (const name of BROWSER_NAMES) {
  describe(name, () => {
    let browser, page, noise;
    const texts = (selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
    const text = async (selector) => (await texts(selector))[0];
    const numbers = async (selector) => (await texts(selector)).map(Number);

    async function enter(shape, subscript) {
      for (const [selector, value] of [
        ['#shape', shape],
        ['#subscript', subscript],
      ]) {
        await page.$eval(selector, (field) => {
          field.focus();
          field.select();
        });
        await page.keyboard.press('Backspace');
        await page.keyboard.type(value);
      }
    }

    /** Drops a file on the page: a picture of this size, or else some text. */
    function drop(fileName, size) {
      const inPage = async (fileName, size) => {
        const content = size ? await new OffscreenCanvas(...size).getContext('2d').canvas.convertToBlob() : 'text';
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], fileName));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      };
      return page.evaluate(inPage, fileName, size);
    }

    before(async () => {
      browser = await launch(name);
      ({ page, noise } = await openTab(browser));
      await page.goto(url);
      await page.waitForSelector('#total strong');
    });
    after(() => browser.close());

    test('a subscript lights its cells, and its JavaScript gives the same result', async () => {
      for (const [shape, subscript, resultShape, kind, values] of SUBSCRIPTS) {
        await enter(shape, subscript);
        assert.deepEqual(await texts('#error, #result-shape, #kind'), ['', resultShape, kind]);
        assert.deepEqual(await numbers('#result .cell'), values);
        assert.deepEqual(new Set(await numbers('#source .chosen')), new Set(values));
        const y = new Function('sw', `${await text('#code')} return y;`)(sw);
        assert.deepEqual(y.reshape(-1).tolist(), values);
      }
    });

    test('a mistake appears as text', async () => {
      for (const [shape, subscript, message] of MISTAKES) {
        await enter(shape, subscript);
        assert.match(await text('#error'), message);
        assert.deepEqual(await texts('#error *'), []);
      }
    });

    test('a large tensor is indexed without being drawn', async () => {
      await enter('1000, 1000', '-1, :2');
      assert.match(await text('#source'), /too many to draw/);
      assert.deepEqual(await numbers('#result .cell'), [999000, 999001]);
    });

    test('every example works', async () => {
      for (const button of await page.$$('#examples button')) {
        await button.click();
        assert.equal(await text('#error'), '');
        assert.equal(await button.evaluate((pressed) => pressed.ariaPressed), 'true');
      }
    });

    test('a dropped picture goes through every stage', async () => {
      await drop('wide.png', [100, 50]);
      await page.waitForFunction(() => document.getElementById('total').textContent.includes('100 × 50'));
      assert.deepEqual(await texts('#stages .facts'), [
        'uint8 [1, 3, 50, 100]',
        'uint8 [1, 3, 320, 640]',
        'uint8 [1, 3, 640, 640]',
        'float32 [1, 3, 640, 640]',
      ]);
      assert.match((await texts('#stages .time')).join(), /^([\d.]+ ms,?){4}$/);
      const margin = await page.$eval('#stages li:nth-child(3) canvas', (canvas) => [
        ...canvas.getContext('2d').getImageData(0, 0, 1, 1).data,
      ]);
      assert.deepEqual(margin, [114, 114, 114, 255]);
    });

    test('another kind of file is refused as text', async () => {
      await drop('<i>notes</i>.txt');
      await page.waitForSelector('#picture-error:not(:empty)');
      assert.match(await text('#picture-error'), /^<i>notes<\/i>\.txt could not be used/);
    });

    test('the address keeps the subscript', async () => {
      await enter('7', '2:4');
      await page.keyboard.press('Tab');
      await page.reload();
      assert.deepEqual(await numbers('#result .cell'), [2, 3]);
    });

    test('nothing was logged', () => assert.deepEqual(noise, []));
  });
}
