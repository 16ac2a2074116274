const sw = require('stridewise');
const { resample, Resampler } = require('stridewise/audio');
const { randomFrom, SEED } = require('../../support/arbitraries');
const { assertRefused, assertSame, withoutLeaks } = require('../../support/compare');

/** Pushes each chunk in a scope of its own, and joins the results. */
function stream(resampler, sound, nextSize) {
  const parts = [];
  for (let at = 0, size; at < sound.size(-1); at += size) {
    size = nextSize();
    parts.push(sw.scope(() => resampler.push(sound.get('...', sw.slice(at, at + size)))));
  }
  return sw.cat([...parts, resampler.flush()], -1);
}

beforeEach(() => sw.manualSeed(SEED));

test.each([
  [44100, 16000, {}, [3000]],
  [48000, 16000, {}, [2, 1500]],
  [16000, 44100, { lowpassFilterWidth: 16, resamplingMethod: 'sinc_interp_kaiser' }, [2, 1, 1500]],
  [44100, 15999, {}, [40000]],
  [1, 7, { rolloff: 30 }, [200]],
  [100, 1, { lowpassFilterWidth: 1, rolloff: 300 }, [3000]],
  [8000, 8000, {}, [500]],
  [44100, 16000, {}, [3]],
])('a stream from %d to %d with %j of %j has the bits of the whole', (from, to, keywords, shape) => {
  const random = randomFrom(SEED);
  // One resampler serves them all, since a flush starts it over.
  const resampler = new Resampler(from, to, keywords);
  for (const dtype of ['float32', 'float64', 'float16']) {
    for (const longest of [4, 300, 5000]) {
      withoutLeaks(() => {
        const sound = sw.randn(shape, { dtype }).get('...', `:${100 * longest}`);
        if (longest === 300 && sound.size(-1) > 99) sound.set(['...', 99], NaN);
        const joined = stream(resampler, sound, () => Math.floor(random() * longest));
        assertSame(joined, resample(sound, from, to, keywords));
      });
    }
  }
});

test('results lag the samples by only half of the filter and one group of eight', () => {
  const resampler = new Resampler(48000, 16000);
  let results = 0;
  for (let chunks = 1; chunks < 20; chunks++) {
    results += resampler.push(sw.zeros(128)).size(0);
    expect((chunks * 128) / 3 - results).toBeLessThan(15);
  }
});

test('it holds no tensor, and gives none that shares memory with a chunk', () => {
  for (const resampler of [new Resampler(3, 2), new Resampler(2, 2)]) {
    withoutLeaks(() => {
      const chunk = sw.ones(100);
      expect(sw.sharesStorage(resampler.push(chunk), chunk)).toBe(false);
    });
  }
  expect(new Resampler(3, 2).flush().tolist()).toEqual([]);
});

test('a refused chunk leaves the stream as it was', () => {
  const [resampler, sound] = [new Resampler(3, 2), sw.randn(2, 200)];
  const first = resampler.push(sound.get(':', ':90'));
  const [mono, wide, pcm] = [sw.ones(9), sound.double(), sound.short()];
  assertRefused(() => resampler.push(mono), 'shape', /^push: .*flush\(\) ends a stream/);
  assertRefused(() => resampler.push(wide), 'dtype');
  assertRefused(() => resampler.push(pcm), 'dtype', /\.float\(\)\.div\(32768\)$/);
  assertRefused(() => resampler.push(new Float32Array(9)), 'argument');
  assertSame(sw.cat([first, resampler.push(sound.get(':', '90:')), resampler.flush()], 1), resample(sound, 3, 2));
});

test('its arguments are checked at once', () => {
  assertRefused(
    () => new Resampler(0, 16000),
    'argument',
    'Resampler: origFreq must be a positive whole number, not 0',
  );
  assertRefused(() => new Resampler(44100, 5512.5), 'argument', /newFreq must be an integer/);
  assertRefused(() => new Resampler(3, 2, { dtype: 'float32' }), 'argument', /unknown keyword 'dtype'/);
  assertRefused(() => new Resampler(2 ** 31 - 1, 2 ** 31), 'argument', /larger common divisor/);
});
