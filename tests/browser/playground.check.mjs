// The playground, used as a visitor would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import * as sw from 'stridewise';
import { root } from '../../scripts/shell.mjs';
import { BROWSER_NAMES, launch, openTab } from './browsers.mjs';

const server = spawn(process.execPath, [join(root, 'examples/playground/serve.mjs')], { env: { PORT: '0' } });
const [url] = /http\S+/.exec(await once(server.stdout, 'data'));
after(() => server.kill());

const pictures = mkdtempSync(join(tmpdir(), 'stridewise-'));
after(() => rmSync(pictures, { recursive: true }));

const SUBSCRIPTS = [
  // Shape, subscript, the result's shape, its kind, and the values that it takes from the source.
  ['3, 4', '1:, ::-2', '[2, 2]', 'view', [7, 5, 11, 9]],
  ['2 3 2', '-1, ..., None, 0', '[3, 1]', 'view', [6, 8, 10]],
  ['3, 3', '[2, 0, 2], [1, 1, 1]', '[3]', 'copy', [7, 1, 7]],
  ['2, 2', 'torch.tensor([False, True]), None:2 - 1', '[1, 1]', 'copy', [2]],
  ['3, 3', '~(x % 4 != 0) | (x[0] > 1) & (x < 3)', '[4]', 'copy', [0, 2, 4, 8]],
  ['3, 3', '1, 2', '[]', 'view', [5]],
  ['()', 'None', '[1]', 'view', [0]],
  ['4', '3:1', '[0]', 'view', []],
  ['2, 2, 3', 'x[0, :, 2]', '[2]', 'view', [2, 5]],
  ['torch.Size([2, 3])', 'y = img[1][img[0] > 0]  # crop', '[2]', 'copy', [4, 5]],
  ['2, 3', '[:, 1:3]', '[2, 2]', 'view', [1, 2, 4, 5]],
  ['3, 2', '[[2, 0], 1]', '[2]', 'copy', [5, 1]],
  ['3, 2', 'x.T[0] // 4, 1', '[3]', 'copy', [1, 1, 3]],
  ['3, 1', 'x.shape[1]', '[1]', 'view', [1]],
  ['3, 1', '[2, 0]', '[2, 1]', 'copy', [2, 0]],
  ['3, 3', 'x[:, 0] > 3, :2', '[1, 2]', 'copy', [6, 7]],
  ['4', '(x > .5) & (3 > x)', '[2]', 'copy', [1, 2]],
  ['3, 3', 'x.sum(dim=-1) > 12, :x.shape[1] // 2', '[1, 1]', 'copy', [6]],
  ['2, 2', 'torch.arange(2), 1 - x.max(1).indices', '[2]', 'copy', [0, 2]],
  ['3', '~(x > 5).any() & (x > 1)', '[1]', 'copy', [2]],
  ['2, 2, 2', 'x[1].flatten()', '[4]', 'view', [4, 5, 6, 7]],
  ['2, 3', 'x.flatten()[:3]', '[3]', 'view', [0, 1, 2]],
  ['2, 3', '>>> (x.T).flatten(start_dim=0)[:2]', '[2]', 'copy', [0, 3]],
  ['2, 3', 'y = x[:, 0]  # [B, C]', '[2]', 'view', [0, 3]],
  ['2, 3', '0, 1:  # x[0] = [1', '[2]', 'view', [1, 2]],
  ['2, 3', 'return self.cache.T[self.cache.shape[0]];', '[2]', 'view', [2, 5]],
  // An int wraps, and a float does not.
  ['3', 'x * 2**52 * 1024 < 0', '[1]', 'copy', [2]],
  ['3', 'x * 2**52 * 1024.0 < 0', '[0]', 'copy', []],
];

