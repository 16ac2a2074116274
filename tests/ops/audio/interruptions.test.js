// A timeout stops a call anywhere, also while it makes a table for the cache.
const { runInNewContext } = require('node:vm');
const sw = require('stridewise');
const audio = require('stridewise/audio');
const { assertSame } = require('../../support/compare');

test('a timeout leaves no table half made', () => {
  const sound = sw.randn(1, 500);
  const call = (i) => (i % 2 ? audio.resample(sound, 97, 40 + i) : audio.melSpectrogram(sound, { nMels: 20 + i }));
  // More kinds than the cache holds, so that each call makes its table.
  const expected = Array.from({ length: 23 }, (_, i) => call(i));
  let turn = 0;
  const run = () => call(++turn % expected.length).dispose();
  for (let i = 0; i < 100; i++) {
    expect(() => runInNewContext('for (;;) run()', { run }, { timeout: 1 })).toThrow(/timed out/);
    for (const last of [turn % expected.length, (turn + 22) % expected.length]) assertSame(call(last), expected[last]);
  }
});
