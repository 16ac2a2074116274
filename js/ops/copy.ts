// Copying and converting
import type { DType } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import type { Dims, MemoryFormat, Operand, Shape } from '../tensor/types';

/**
 * Converts to the dtype of `other`. A view if it has that already.
 * @forms method out
 * @fusion defers
 */
export declare function typeAs(input: Tensor, other: Tensor): Tensor;

/**
 * The values of `src`, broadcast and converted, with the shape, dtype and dim order of `input`.
 * `nonBlocking` must be false: every op is synchronous.
 * @forms function inplace out
 * @fusion defers
 */
export declare function copy(input: Tensor, src: Tensor, nonBlocking?: false): Tensor;

/**
 * A copy, by default in the same dim order.
 * @forms function method out
 * @fusion defers
 */
export declare function clone(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * A view if the tensor is already laid out in row-major order, or in `memoryFormat`, and else a copy that is.
 * @forms method out
 * @fusion defers
 */
export declare function contiguous(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Whether the elements lie in row-major order, or in `memoryFormat`, without gaps. For an empty tensor as
 * `'channelsLast'`, PyTorch may answer otherwise.
 * @forms method
 * @fusion reads
 */
export declare function isContiguous(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): boolean;

/**
 * Sets every element to a number, or to the value of a 0-d tensor.
 * @forms function inplace out
 * @native fill_with
 */
export declare function fill(input: Tensor, value: Operand): Tensor;

/**
 * Sets every element to 0.
 * @forms inplace
 */
export declare function zero(input: Tensor): Tensor;

/**
 * Converts to a dtype, or to that of another tensor. A view if nothing changes, unless `copy` is set.
 * @forms method out
 * @fusion defers
 */
export declare function to(
  input: Tensor,
  dtype?: DType | Tensor,
  keywords?: { copy?: boolean; memoryFormat?: MemoryFormat },
): Tensor;

/**
 * Converts to bool. A view if it is that already.
 * @forms method out
 * @native cast<DType::Bool>
 * @fusion defers
 */
export declare function bool(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to uint8. A view if it is that already.
 * @forms method out
 * @native cast<DType::UInt8>
 * @fusion defers
 */
export declare function byte(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to int8. A view if it is that already.
 * @forms method out
 * @native cast<DType::Int8>
 * @fusion defers
 */
export declare function char(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to int16. A view if it is that already.
 * @forms method out
 * @native cast<DType::Int16>
 * @fusion defers
 */
export declare function short(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to int32. A view if it is that already.
 * @forms method out
 * @native cast<DType::Int32>
 * @fusion defers
 */
export declare function int(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to int64. A view if it is that already.
 * @forms method out
 * @native cast<DType::Int64>
 * @fusion defers
 */
export declare function long(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to float16. A view if it is that already.
 * @forms method out
 * @native cast<DType::Float16>
 * @fusion defers
 */
export declare function half(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to bfloat16. A view if it is that already.
 * @forms method out
 * @native cast<DType::BFloat16>
 * @fusion defers
 */
export declare function bfloat16(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to float32. A view if it is that already.
 * @forms method out
 * @native cast<DType::Float32>
 * @fusion defers
 */
export declare function float(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to float64. A view if it is that already.
 * @forms method out
 * @native cast<DType::Float64>
 * @fusion defers
 */
export declare function double(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to complex64. A view if it is that already.
 * @forms method out
 * @native cast<DType::Complex64>
 */
export declare function cfloat(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to complex128. A view if it is that already.
 * @forms method out
 * @native cast<DType::Complex128>
 */
export declare function cdouble(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * A contiguous copy.
 * @forms function out
 */
export declare function aliasCopy(input: Tensor): Tensor;

/**
 * A contiguous copy of what `asStrided` views.
 * @forms function out
 * @native CopyOf<as_strided>::op
 */
export declare function asStridedCopy(
  input: Tensor,
  size: Shape,
  stride: readonly number[],
  storageOffset?: number | null,
): Tensor;

/**
 * A contiguous copy of what `diagonal` views.
 * @forms function out
 * @native CopyOf<diagonal>::op
 */
export declare function diagonalCopy(input: Tensor, offset?: number, dim1?: number, dim2?: number): Tensor;

/**
 * A contiguous copy of what `expand` views.
 * @forms function out
 * @native CopyOf<expand>::op
 */
export declare function expandCopy(input: Tensor, size: Shape): Tensor;

/**
 * A contiguous copy of what `narrow` views.
 * @forms function method out
 * @native CopyOf<narrow>::op
 */
export declare function narrowCopy(input: Tensor, dim: number, start: number, length: number): Tensor;

/**
 * A contiguous copy of what `permute` views.
 * @forms function out
 * @native CopyOf<permute>::op
 */
export declare function permuteCopy(input: Tensor, dims: readonly number[]): Tensor;

/**
 * A contiguous copy of the slice `start:end:step` of `dim` (0 by default).
 * @forms function out
 * @native CopyOf<slice_of>::op
 */
export declare function sliceCopy(
  input: Tensor,
  dim?: number,
  start?: number | null,
  end?: number | null,
  step?: number,
): Tensor;

/**
 * Contiguous copies of the pieces that `split` views.
 * @forms function out
 * @native CopyOf<split>::op
 */
export declare function splitCopy(input: Tensor, splitSize: number, dim?: number): Tensor[];

/**
 * Contiguous copies of the pieces that `splitWithSizes` views.
 * @forms function out
 * @native CopyOf<split_with_sizes>::op
 */
export declare function splitWithSizesCopy(input: Tensor, splitSizes: Shape, dim?: number): Tensor[];

/**
 * A contiguous copy of what `squeeze` views.
 * @forms function out
 * @native CopyOf<squeeze>::op
 */
export declare function squeezeCopy(input: Tensor, dim?: Dims): Tensor;

/**
 * A contiguous copy of what `t` views.
 * @forms function out
 * @native CopyOf<t>::op
 */
export declare function tCopy(input: Tensor): Tensor;

/**
 * A contiguous copy of what `transpose` views.
 * @forms function out
 * @native CopyOf<transpose>::op
 */
export declare function transposeCopy(input: Tensor, dim0: number, dim1: number): Tensor;

/**
 * Contiguous copies of the pieces that `unbind` views.
 * @forms function out
 * @native CopyOf<unbind>::op
 */
export declare function unbindCopy(input: Tensor, dim?: number): Tensor[];

/**
 * A contiguous copy of what `unfold` views.
 * @forms function out
 * @native CopyOf<unfold>::op
 */
export declare function unfoldCopy(input: Tensor, dimension: number, size: number, step: number): Tensor;

/**
 * A contiguous copy of what `unsqueeze` views.
 * @forms function out
 * @native CopyOf<unsqueeze>::op
 */
export declare function unsqueezeCopy(input: Tensor, dim: number): Tensor;

/**
 * A contiguous copy of the same bytes as another dtype.
 * @forms function out
 */
export declare function viewCopy(input: Tensor, dtype: DType): Tensor;

/**
 * A contiguous copy in another shape, in which one size may be -1.
 * @forms function out
 */
export declare function viewCopy(input: Tensor, size: Shape): Tensor;

/**
 * A copy of `input` in which the slice `start:end:step` of `dim` holds `src`, which has exactly its shape.
 * @forms function method out
 */
export declare function sliceScatter(
  input: Tensor,
  src: Tensor,
  dim?: number,
  start?: number | null,
  end?: number | null,
  step?: number,
): Tensor;

/**
 * A copy of `input` in which a diagonal holds `src`, which has exactly its shape.
 * @forms function method out
 */
export declare function diagonalScatter(
  input: Tensor,
  src: Tensor,
  offset?: number,
  dim1?: number,
  dim2?: number,
): Tensor;

/**
 * A copy of one slice, with `dim` removed.
 * @forms function method out
 */
export declare function selectCopy(input: Tensor, dim: number, index: number): Tensor;

/**
 * A copy of `input` with one slice replaced by `src`, which has exactly the slice's shape and any dtype.
 * @forms function method out
 */
export declare function selectScatter(input: Tensor, src: Tensor, dim: number, index: number): Tensor;

/**
 * `input` itself if it is contiguous and of this dtype, and else a copy that is.
 * @forms internal
 * @fusion defers
 */
export declare function packed(input: Tensor, dtype: DType): Tensor;

/**
 * The dims from outermost to innermost in memory.
 * @forms internal
 * @native dim_order_of
 * @fusion reads
 */
export declare function dimOrder(input: Tensor): Tensor;

/**
 * The checksum of zip files, after bytes whose checksum was `before`.
 * @forms internal
 */
export declare function crc32(input: Tensor, before: number): Tensor;
