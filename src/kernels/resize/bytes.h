// Weighted sums of uint8 in fixed point, down a picture and across it.
#pragma once

#include "kernels/copy/strided_copy.h"

namespace sw {

/// The arithmetic of one pass. One instruction weighs two positions, by weights of 16 bits.
enum class BytePass : uint8_t {
  /// From bytes to bytes, with weights that have `shift` bits of fraction.
  Coarse,
  /// The same with kFineBits, as an upper part and a lowest byte that are summed apart.
  Fine,
  /// With kWideBits, from bytes to int16 that keep a fraction and an overshoot, and from those back to bytes.
  Widening,
  Narrowing,
};

constexpr int kFineBits = 22;
constexpr int kWideBits = 14;

constexpr size_t input_width(BytePass pass) { return pass == BytePass::Narrowing ? 2 : 1; }
constexpr size_t output_width(BytePass pass) { return pass == BytePass::Widening ? 2 : 1; }

/// The weights of two positions.
struct WeightPair {
  int16_t upper[2];
  int16_t lowest[2];
};

struct RowPair {
  const char* rows[2];
  WeightPair weights;
};

/// Writes exactly `count` sums down the columns of some pairs of rows.
void filter_down(char* dst, const RowPair* pairs, size_t pair_count, size_t count, BytePass pass, int shift);

/// A row is filtered across in groups of up to four adjacent results. Each step loads one vector, picks two inputs for
/// each lane from it, and weighs them.
struct AcrossTable {
  struct Group {
    /// Where the first step loads.
    Step offset;
    uint32_t steps;
  };

  const Group* groups;
  size_t group_count;
  /// For each group its picks, and then the weights of each step: the upper ones and, for Fine, the lowest.
  const Vec* vectors;
  /// The bytes from one step to the next, and from one group's results to the next.
  Step advance;
  Step output;
  bool is_one_step;
  /// Whether a group is one result, which is the sum of its lanes.
  bool sums_lanes;
  BytePass pass;
  int shift;
};

constexpr size_t kRowsTogether = 4;

/// Filters kRowsTogether rows into those of `dst`, each of which needs a spare vector at its end.
void filter_across(const Plane& dst, const char* const* rows, const AcrossTable& table);

}  // namespace sw
