// Weighted sums of an odd number of lines, where taps that lie as far from the middle have the same weight.
#pragma once

#include "kernels/filter/lines.h"

namespace sw {

struct SymmetricWeights {
  /// From the first tap to the middle one, in 32 bits each: a float, or the same int16 twice.
  const uint32_t* values;
  /// For whole numbers: what each sum starts at.
  uint32_t start;
};

using SymmetricKernel = void (*)(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count);

void weigh_floats(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count);

/// From bytes to 16 bits.
void weigh_bytes(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count);

/// From uint16 to bytes, by sums in 16 bits of which 8 are fraction.
void weigh_shorts(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count);

/// From int16 to bytes, by sums in 32 bits of which 16 are fraction.
void weigh_shorts_wide(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count);

}  // namespace sw
