// What `npm start` runs: four indexing jobs from around a model, at realistic sizes.
import * as sw from 'stridewise';

/** Runs a job a few times, and prints its best time and a corner of its result. */
function show(title, python, job, corner = (result) => result.reshape(-1, result.size(-1))) {
  let best = Infinity;
  let text = '';
  for (let round = 0; round < 30; round++) {
    sw.scope(() => {
      const start = performance.now();
      const result = job();
      best = Math.min(best, performance.now() - start);
      text = `shape [${result.shape.join(', ')}], in part:\n${corner(result).get(':4', ':6')}`;
    });
  }
  console.log(`\n${title}: ${best.toFixed(3)} ms\n${python}\n${text}`);
}

const pixels = Uint8ClampedArray.from({ length: 720 * 1280 * 4 }, (_, i) => (i * 7) % 256);
show('RGBA pixels to a CHW float tensor', 'image[..., :3].permute(2, 0, 1).float().contiguous()', () =>
  sw
    .tensor(pixels, { shape: [720, 1280, 4] })
    .get('...', ':3')
    .permute(2, 0, 1)
    .float({ memoryFormat: 'contiguous' }),
);

sw.manualSeed(0);
const detections = sw.rand([8400, 6]);
show('Detections filtered by a mask', 'detections[detections[:, 4] > 0.99, :4]', () =>
  detections.get(detections.get(':', 4).gt(0.99), ':4'),
);

const cache = sw.zeros([4, 12, 1024, 64], { dtype: 'float16' });
const key = sw
  .arange(4)
  .view(4, 1, 1)
  .add(sw.rand([4, 12, 64]));
const position = 17;
const newestKeys = (beams) => beams.get(':', 0, position);
show('A KV-cache write', 'cache[:, :, position] = key', () => cache.set([':', ':', position], key), newestKeys);

const parents = sw.tensor([2, 0, 0, 3], { dtype: 'int64' });
show('A beam reorder', 'cache[parents]', () => cache.get(parents), newestKeys);
