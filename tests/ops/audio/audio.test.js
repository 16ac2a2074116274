// What the small recorded calls cannot reach: long sounds, awkward rates, the cache, and messages.
const sw = require('stridewise');
const audio = require('stridewise/audio');
const { SEED } = require('../../support/arbitraries');
const { assertRefused, assertSame, withoutLeaks } = require('../../support/compare');

const heapBytes = () => sw.scope(() => sw.ones(1).withData((view) => view.buffer.byteLength));

const tone = (hertz, rate, count) =>
  sw
    .arange(count, { dtype: 'float64' })
    .mul((2 * Math.PI * hertz) / rate)
    .sin();

beforeEach(() => sw.manualSeed(SEED));

// This comes first, while the heap is small.
test('an hour of sound needs little memory beyond itself and the result', () => {
  const hour = sw.full([1, 3600 * 8000], 0.25);
  const spectra = sw.ones([129, 1], { dtype: 'complex64' }).expand(129, hour.numel() / 128);
  // In the order of their results' shares of the input, since the heap never shrinks.
  const calls = [
    [0, () => audio.loudness(hour, 8000)],
    [0.1, () => audio.kaldi.fbank(hour, { snipEdges: false, frameShift: 20, dither: 1 })],
    [0.4, () => audio.resample(hour, 44100, 15999)],
    [0.7, () => audio.melSpectrogram(hour)],
    [1, () => audio.inverseSpectrogram(spectra, null, 0, null, 256, 128, 256, false)],
    [1, () => audio.filtfilt(hour, sw.tensor([1, 0.5]), sw.tensor([1, 1]))],
    [1, () => audio.fftconvolve(hour, sw.ones(1, 500))],
  ];
  for (const [share, call] of calls) {
    sw.empty(Math.ceil((share + 0.1) * hour.numel())).dispose();
    const before = heapBytes();
    sw.scope(() => void call());
    expect([String(call), heapBytes()]).toEqual([String(call), before]);
  }
  hour.dispose();
});

test('tables are dropped and made again, in bounded memory, and are no leak', () => {
  const sound = sw.randn(1, 900);
  const calls = (i) => [
    audio.resample(sound, 4410, 1601 + 2 * i),
    audio.mfcc(sound, { nMels: 40 + i }),
    audio.kaldi.mfcc(sound, { lowFreq: i }),
  ];
  const expected = calls(0);
  const before = heapBytes();
  for (let i = 1; i < 40; i++) withoutLeaks(() => calls(i));
  expect(heapBytes()).toBe(before);
  calls(0).forEach((result, i) => assertSame(result, expected[i]));
});

test.each([
  [44100, 15999],
  [15999, 44100],
  [48000, 16000],
  [8000, 48000],
])('a tone stays the same tone from %d to %d', (from, to) => {
  const result = audio.resample(tone(440, from, 3 * from).float(), from, to, 32, 0.9, 'sinc_interp_kaiser');
  assertSame(
    result.get('500:-500'),
    tone(440, to, 3 * to)
      .float()
      .get('500:-500'),
    1,
  );
});

test("the count of results is torchaudio's, which is rounded to float32 first", () => {
  // These give 480000.36 and 480037.007 results.
  const counts = [1323001, 1323102].map((count) => audio.resample(sw.zeros(count), 44100, 16000).size(0));
  expect(counts).toEqual([480001, 480037]);
});

test.each([
  ['float32', [1, -1.8, 0.81], [0.01, 0.02, 0.01]],
  ['float32', [2, 0.3, -0.2, 0.1, 0, 0.4, 0.1, -0.1, 0.2, 0.1, 0.1], [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1]],
  ['float32', [1, ...new Array(1500).fill(0)], Array.from({ length: 1501 }, (_, i) => Math.sin(i) / 30)],
  ['float64', [1, -0.5, 0.25, 0], [1, 2, 3, 4]],
])('lfilter follows its recurrence across blocks, in %s, case %#', (dtype, ...lists) => {
  const [a, b] = lists.map((list) => sw.tensor(list, { dtype }));
  const sound = sw.randn(4001, { dtype });
  const [x, poles, zeros] = [sound, a, b].map((tensor) => tensor.toTypedArray());
  const y = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) {
    for (let k = Math.min(i, poles.length - 1); k >= 0; k--) y[i] += zeros[k] * x[i - k] - (k && poles[k] * y[i - k]);
    y[i] /= poles[0];
  }
  assertSame(audio.lfilter(sound, a, b, false), sw.tensor(y, { dtype }), 2);
  const backwards = audio.lfilter(audio.lfilter(sound, a, b, false).flip(0), a, b).flip(0);
  assertSame(audio.filtfilt(sound, a, b), backwards);
});

test.each([400, 401, 524, 16384])('a long spectrogram with frames of %d is that of stft', (n) => {
  const [sound, window] = [sw.randn(2, 40000), sw.hannWindow(n)];
  const expected = sound.stft(n, n >> 1, { window, normalized: true, returnComplex: true });
  assertSame(audio.spectrogram(sound, 0, window, n, n >> 1, n, null, 'frame_length'), expected, 1);
  assertSame(audio.spectrogram(sound, 0, window, n, n >> 1, n, 1, 'frame_length'), expected.abs(), 1);
});

