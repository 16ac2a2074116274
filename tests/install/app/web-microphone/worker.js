/* global AudioWorkletProcessor, registerProcessor, sampleRate */
import * as sw from 'stridewise';
import { melSpectrogram, Resampler } from 'stridewise/audio';

const MEL = { nFft: 400, hopLength: 160, nMels: 80, center: false };
/** Memory is looked at after every so many quanta. */
const PERIOD = 10_000;

class Features extends AudioWorkletProcessor {
  resampler = new Resampler(sampleRate, 16000);
  pending = sw.zeros(0);
  quanta = 0;
  /** How many frames were loudest in each band. */
  peaks = {};
  memory = [];

  constructor({ processorOptions }) {
    super();
    this.lastQuantum = processorOptions.quanta;
  }

  process([[input]]) {
    sw.scope(() => {
      let samples = sw.cat([this.pending, this.resampler.push(sw.tensor(input))]);
      if (samples.length >= MEL.nFft) {
        const band = melSpectrogram(samples, MEL).argmax().item();
        this.peaks[band] = (this.peaks[band] ?? 0) + 1;
        samples = samples.get(sw.slice(MEL.hopLength, null));
      }
      this.pending.dispose();
      this.pending = sw.keep(samples);
    });
    if (++this.quanta % PERIOD === 0) {
      this.memory.push({ held: sw.memory().bytes, heap: this.pending.withData(({ buffer }) => buffer.byteLength) });
    }
    if (this.quanta === this.lastQuantum) this.port.postMessage({ peaks: this.peaks, memory: this.memory });
    return true;
  }
}

registerProcessor('features', Features);
