// Sound, for half a minute and for a chunk of 100 ms. Python needs torchaudio and SciPy.
import * as audio from '../../dist/audio.mjs';

const WHISPER = { nFft: 400, hopLength: 160, nMels: 80, norm: 'slaney', melScale: 'slaney' };

/** Butterworth lowpass filters at a quarter of the highest frequency, as `[b, a]`. */
const BUTTERWORTH = {
  2: [
    [0.0976311, 0.195262, 0.0976311],
    [1, -0.942809, 0.333333],
  ],
  6: [
    [0.00105165, 0.00630988, 0.0157747, 0.0210329, 0.0157747, 0.00630988, 0.00105165],
    [1, -2.97853, 4.13608, -3.25976, 1.51728, -0.391117, 0.043357],
  ],
};

function rowsFor({ size, floats, ints, custom }, seconds) {
  const sound = (rate = 16000, channels = 1) => floats([channels, size(rate * seconds)], -0.4, 0.4);
  const frames = size(100 * seconds);
  const list = (values) => custom([values.length], 'float32', (_, i) => values[i]);
  const hann = (n) => custom([n], 'float32', (_, i) => Math.sin((Math.PI * i) / n) ** 2);

  /** A call whose arguments after `x` are spelled alike in both languages. */
  const plain = (name, python, x, ...args) => ({
    inputs: { x },
    sw: ({ x }) => audio[name](x, ...args),
    torch: `torchaudio.functional.${python}(x, ${args.join(', ')})`,
  });
  /** A transform is timed once it has made its tables. */
  const transform = (name, args) => `run = torchaudio.transforms.${name}(${args})\n---\nrun(x)`;

  const resample = (from, to, channels, width = 6) => ({
    inputs: { x: sound(from, channels) },
    sw: ({ x }) => audio.resample(x, from, to, width),
    torch: [
      `torchaudio.functional.resample(x, ${from}, ${to}, ${width})`,
      transform('Resample', `${from}, ${to}, lowpass_filter_width=${width}`),
    ],
  });
  const spectrogram = (n, hop, power) => ({
    inputs: { x: sound(), window: hann(n) },
    sw: ({ x, window }) => audio.spectrogram(x, 0, window, n, hop, n, power, false),
    torch: `torchaudio.functional.spectrogram(x, 0, window, ${n}, ${hop}, ${n}, ${power ?? 'None'}, False)`,
  });
  const melSpectrogram = (sampleRate, keywords) => ({
    inputs: { x: sound(sampleRate) },
    sw: ({ x }) => audio.melSpectrogram(x, { sampleRate, ...keywords }),
    torch: transform(
      'MelSpectrogram',
      `${sampleRate}, ${keywords.nFft}, None, ${keywords.hopLength}, n_mels=${keywords.nMels}, norm='slaney', mel_scale='slaney'`,
    ),
    transformers({ x }, { mel_filter_bank, spectrogram, window_function }) {
      const { nFft, hopLength, nMels } = keywords;
      const filters = mel_filter_bank(nFft / 2 + 1, nMels, 0, sampleRate / 2, sampleRate, 'slaney', 'slaney');
      const window = window_function(nFft, 'hann');
      return () => spectrogram(x, window, nFft, hopLength, { power: 2, mel_filters: filters });
    },
  });
  /** torchaudio's own recursion is a loop in Python where it has no C++ extension, so SciPy's stands in. */
  const scipy = (code) => `x, a, b = x.numpy(), a.numpy(), b.numpy()\nlfilter = scipy.signal.lfilter\n---\n${code}`;
  const filter = ([b, a], channels) => ({ x: sound(16000, channels), a: list(a), b: list(b) });
  const lfilter = (coefficients, channels) => ({
    inputs: filter(coefficients, channels),
    sw: ({ x, a, b }) => audio.lfilter(x, a, b, false),
    torch: scipy('lfilter(b, a, x)'),
  });
  const fftconvolve = (taps) => ({
    inputs: { x: sound(), y: floats([1, size(taps)], -0.05, 0.05) },
    sw: ({ x, y }) => audio.fftconvolve(x, y),
    torch: 'torchaudio.functional.fftconvolve(x, y)',
  });

  return {
    'resample 44.1 to 16 kHz': resample(44100, 16000, 1),
    'resample 48 to 16 kHz, stereo': resample(48000, 16000, 2),
    'resample 16 to 44.1 kHz': resample(16000, 44100, 1),
    'resample 8 to 16 kHz': resample(8000, 16000, 1),
    'resample 44.1 to 48 kHz, 64 zeros': resample(44100, 48000, 1, 64),
    'spectrogram, powers of 400': spectrogram(400, 160, 2),
    'spectrogram, magnitudes of 1024': spectrogram(1024, 256, 1),
    'spectrogram, complex of 512': spectrogram(512, 128, null),
    'inverseSpectrogram of 512': {
      inputs: { x: floats([frames, 257], -1, 1, 'complex64'), window: hann(512) },
      sw: ({ x, window }) => audio.inverseSpectrogram(x.mT, null, 0, window, 512, 160, 512, false),
      torch: 'torchaudio.functional.inverse_spectrogram(x.mT, None, 0, window, 512, 160, 512, False)',
    },
    "melSpectrogram, Whisper's": melSpectrogram(16000, WHISPER),
    'melSpectrogram, 128 of 2048': melSpectrogram(44100, { ...WHISPER, nFft: 2048, hopLength: 512, nMels: 128 }),
    mfcc: {
      inputs: { x: sound() },
      sw: ({ x }) => audio.mfcc(x, { nMfcc: 13, hopLength: 160, nMels: 40 }),
      torch: transform('MFCC', 'n_mfcc=13, melkwargs=dict(hop_length=160, n_mels=40)'),
      tolerance: 1e-3,
    },
    'kaldi.fbank': {
      inputs: { x: sound() },
      sw: ({ x }) => audio.kaldi.fbank(x, { numMelBins: 80 }),
      torch: 'torchaudio.compliance.kaldi.fbank(x, num_mel_bins=80)',
      transformers({ x }, { mel_filter_bank, spectrogram, window_function }) {
        const window = window_function(400, 'povey', { periodic: false });
        const options = { fft_length: 512, power: 2, center: false, preemphasis: 0.97, remove_dc_offset: true };
        options.mel_filters = mel_filter_bank(257, 80, 20, 8000, 16000, null, 'kaldi', true);
        Object.assign(options, { log_mel: 'log', mel_floor: 2 ** -23, transpose: true });
        return () => spectrogram(x, window, 400, 160, options);
      },
      // A narrow filter may get next to nothing from noise, and then holds mostly rounding.
      tolerance: 2e-3,
    },
    'kaldi.mfcc': {
      inputs: { x: sound() },
      sw: ({ x }) => audio.kaldi.mfcc(x),
      torch: 'torchaudio.compliance.kaldi.mfcc(x)',
      tolerance: 2e-3,
    },
    'lfilter, order 2': lfilter(BUTTERWORTH[2], 1),
    'lfilter, order 6, stereo': lfilter(BUTTERWORTH[6], 2),
    filtfilt: {
      inputs: filter(BUTTERWORTH[2], 1),
      sw: ({ x, a, b }) => audio.filtfilt(x, a, b, false),
      torch: scipy('lfilter(b, a, lfilter(b, a, x)[:, ::-1])[:, ::-1]'),
    },
    lowpassBiquad: {
      inputs: filter(BUTTERWORTH[2], 1),
      sw: ({ x }) => audio.lowpassBiquad(x, 16000, 2000, Math.SQRT1_2),
      torch: scipy('lfilter(b, a, x).clip(-1, 1)'),
    },
    preemphasis: plain('preemphasis', 'preemphasis', sound(), 0.97),
    'fftconvolve, 100 taps': fftconvolve(100),
    'fftconvolve, 8000 taps': fftconvolve(8000),
    amplitudeToDB: plain('amplitudeToDB', 'amplitude_to_DB', floats([201, frames], 0, 9), 10, 1e-10, 0, 80),
    dbToAmplitude: plain('dbToAmplitude', 'DB_to_amplitude', floats([201, frames], -80, 20), 1, 0.5),
    computeDeltas: plain('computeDeltas', 'compute_deltas', floats([80, frames]), 5),
    slidingWindowCmn: plain('slidingWindowCmn', 'sliding_window_cmn', floats([frames, 80]), 600),
    // A level on the edge of a code may round either way.
    muLawEncoding: { ...plain('muLawEncoding', 'mu_law_encoding', sound(), 256), tolerance: 0.05 },
    muLawDecoding: plain('muLawDecoding', 'mu_law_decoding', ints(sound().shape, 256), 256),
  };
}

export default (kit) =>
  Object.fromEntries(
    Object.entries({ '30 s': 30, '100 ms': 0.1 }).flatMap(([length, seconds]) =>
      Object.entries(rowsFor(kit, seconds)).map(([name, row]) => [`${name}, ${length}`, row]),
    ),
  );
