import './tensor/methods';
import * as testing from './tensor/testing';
import './tensor/tensor-access';

export * from './tensor/constants';
export { asTensor, fromBytes, tensor, type DataOptions } from './data/data-in';
export type { DType, TypedArray, TypedArrayOf } from './tensor/dtypes';
export { TensorError, type ErrorCode } from './runtime/errors';
export { fromImageData, fromOnnx, toImageData, toOnnx, type OnnxTensor, type Pixels } from './data/exchange';
export * from './generated/ops';
export { keep, scope } from './memory/lifetime';
export type { Wait } from './memory/wait';
export {
  defaultGenerator,
  Generator,
  getRngState,
  initialSeed,
  manualSeed,
  seed,
  setRngState,
} from './random/generator';
export { slice, type Slice } from './tensor/slice';
export { memory } from './memory/block';
export { isTensor, sharesStorage, Tensor, type NestedList } from './tensor/tensor';
export {
  /** PyTorch's `torch.testing`. */
  testing,
};
export { getNumThreads, setNumThreads } from './runtime/threads';
export { finfo, type FloatInfo, iinfo, type IntegerInfo } from './tensor/type-info';
export type * from './tensor/types';
