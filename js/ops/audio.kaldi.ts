// Kaldi's features.
import type { Generator } from '../random/generator';
import type { Tensor } from '../tensor/tensor';

/** The window on each frame. Kaldi's own, `'povey'`, is Hann's to the power 0.85. */
export type KaldiWindow = 'povey' | 'hamming' | 'hanning' | 'rectangular' | 'blackman';

export namespace audio.kaldi {
  /**
   * Kaldi's log-mel features `[frames, numMelBins]` of one `channel` of `[channels, time]`. The defaults are torchaudio's:
   * 23 bins, and frames of 25 ms every 10 ms at 16 kHz. Models that Kaldi trained expect samples times 32768. `dither`
   * draws from `generator`, and adds the noise that PyTorch would.
   * @forms function
   */
  export declare function fbank(
    waveform: Tensor,
    keywords?: {
      useLogFbank?: boolean;
      usePower?: boolean;
      blackmanCoeff?: number;
      channel?: number;
      dither?: number;
      energyFloor?: number;
      frameLength?: number;
      frameShift?: number;
      highFreq?: number;
      htkCompat?: boolean;
      lowFreq?: number;
      minDuration?: number;
      numMelBins?: number;
      preemphasisCoefficient?: number;
      rawEnergy?: boolean;
      removeDcOffset?: boolean;
      roundToPowerOfTwo?: boolean;
      sampleFrequency?: number;
      snipEdges?: boolean;
      subtractMean?: boolean;
      useEnergy?: boolean;
      vtlnHigh?: number;
      vtlnLow?: number;
      vtlnWarp?: number;
      windowType?: KaldiWindow;
      generator?: Generator | null;
    },
  ): Tensor;

  /**
   * Kaldi's cepstra `[frames, numCeps]` of the features that `fbank` gives.
   * @forms function
   */
  export declare function mfcc(
    waveform: Tensor,
    keywords?: {
      cepstralLifter?: number;
      numCeps?: number;
      blackmanCoeff?: number;
      channel?: number;
      dither?: number;
      energyFloor?: number;
      frameLength?: number;
      frameShift?: number;
      highFreq?: number;
      htkCompat?: boolean;
      lowFreq?: number;
      minDuration?: number;
      numMelBins?: number;
      preemphasisCoefficient?: number;
      rawEnergy?: boolean;
      removeDcOffset?: boolean;
      roundToPowerOfTwo?: boolean;
      sampleFrequency?: number;
      snipEdges?: boolean;
      subtractMean?: boolean;
      useEnergy?: boolean;
      vtlnHigh?: number;
      vtlnLow?: number;
      vtlnWarp?: number;
      windowType?: KaldiWindow;
      generator?: Generator | null;
    },
  ): Tensor;
}
