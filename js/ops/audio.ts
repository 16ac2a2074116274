// Sound: `stridewise/audio`
import type { Tensor } from '../tensor/tensor';

/** The window on the resampler's sinc. */
export type ResamplingMethod = 'sinc_interp_hann' | 'sinc_interp_kaiser';
/** How a signal is extended, so that its frames can be centred. */
export type SignalPadding = 'constant' | 'reflect' | 'replicate' | 'circular';
/** What a spectrogram is divided by: the window's L2 norm, as for `true`, or the root of the frame's length. */
export type SpectrumNorm = boolean | 'window' | 'frame_length';
/** HTK's mel scale is one logarithmic formula, and Slaney's is linear below 1 kHz. */
export type MelScale = 'htk' | 'slaney';

export namespace audio {
  /**
   * `[..., time]` at another rate, through a sinc with `lowpassFilterWidth` zeros on each side, 6 by default. Equal rates
   * give a view. The weights are exact, where torchaudio's float32 ones lose digits for rates with a small common divisor.
   * @forms function
   */
  export declare function resample(
    waveform: Tensor,
    origFreq: number,
    newFreq: number,
    lowpassFilterWidth?: number,
    rolloff?: number,
    resamplingMethod?: ResamplingMethod,
    beta?: number | null,
  ): Tensor;

  /**
   * One step of a `Resampler`.
   * @forms internal
   */
  export declare function resampleChunk(
    chunk: Tensor,
    past: Tensor | undefined,
    received: number,
    isLast: boolean,
    origFreq: number,
    newFreq: number,
    lowpassFilterWidth?: number,
    rolloff?: number,
    resamplingMethod?: ResamplingMethod,
    beta?: number | null,
  ): Tensor[];

  /**
   * The magnitudes of `stft` to the given `power`, as `[..., frequencies, frames]`, or its complex values for `null`. The
   * waveform is real, and first gets `pad` zeros at each end. `normalized` divides by the norm of the window, or by the
   * root of `nFft` for `'frame_length'`.
   * @forms function
   */
  export declare function spectrogram(
    waveform: Tensor,
    pad: number,
    window: Tensor | null,
    nFft: number,
    hopLength: number | null,
    winLength: number | null,
    power: number | null,
    normalized: SpectrumNorm,
    center?: boolean,
    padMode?: SignalPadding,
    onesided?: boolean,
  ): Tensor;

  /**
   * The waveform of a complex `spectrogram` that was made with the same arguments, cut or padded to `length`.
   * @forms function
   * @complex
   */
  export declare function inverseSpectrogram(
    spectrogram: Tensor,
    length: number | null,
    pad: number,
    window: Tensor | null,
    nFft: number,
    hopLength: number | null,
    winLength: number | null,
    normalized: SpectrumNorm,
    center?: boolean,
    padMode?: SignalPadding,
    onesided?: boolean,
  ): Tensor;

  /**
   * Triangular filters `[nFreqs, nMels]`, evenly spaced on a mel scale, which is `'htk'` by default. The `norm` `'slaney'`
   * gives them equal areas.
   * @forms function
   */
  export declare function melscaleFbanks(
    nFreqs: number,
    fMin: number,
    fMax: number,
    nMels: number,
    sampleRate: number,
    norm?: 'slaney' | null,
    melScale?: MelScale,
  ): Tensor;

  /**
   * torchaudio's transform `MelSpectrogram`, which gives `[..., nMels, frames]`. By default, 128 filters sum the powers of
   * frames of 400 samples at 16 kHz, half a window apart. In place of `windowFn` and `wkwargs` it takes the `window` itself,
   * which is Hann's by default.
   * @forms function
   */
  export declare function melSpectrogram(
    waveform: Tensor,
    keywords?: {
      sampleRate?: number;
      nFft?: number;
      winLength?: number | null;
      hopLength?: number | null;
      fMin?: number;
      fMax?: number | null;
      pad?: number;
      nMels?: number;
      window?: Tensor | null;
      power?: number;
      normalized?: SpectrumNorm;
      center?: boolean;
      padMode?: SignalPadding;
      norm?: 'slaney' | null;
      melScale?: MelScale;
    },
  ): Tensor;

  /**
   * torchaudio's transform `MFCC`, which gives `[..., nMfcc, frames]`, with the entries of `melkwargs` as keywords. So `norm`
   * is that of the mel filters, and the cosine transform is always the orthonormal one of type 2.
   * @forms function
   */
  export declare function mfcc(
    waveform: Tensor,
    keywords?: {
      nMfcc?: number;
      logMels?: boolean;
      sampleRate?: number;
      nFft?: number;
      winLength?: number | null;
      hopLength?: number | null;
      fMin?: number;
      fMax?: number | null;
      pad?: number;
      nMels?: number;
      window?: Tensor | null;
      power?: number;
      normalized?: SpectrumNorm;
      center?: boolean;
      padMode?: SignalPadding;
      norm?: 'slaney' | null;
      melScale?: MelScale;
    },
  ): Tensor;

