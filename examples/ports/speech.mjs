// Whisper's log-mel features of 16 kHz audio. The original is speech.py.
import * as sw from 'stridewise';
import { melSpectrogram } from 'stridewise/audio';

const RATE = 16000;

/**
 * The features `[mels, samples / 160]` of a Float32Array, which is first padded or cut to `samples`. Whisper has 80
 * mels, and from large-v3 on 128.
 */
export function logMel(audio, mels = 80, samples = 30 * RATE) {
  const padded = sw.pad(sw.tensor(audio), [0, samples - audio.length]);
  const powers = melSpectrogram(padded, {
    sampleRate: RATE,
    nFft: 400,
    hopLength: 160,
    nMels: mels,
    norm: 'slaney',
    melScale: 'slaney',
  });
  const levels = powers.get('...', ':-1').clamp({ min: 1e-10 }).log10();
  return sw.maximum(levels, levels.max().sub(8)).add(4).div(4).toTypedArray();
}
