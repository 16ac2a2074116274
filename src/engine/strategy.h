// The ways in which the planners can do a job. A test reads this list, and fails unless it has reached each of them
// and checked the result. The thresholds that decide between them are in each family's tuning.h.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw {

enum class Strategy : uint8_t {
  CopyContiguous,     ///< One short run, with no loop.
  CopyStrided,        ///< Row by row, in the order of the destination.
  CopyTransposed,     ///< In tiles, since the source runs across the destination.
  CopyThroughPlanes,  ///< The same, with a few channels parted or woven in a second step.
  CopyConverted,      ///< Through the pointwise engine, which changes the dtype.
  CopyScalar,         ///< One element is converted once, and repeated.
  CopyPackedFirst,    ///< An operand of indexing or repeating that lies across the result is first made contiguous.

  GatherRows,          ///< One call of the kernel for each row. Scatters have these strategies too.
  GatherColumns,       ///< The same for each column, since rows are short.
  GatherRowCopies,     ///< Each row has one offset, so it is a strided copy.
  GatherShuffle,       ///< The same few columns of every row, by permuting bytes.
  GatherSplitRows,     ///< Each row alone, which leaves only one table that varies.
  GatherTiles,         ///< Offsets are checked and summed a tile at a time.
  GatherFlatTiles,     ///< The same, with the rows of a tile made one run.
  ScatterSplitByPage,  ///< Each thread walks all indices, and writes what lands in its own pages.
  ScatterSplitByBand,  ///< Each thread writes one band of columns.

  CatParts,        ///< One copy for each part.
  CatSlabs,        ///< Narrow parts, a slab of the result at a time.
  CatInterleaved,  ///< Single columns, gathered as planes and then interleaved.
  CatFed,          ///< Narrow parts that are deferred are computed a slab at a time.

  PointwiseContiguous,  ///< One call of the kernel, with no loop.
  PointwiseBlocks,      ///< One call for each block. Operands with gaps are staged.
  PointwiseRows,        ///< One call for each row, where it lies.

  FusedRows,      ///< The emitted loop of a chain runs along each row.
  FusedBlocks,    ///< It runs over many short rows as one.
  FusedChannels,  ///< It takes rows of a few channels, however each operand holds them.
  FusedSum,       ///< It adds up each line, and stores only the sums.
  FusedKernels,   ///< There is no loop, so the eager kernels take turns on each block.

  ReduceInner,       ///< Vectors run along each line.
  ReduceOuter,       ///< Vectors run across lines, with a line in each lane.
  ReduceOuterWide,   ///< The same, four vectors at a time.
  ReducePacked,      ///< A line's short runs are packed into long ones first.
  ReduceFed,         ///< The tiles of a deferred input are computed as they are needed.
  ReduceTransposed,  ///< The input is first copied into the output, whose dim order differs.
  ReduceSplitLines,  ///< Threads share each line, since there are too few to share those.

  SortTopK,     ///< A threshold filters each line.
  SortBatched,  ///< Many short lines are sorted at once.
  SortLines,    ///< One line at a time.

  SelectNetwork,    ///< Many short lines are sorted side by side, with a line in each lane.
  SelectPartition,  ///< Quickselect on one line at a time.

  MatmulDots,       ///< Dot products of a few rows with contiguous columns.
  MatmulRows,       ///< A row of the result at a time, with no packing.
  MatmulTiles,      ///< Packed blocks.
  MatmulSwapped,    ///< The transpose of the result is computed, since its rows are short.
  MatmulPrepacked,  ///< Many small matrices are made contiguous together.
  MatmulFed,        ///< A deferred matrix is computed a few rows at a time, for its product with a vector.

  NearestGather,     ///< One gather over all resized dims.
  NearestRowsFirst,  ///< Each row is gathered once, and then repeated whole.
  ResampleCropped,   ///< The positions that a filter reads are first copied out of a much longer dim.

  ConvolutionDirect,       ///< Up to four filters at a time slide along the rows of each channel.
  ConvolutionChained,      ///< One filter does, for four vectors of results that share their loads.
  ConvolutionInterleaved,  ///< One filter for each channel slides along rows of pixels.
  ConvolutionMatmul,       ///< Each block is unfolded, and multiplied by the weights.
  ConvolutionPointwise,    ///< Pixels are the rows of a matrix already.
  PoolingPlanar,           ///< Windows slide along the rows of each channel.
  PoolingInterleaved,      ///< Windows slide along rows of pixels.
  PoolingAcross,           ///< Whole rows are combined where they lie, one dim at a time.
  PoolingReduced,          ///< Wide windows that lie apart are the lines of a reduction.

  FftLanes,      ///< Several lines at once, with one in each lane.
  FftFourStep,   ///< One line is seen as a matrix, whose columns and then rows fill the lanes.
  FftBluestein,  ///< A length with a large prime factor becomes a convolution of a longer one.

  LinalgRows,    ///< One matrix at a time, by operations on its rows.
  LinalgLanes,   ///< Elimination with a small matrix in each lane.
  LinalgJacobi,  ///< The same for eigenvalues and singular values, by Jacobi rotations.

  Count
};

/// Which strategies were chosen since the tests last cleared this.
extern bool reached_strategies[static_cast<size_t>(Strategy::Count)];

/// Every planner passes its choice through here.
inline Strategy chosen(Strategy strategy) {
  // Reading first keeps threads from fighting over the cache line.
  if (bool& is_reached = reached_strategies[static_cast<size_t>(strategy)]; !is_reached) is_reached = true;
  return strategy;
}

}  // namespace sw