const MISTAKES = [
  ['3, 4', '0, 7', /TensorError: .*7 is out of bounds/],
  ['3, 4', '[0, 1', /Expected a comma or \], but found the end/],
  ['3, 4', '1.5:', /must be integers/],
  ['3, 4', '<img src=x>', /found "<"/],
  ['3, <b>4</b>', '0', /"<b>4<\/b>" is not one/],
  ['3, 4', '1.0', /must be an integer/],
  ['3, 4', '3 < x < 8', /\(3 < x\) &/],
  ['3, 4', 'x > 3 and x < 8', /"and" does not work on masks/],
  ['3, 4', 'x.cumsum(0) > 3', /found "cumsum". This page reads/],
  ['3, 4', 'x[0].argmax()', /computes new values.*write x\[x\[0\].argmax\(\)\]/],
  ['3, 4', 'y = x[0] + 1', /computes new values/],
  ['3, 4', 'x[0].reshape(2, 2)', /found "reshape"/],
  ['3, 4', 'x[x > 3] += 1', /writes to a tensor/],
  ['3, 4', 'a, b = x[0], x[1]', /one result at a time/],
  ['3, 4', 'y = x[i]', /"i" has no value/],
  ['3, 4', 'len(x) - 1', /does not have "len"/],
  ['3, 4', '('.repeat(5000), /levels of nesting/],
  ['3, 4', `[${'0, '.repeat(100_000)}]`, /300,002 characters/],
  ['3, 4', '', /Type a subscript/],
  ['', '0', /Type a shape/],
  ['1000, 1000', 'x % 7', /would have 1,000,000,000 elements/],
  ['1000, 1000', 'x[..., None] > x', /would have 1,000,000,000 elements/],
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

    /** Only the last key is pressed, since typing is slow. */
    async function enter(shape, subscript) {
      const fill = (shape, start) => {
        document.getElementById('shape').value = shape;
        Object.assign(document.getElementById('subscript'), { value: start }).focus();
      };
      await page.evaluate(fill, shape, subscript ? subscript.slice(0, -1) : ' ');
      await (subscript ? page.keyboard.type(subscript.at(-1)) : page.keyboard.press('Backspace'));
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

    /** Chooses a transparent PNG of this width and of height 8, whose first `painted` columns have a colour. */
    async function choose(width, painted, colour) {
      const inPage = (width, painted, fillStyle) => {
        const canvas = Object.assign(document.createElement('canvas'), { width, height: 8 });
        Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(0, 0, painted, 8);
        return canvas.toDataURL().split(',')[1];
      };
      const file = join(pictures, `${width}.png`);
      writeFileSync(file, await page.evaluate(inPage, width, painted, colour), 'base64');
      await (await page.$('#file')).uploadFile(file);
      await showsSize(`${width} × 8`);
    }

    const showsSize = (size) =>
      page.waitForFunction((size) => document.getElementById('total').textContent.includes(size), {}, size);

    /** The red of a stage's first canvas, at the left and right ends of its middle row. */
    const redsOf = (stage) =>
      page.$eval(`#stages li:nth-child(${stage}) canvas`, (canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, canvas.height >> 1, canvas.width, 1);
        return [data[0], data.at(-4)];
      });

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
        assert.ok(await page.$('#copy:enabled'));
        assert.deepEqual(await numbers('#result .cell'), values);
        assert.deepEqual(new Set(await numbers('#source .chosen')), new Set(values));
        const [importLine, ...lines] = (await text('#code')).split('\n');
        assert.equal(importLine, "import * as sw from 'stridewise';");
        const y = new Function('sw', `${lines.join('')} return y;`)(sw);
        assert.deepEqual(y.reshape(-1).tolist(), values);
      }
    });

    test('a mistake appears as text', async () => {
      for (const [shape, subscript, message] of MISTAKES) {
        await enter(shape, subscript);
        assert.match(await text('#error'), message);
        assert.deepEqual(await texts('#error *'), []);
        assert.ok(await page.$('#copy:disabled'));
      }
    });

    test('a large tensor is indexed without being drawn', async () => {
      await enter('1000, 1000', '-1, :2');
      assert.match(await text('#source'), /too many to draw/);
      assert.deepEqual(await numbers('#result .cell'), [999000, 999001]);
      await enter('300, 300', 'x * x < 100');
      assert.equal(await text('#result-shape'), '[10]');
    });

    test('long values fit their cells', async () => {
      await enter('224, 224', '100:103, :12');
      const fits = await page.$$eval('#result .cell', (all) => all.map((one) => one.scrollWidth <= one.clientWidth));
      assert.deepEqual(fits, Array(36).fill(true));
    });

    test('a difference from PyTorch is named', async () => {
      for (const [subscript, difference] of [
        ['[[0, 1], [1, 0]]', /^PyTorch reads this nested list as x\[\[0, 1\], \[1, 0\]\]/],
        ['x[0] * 1', /read as indices/],
        ['::-1', /^PyTorch refuses a negative step/],
        ['[[0, 1], [1, 0]], :-1', /^$/],
      ]) {
        await enter('2, 2', subscript);
        assert.match(await text('#difference'), difference);
      }
    });

    test('a long result and the lit cells are in view', async () => {
      const countHidden = (cells) =>
        cells.filter((cell) => {
          const [box, pane] = [cell, cell.closest('.tensor')].map((one) => one.getBoundingClientRect());
          return box.left < pane.left || box.right > pane.right || box.top < pane.top || box.bottom > pane.bottom;
        }).length;
      for (const [shape, subscript] of [
        ['6, 6', 'x > 5'],
        ['40, 40', '-2:, -3:'],
      ]) {
        await enter(shape, subscript);
        assert.equal(await page.$$eval('.chosen', countHidden), 0);
      }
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
      await showsSize('100 × 50');
      assert.deepEqual(await texts('#stages .facts'), [
        'uint8 [1, 3, 50, 100]',
        'uint8 [1, 3, 320, 640]',
        'uint8 [1, 3, 640, 640]',
        'float32 [1, 3, 640, 640]',
      ]);
      const [a, b, c, d, total] = (await texts('.time')).map(parseFloat);
      assert.ok(total > 0);
      assert.equal((a + b + c + d).toFixed(2), total.toFixed(2));
      const margin = await page.$eval('#stages li:nth-child(3) canvas', (canvas) => [
        ...canvas.getContext('2d').getImageData(0, 0, 1, 1).data,
      ]);
      assert.deepEqual(margin, [114, 114, 114, 255]);
    });

    test('a logo stands out from its transparent ground, and white is bright', async () => {
      for (const [picture, reds] of [
        [
          [16, 8, 'black'],
          [0, 255],
        ],
        [
          [18, 9, 'white'],
          [255, 0],
        ],
        [
          [20, 20, 'white'],
          [255, 255],
        ],
      ]) {
        await choose(...picture);
        for (const stage of [1, 2, 3, 4]) assert.deepEqual(await redsOf(stage), reds);
      }
    });

    test('a thin white line stands out beside black, on a wide transparent ground', async () => {
      await page.evaluate(async () => {
        const context = new OffscreenCanvas(300, 8).getContext('2d');
        context.fillRect(1, 0, 200, 8);
        Object.assign(context, { fillStyle: 'white' }).fillRect(0, 0, 1, 8);
        const clipboardData = { files: [new File([await context.canvas.convertToBlob()], 'logo.png')] };
        dispatchEvent(Object.assign(new Event('paste'), { clipboardData }));
      });
      await showsSize('300 × 8');
      assert.deepEqual(await redsOf(1), [255, 160]);
    });

    test('a picture too thin for the side is refused, and a refused one is not kept', async () => {
      await drop('strip.png', [1200, 4]);
      await showsSize('1200 × 4');
      await page.select('#side', '224');
      assert.match(await text('#picture-error'), /1200 × 4 would be less than one pixel/);
      assert.deepEqual(await texts('#stages li, #total *'), []);
      await drop('line.png', [3000, 1]);
      await page.waitForFunction(() => document.getElementById('picture-error').textContent.includes('line.png'));
      await page.select('#side', '640');
      assert.match(await text('#total'), /1200 × 4/);
      assert.equal(await text('#picture-error'), '');
    });

    test('a picture can be chosen again after another was dropped', async () => {
      await choose(24, 24, 'red');
      await drop('other.png', [30, 30]);
      await showsSize('30 × 30');
      // A browser reports no change if the field still holds the file.
      assert.equal(await page.$eval('#file', (field) => field.value), '');
      await choose(24, 24, 'red');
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

    test('on a phone, the result is in view above the keyboard', async () => {
      await page.setViewport({ width: 375, height: 360 });
      await enter('6, 8', '1:3, ::2');
      for (const selector of ['#subscript', '#result']) {
        const { top, bottom } = await page.$eval(selector, (one) => one.getBoundingClientRect().toJSON());
        assert.ok(top >= 0 && bottom <= 360, `${selector} is at ${top} to ${bottom}`);
      }
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    });

    test('nothing was logged', () => assert.deepEqual(noise, []));
  });
}
