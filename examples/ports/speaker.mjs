// The Kaldi features that speaker models take, from 16-bit stereo at 44.1 kHz. The original is speaker.py.
import * as sw from 'stridewise';
import { kaldi, resample } from 'stridewise/audio';

/** The features `[frames, 80]` of an Int16Array in which left and right samples alternate. */
export function speakerFeatures(pcm) {
  const mono = sw.tensor(pcm).view(-1, 2).float().div(32768).mean(1);
  const speech = resample(mono, 44100, 16000);
  const features = kaldi.fbank(speech.get(null).mul(32768), { numMelBins: 80, windowType: 'hamming' });
  return features.sub(features.mean(0)).toTypedArray();
}
