// Plans how the blocks of an expression are computed. Most chains are one emitted loop. A long formula such as `exp`
// keeps its eager kernel, which runs between two loops on a block that stays in cache. Without loops, every step does.
#pragma once

#include "engine/fusion/expression.h"
#include "engine/strategy.h"

namespace sw::fusion {

/// A set of terms, one bit each.
using Terms = uint64_t;

/// For float32 [1080, 1920, 3], `(x * gain).exp() + x` with three gains is FusedChannels, in blocks of 672 pixels: a
/// loop multiplies into one buffer, a kernel fills another, and a second loop adds into the result.
struct Schedule {
  enum class Home : uint8_t {
    /// It exists only inside the loops that use it.
    Registers,
    /// Loops read this leaf where it lies.
    InPlace,
    /// One value of this leaf for each row is converted into its buffer.
    Column,
    /// It has a block's elements in order: in its buffer, unless they lie so anyway.
    Dense,
  };

  struct Slot {
    Home home;
    /// A load's position in a block, whose operand 0 is the result.
    uint8_t operand;
    /// Where its buffer starts.
    uint32_t buffer;
    /// What computes it, and from which terms. Without a loop, its kernel does.
    EmittedLoop loop;
    Terms leaves;
  };

  /// The most that all buffers take.
  static constexpr size_t kBufferBytes = kMostTerms * (256 * sizeof(double) + kReadSlack);

  /// Blocks will have the steps of `whole`, and at most its columns. They have so many `elements` in all.
  Schedule(const Expression& expression, const Block& whole, size_t elements);
  /// Uses kernels alone, which take any block.
  explicit Schedule(const Expression& expression);

  /// A loop that adds up each row of such blocks, if the expression can be one loop and that is compiled. It has all
  /// leaves as operands.
  static EmittedLoop find_sum(const Expression& expression, const Block& whole, size_t elements);

  const Expression& expression;
  Strategy strategy = Strategy::FusedKernels;
  /// The operands and the columns of `whole`.
  int operands;
  size_t cols = 0;
  /// The most elements in a block, and the fewest rows that it should have.
  size_t room;
  size_t height = 1;
  /// Whether one loop reads all leaves where they lie, or as one value for each row.
  bool is_one_loop;
  Slot slots[kMostTerms];

 private:
  bool is_spliced(const Term& term) const;
  void choose_homes(const Block& whole);
  bool find_access(const Plane& plane, DType stored, Access& access) const;
  Program program_of(int root, const Block& whole);
  void place_buffers(bool buffers_result);
};

/// Whether an emitted loop can pick elements that lie so many bytes apart out of whole vectors.
bool can_gather(Step step, DType dtype);

}  // namespace sw::fusion