  /**
   * The matrix `[nMels, nMfcc]` of the cosine transform of type 2.
   * @forms function
   */
  export declare function createDct(nMfcc: number, nMels: number, norm: 'ortho' | null): Tensor;

  /**
   * `multiplier * (log10(max(x, amin)) - dbMultiplier)`. No level is then left more than `topDb` below the highest of the last
   * three dims.
   * @forms function
   * @fusion defers
   */
  export declare function amplitudeToDB(
    x: Tensor,
    multiplier: number,
    amin: number,
    dbMultiplier: number,
    topDb?: number | null,
  ): Tensor;

  /**
   * `ref * 10 ** (x / 10 * power)`, which torchaudio calls `DB_to_amplitude`.
   * @forms function
   * @fusion defers
   */
  export declare function dbToAmplitude(x: Tensor, ref: number, power: number): Tensor;

  /**
   * The slope along the last dim, fitted to `winLength` values, 5 by default. The default `mode` is `'replicate'`.
   * @forms function
   */
  export declare function computeDeltas(specgram: Tensor, winLength?: number, mode?: SignalPadding): Tensor;

  /**
   * `[..., time, features]` less the mean of a window of frames, and with `normVars` divided by its deviation. A single
   * frame keeps its shape, which torchaudio squeezes.
   * @forms function
   */
  export declare function slidingWindowCmn(
    specgram: Tensor,
    cmnWindow?: number,
    minCmnWindow?: number,
    center?: boolean,
    normVars?: boolean,
  ): Tensor;

  /**
   * Each sample less `coeff` times the one before, 0.97 by default.
   * @forms function
   */
  export declare function preemphasis(waveform: Tensor, coeff?: number): Tensor;

  /**
   * The inverse of `preemphasis`, clamped to -1 and 1.
   * @forms function
   */
  export declare function deemphasis(waveform: Tensor, coeff?: number): Tensor;

  /**
   * A recursive filter along the last dim. Unlike in SciPy, the denominator comes first, and results are clamped to -1 and 1
   * unless `clamp` is false. Coefficients `[filters, n]` each take one of `[..., filters, time]`, or every signal if `batching`
   * is false. A float32 recursion runs in float64 until it nears overflow, so it rounds less than torchaudio's.
   * @forms function
   */
  export declare function lfilter(
    waveform: Tensor,
    aCoeffs: Tensor,
    bCoeffs: Tensor,
    clamp?: boolean,
    batching?: boolean,
  ): Tensor;

  /**
   * `lfilter` forwards and then backwards, which shifts no phase. Unlike SciPy's, it does not pad.
   * @forms function
   */
  export declare function filtfilt(waveform: Tensor, aCoeffs: Tensor, bCoeffs: Tensor, clamp?: boolean): Tensor;

  /**
   * `lfilter` of the second order, clamped to -1 and 1.
   * @forms function
   */
  export declare function biquad(
    waveform: Tensor,
    b0: number,
    b1: number,
    b2: number,
    a0: number,
    a1: number,
    a2: number,
  ): Tensor;

  /**
   * A `biquad` that passes the frequencies below `cutoffFreq`. `Q` is 0.707 by default.
   * @forms function
   */
  export declare function lowpassBiquad(waveform: Tensor, sampleRate: number, cutoffFreq: number, Q?: number): Tensor;

  /**
   * A `biquad` that passes the frequencies above `cutoffFreq`. `Q` is 0.707 by default.
   * @forms function
   */
  export declare function highpassBiquad(waveform: Tensor, sampleRate: number, cutoffFreq: number, Q?: number): Tensor;

  /**
   * The loudness of `[..., channels, time]` in LKFS, by ITU-R BS.1770-4. It needs 0.4 s of sound, and is NaN for silence.
   * @forms function
   */
  export declare function loudness(waveform: Tensor, sampleRate: number): Tensor;

  /**
   * The convolution of the last dims, whose leading dims broadcast. `'same'` keeps the length of `x`, and `'valid'` only the
   * results of a whole overlap. It works in blocks, so a NaN spoils those near it, and not all as in torchaudio.
   * @forms function
   */
  export declare function fftconvolve(x: Tensor, y: Tensor, mode?: 'full' | 'valid' | 'same'): Tensor;

  /**
   * Samples from -1 to 1 as int64 codes below `quantizationChannels`.
   * @forms function
   */
  export declare function muLawEncoding(x: Tensor, quantizationChannels: number): Tensor;

  /**
   * The samples that the codes of `muLawEncoding` stand for.
   * @forms function
   * @fusion defers
   */
  export declare function muLawDecoding(xMu: Tensor, quantizationChannels: number): Tensor;
}
