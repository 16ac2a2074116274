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

/// Pixels of up to four adjacent channels, which are `step` elements apart. That is at most 4 too.
struct PixelRow {
  uint32_t channels;
  uint32_t step;
  uint32_t length;
};

/// What the four lanes hold in a pass across. Each step of it weighs two inputs in each lane.
enum class AcrossLanes : uint8_t {
  /// Up to four adjacent results, whose inputs are picked from one vector. A group's table has the picks, and then a
  /// vector of weights for each step.
  Results,
  /// Eight inputs of one result, for long windows of a single channel. The table has a vector for each step.
  Taps,
  /// Four rows, for pixels that many windows read. They are first transposed, and their windows start at even pixels.
  /// The table has a WeightPair for each step.
  Rows,
};

struct AcrossTable {
  struct Group {
    /// Where the first step loads.
    Step offset;
    uint32_t steps;
  };

  const Group* groups;
  size_t group_count;
  /// For Fine, each vector of weights is followed by one of their lowest bytes.
  const char* entries;
  AcrossLanes lanes;
  PixelRow row;
  /// The results in a group.
  uint32_t results;
  bool is_one_step;
  BytePass pass;
  int shift;

  uint64_t scratch_bytes() const {
    return lanes == AcrossLanes::Rows ? (row.length + uint64_t{8}) * 8 * row.channels : 0;
  }
};

constexpr size_t kRowsTogether = 4;

/// Filters kRowsTogether rows into those of `dst`, each of which needs a spare vector at its end.
void filter_across(const Plane& dst, const char* const* rows, const AcrossTable& table, char* scratch);

}  // namespace sw
