// Sums whose terms never leave the registers of an emitted loop.
#pragma once

#include "core/tensor.h"

namespace sw::fusion {

/// Writes the sums of a deferred float32 input over `dims`, with the very bits that the engine of reductions gives.
/// Returns false unless lines have a few elements, or are contiguous and fit one tile.
bool try_sum(const Tensor& result, const Tensor& input, DimSet dims);

}  // namespace sw::fusion
