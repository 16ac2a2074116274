// The calls of docs/audio.md give the answers of librosa and transformers, which record.py recorded.
const sw = require('stridewise');
const { kaldi, melscaleFbanks, melSpectrogram } = require('stridewise/audio');
const recorded = require('./libraries.json');

const answer = (name) =>
  sw.fromBytes(Buffer.from(recorded[name].bytes, 'base64'), { dtype: 'float32', shape: recorded[name].shape });

const LIBROSA = { nFft: 2048, hopLength: 512, padMode: 'constant', norm: 'slaney', melScale: 'slaney' };

test.each([
  ['librosa', () => melscaleFbanks(128 / 2 + 1, 0, 22050 / 2, 12, 22050, 'slaney', 'slaney').T],
  ['librosa, htk', () => melscaleFbanks(100 / 2 + 1, 60, 7000, 9, 16000, null, 'htk').T],
  ['librosa, spectrogram', () => melSpectrogram(answer('sound'), { sampleRate: 22050, ...LIBROSA })],
  ['transformers', () => melscaleFbanks(65, 0, 8000, 10, 16000)],
  ['transformers, slaney', () => melscaleFbanks(201, 0, 8000, 20, 16000, 'slaney', 'slaney')],
  ['transformers, kaldi', () => melscaleFbanks(65, 20, 7600, 10, 16000, null, 'htk')],
  ['transformers, fbank', () => kaldi.fbank(answer('sound').unsqueeze(0), { numMelBins: 80 }).T],
])('%s', (name, call) => {
  const expected = answer(name);
  sw.testing.assertClose(call(), expected, { rtol: 1e-5, atol: 1e-5 * expected.abs().max().item() });
});
