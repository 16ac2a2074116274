import './methods';

export { fromBytes, tensor, type DataOptions } from './data-in';
export type { DType, TypedArray } from './dtypes';
export { TensorError, type ErrorCode } from './errors';
export { fromImageData, fromOnnx, toImageData, toOnnx, type OnnxTensor, type Pixels } from './exchange';
export * from './generated/ops';
export { keep, scope } from './lifetime';
export { manualSeed } from './random';
export { slice, type Slice } from './slice';
export { memory } from './storage';
export { sharesStorage, Tensor, type NestedList } from './tensor';
export { getNumThreads, setNumThreads } from './threads';
export type * from './types';