test.each([
  [400, 160, true, null],
  [401, 401, false, null],
  [64, 7, true, 50000],
  [256, 100, true, 200000],
])('a long inverseSpectrogram with frames of %d every %d is istft', (n, hop, center, length) => {
  const window = sw.hammingWindow(n);
  const spectra = sw
    .randn(2, 150000)
    .stft(n, hop, { window, center, returnComplex: true })
    .mul(sw.rand(1 + (n >> 1), 1));
  const expected = spectra.istft(n, hop, { window, center, length });
  assertSame(audio.inverseSpectrogram(spectra, length, 0, window, n, hop, n, false, center), expected, 1);
});

test.each([1, 37, 900])('fftconvolve joins its blocks, with %d taps', (taps) => {
  const [x, y] = [sw.randn(150001), sw.randn(taps).div(Math.sqrt(taps))];
  const expected = sw.conv1d(x.view(1, -1), y.flip(0).view(1, 1, -1), { padding: taps - 1 }).get(0);
  assertSame(audio.fftconvolve(x, y), expected, 2);
  assertSame(audio.fftconvolve(y, x, 'valid'), expected.narrow(0, taps - 1, 150002 - taps), 2);
});

test("loudness gives the standard's -3.01 for a full sine of 997 Hz, and gates out silence", () => {
  const quiet = tone(997, 48000, 480000).mul(0.1).float().unsqueeze(0);
  expect(Math.abs(audio.loudness(quiet, 48000).item() + 23.01)).toBeLessThan(0.1);
  expect(Math.abs(audio.loudness(sw.pad(quiet, [0, 480000]), 48000).item() + 23.01)).toBeLessThan(0.2);
});

test('dither draws from its generator alone, and a refused call draws nothing', () => {
  const sound = sw.zeros(1, 1000);
  const generator = new sw.Generator().manualSeed(3);
  const before = sw.getRngState();
  assertRefused(() => audio.kaldi.fbank(sound, { dither: 1, generator, highFreq: 9000 }), 'argument');
  const dithered = audio.kaldi.fbank(sound, { dither: 1, generator });
  assertSame(sw.getRngState(), before);
  sw.manualSeed(3);
  assertSame(dithered, audio.kaldi.fbank(sound, { dither: 1 }));
  assertSame(generator.getState(), sw.getRngState());
});

test('integer samples are refused, with the way to scale them', () => {
  const [pcm, bytes, one] = [sw.zeros([1, 800], { dtype: 'int16' }), sw.zeros([9], { dtype: 'uint8' }), sw.ones(1)];
  const calls = [
    () => audio.resample(pcm, 2, 2),
    () => audio.spectrogram(pcm, 0, null, 8, 4, 8, 2, false),
    () => audio.melSpectrogram(pcm),
    () => audio.kaldi.fbank(pcm),
    () => audio.lfilter(pcm, one, one),
    () => audio.lowpassBiquad(pcm, 8000, 100),
    () => audio.preemphasis(pcm),
    () => audio.loudness(pcm, 800),
    () => audio.fftconvolve(pcm, pcm),
    () => audio.muLawEncoding(pcm, 256),
  ];
  for (const call of calls) assertRefused(call, 'dtype', /not int16; scale them with \.float\(\)\.div\(32768\)$/);
  assertRefused(() => audio.mfcc(bytes), 'dtype', /\.float\(\)\.div\(128\)\.sub\(1\)$/);
});

test.each([0, -8000, 8000.5, NaN])('a rate of %d is refused by name', (rate) => {
  const sound = sw.zeros(1, 8000);
  assertRefused(() => audio.resample(sound, 8000, rate), 'argument', /newFreq/);
  assertRefused(() => audio.melSpectrogram(sound, { sampleRate: rate }), 'argument', /sampleRate/);
  assertRefused(() => audio.melscaleFbanks(9, 0, 100, 3, rate), 'argument', /sampleRate/);
  assertRefused(() => audio.highpassBiquad(sound, rate, 100), 'argument', /sampleRate/);
  assertRefused(() => audio.loudness(sound, rate), 'argument', /sampleRate/);
  assertRefused(() => audio.kaldi.fbank(sound, { sampleFrequency: rate }), 'argument', /sampleFrequency/);
});

test.each(['windowFn', 'wkwargs', 'onesided', 'melkwargs', 'dctType'])("torchaudio's %s is refused by name", (name) => {
  const sound = sw.zeros(800);
  assertRefused(() => audio.mfcc(sound, { [name]: 2 }), 'argument', new RegExp(`unknown keyword '${name}'`));
});

test('an empty batch or signal gives an empty result', () => {
  const [none, silent] = [sw.zeros(0, 800), sw.zeros(2, 0)];
  const shapes = [
    audio.resample(none, 2, 1),
    audio.resample(silent, 2, 1),
    audio.mfcc(none),
    audio.deemphasis(silent),
    audio.fftconvolve(none, sw.ones(1, 3)),
  ].map(({ shape }) => shape.join());
  expect(shapes).toEqual(['0,400', '2,0', '0,40,5', '2,0', '0,802']);
});
