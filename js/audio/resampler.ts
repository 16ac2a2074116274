import { labelled, newTensor } from '../data/access';
import { copyIn } from '../data/data-in';
import { toBytes } from '../data/data-out';
import * as schemas from '../generated/audio-schemas';
import { scope } from '../memory/lifetime';
import type { ResamplingMethod } from '../ops/audio';
import { call } from '../runtime/call';
import { checkKeywords } from '../runtime/checks';
import type { DType } from '../tensor/dtypes';
import { checkTensor, type Tensor } from '../tensor/tensor';

/** The optional arguments of `resample`. */
export interface ResamplerOptions {
  lowpassFilterWidth?: number;
  rolloff?: number;
  resamplingMethod?: ResamplingMethod;
  beta?: number | null;
}

const KEYWORDS = ['lowpassFilterWidth', 'rolloff', 'resamplingMethod', 'beta'] as const;

const chunkOp = /* @__PURE__ */ labelled(schemas.resampleChunk);

/** The samples that later results still need. They are no tensor, so that no scope owns them and nothing frees them. */
interface Past {
  readonly bytes: Uint8Array;
  readonly dtype: DType;
  readonly shape: readonly number[];
  /** How many samples the stream has had. */
  readonly received: number;
}

/**
 * Resamples a stream. The results of each `push` and of a last `flush`, joined, are `resample` of the whole, bit for bit.
 * It belongs to no scope and needs no clean-up.
 */
export class Resampler {
  readonly #filter: readonly unknown[];
  /** Replaced whole, so that a call that is refused or interrupted leaves the stream as it was. */
  #past: Past | undefined;

  constructor(origFreq: number, newFreq: number, keywords?: ResamplerOptions) {
    const options = checkKeywords('Resampler', keywords, KEYWORDS);
    const filter: unknown[] = [origFreq, newFreq, ...KEYWORDS.map((name) => options[name])];
    // An empty stream checks the arguments, and makes the filter before any deadline.
    scope(() => void call(chunkOp('Resampler'), [newTensor('Resampler', 0, 'float32'), undefined, 0, true, ...filter]));
    // A tensor that stands for a number may be gone by the next call.
    this.#filter = filter.map((value) => (typeof value === 'object' && value ? (value as Tensor).item() : value));
  }

  /**
   * Takes the next samples, `[..., time]`, and gives the results that they complete, which may be none. All chunks of a
   * stream have the same dtype and leading sizes.
   */
  push(chunk: Tensor): Tensor {
    checkTensor('push', chunk);
    return scope(() => {
      const [results, rest] = this.#step('push', chunk, false);
      const received = (this.#past?.received ?? 0) + chunk.size(-1);
      this.#past = { bytes: toBytes(rest), dtype: rest.dtype, shape: [...rest.shape], received };
      return results;
    });
  }

  /** Gives the results that remain, as if silence followed. The next `push` starts a new stream. */
  flush(): Tensor {
    const { dtype = 'float32', shape = [0] } = this.#past ?? {};
    return scope(() => {
      const [results] = this.#step('flush', newTensor('flush', [...shape.slice(0, -1), 0], dtype), true);
      this.#past = undefined;
      return results;
    });
  }

  #step(label: string, chunk: Tensor, isLast: boolean) {
    const past = this.#past;
    const held = past && copyIn(label, past.bytes, past.dtype, past.shape);
    return call(chunkOp(label), [chunk, held, past?.received ?? 0, isLast, ...this.#filter]) as [Tensor, Tensor];
  }
}
