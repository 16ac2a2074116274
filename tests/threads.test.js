const { createHash } = require('node:crypto');
const sw = require('stridewise');
const { randomFrom } = require('./support/arbitraries');
const { assertRefused } = require('./support/compare');

const random = randomFrom(1);
const x = sw.tensor(new Float32Array(1021 * 1031).map(random), { shape: [1021, 1031] });
const randomIndices = (count, size) => sw.tensor(new Int32Array(count).map(() => random() * size));
const [rows, points] = [randomIndices(3000, 1021), randomIndices(x.numel(), 1000)];
const mask = randomIndices(x.numel(), 2).bool().view(x.shape);

const WORK = {
  transpose: () => x.T.contiguous(),
  conversion: () => x.get('::-1').half(),
  rows: () => x.get(rows),
  columns: () => x.get(':', rows),
  mask: () => x.get(mask),
  'masked write': () => x.clone().set([mask], x.get(mask).get('::-1')),
  'repeated rows': () => x.clone().set([rows], sw.arange(3000).float().view(-1, 1)),
  'repeated points': () => sw.zeros(1000).set([points], x.flatten()),
  accumulation: () => sw.zeros(1000).indexPut_([points], x.flatten(), true),
};

const digestOf = (work) => sw.scope(() => createHash('sha1').update(work().toBytes()).digest('hex'));
const digests = () => Object.entries(WORK).map(([name, work]) => [name, digestOf(work)]);

afterAll(() => sw.setNumThreads(1));

test('results have the same bits at any thread count', async () => {
  await sw.setNumThreads(1);
  const expected = digests();
  for (const count of [2, 5, 3]) {
    await sw.setNumThreads(count);
    expect(digests()).toEqual(expected);
  }
});

test('the last of repeated indices wins on several threads', async () => {
  await sw.setNumThreads(4);
  const expected = new Float32Array(1000);
  const values = x.toTypedArray();
  points.toTypedArray().forEach((point, i) => (expected[point] = values[i]));
  expect(WORK['repeated points']().toTypedArray()).toEqual(expected);
});

test('the first bad index is named at any thread count', async () => {
  const bad = points.clone().set([[900000, 500000]], [7777, 5555]);
  for (const count of [1, 4]) {
    await sw.setNumThreads(count);
    assertRefused(() => x.get(0, bad), 'index', /5555/);
  }
});

test.each([0, -1, 1.5, NaN, '2'])('a count of %p is refused', async (count) => {
  await expect(sw.setNumThreads(count)).rejects.toMatchObject({ name: 'TensorError', code: 'argument' });
});
