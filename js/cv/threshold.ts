import * as ops from '../generated/cv';
import { takeNumbers, withResult } from './results';
import type { Tensor } from '../tensor/tensor';

/** The threshold that was used, and the picture with each element compared to it. */
export const threshold: typeof ops.threshold = /* @__PURE__ */ withResult(
  ops.threshold,
  ([level, picture]: Tensor[]) => [takeNumbers(level)[0], picture],
);
