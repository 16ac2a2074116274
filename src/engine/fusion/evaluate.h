// Computes an expression: turns its terms into a tape, and runs that over blocks of its operands.
#pragma once

#include "engine/fusion/expression.h"
#include "engine/staging.h"
#include "kernels/pointwise/functors.h"

namespace sw::fusion {

/// In the order of Formula.
inline constexpr const math::Functor* kFunctors[] = {
#define SW_ENTRY(Name, function, inputs) &math::k##Name,
    SW_SHARED_FORMULAS(SW_ENTRY)
#undef SW_ENTRY
};

/// Writes all elements to the target. It neither allocates nor fails.
void evaluate(const Expression& expression);

/// One thread's tape and buffers. Operand 0 of a block is the result, and the expression's loads follow in order.
class Evaluator {
 public:
  /// The elements that a buffer holds.
  static constexpr size_t kMostStaged = 4096;

  /// Blocks will have the steps of `whole`, and at most its columns.
  Evaluator(const Expression& expression, const Block& whole, DType result);

  /// How many elements a block should have at most. It may always have kMostStaged.
  size_t room() const { return room_; }
  void run(const Block& block);

 private:
  static constexpr int kMostSteps = 4 * kMostTerms + 2;

  struct Operand {
    DType stored;
    /// What the tape reads or writes.
    DType wanted;
    /// Whether it has one value for each row.
    bool is_scalar;
    /// Whether it has one float32 for each row of three, and those lie in order.
    bool is_tripled;
    /// What `buffer` holds: a broadcast operand is the same in block after block.
    const char* source;
    size_t rows;
    size_t cols;
    alignas(16) char buffer[4 * (kMostStaged + kTapeLanes)];
  };

  bool is_direct(int operand, const Block& block) const;
  bool is_scalar(int term) const;
  bool is_in_memory(int term) const;
  void emit(Formula formula, unsigned flags, int term);
  bool is_simple_product(int term) const;
  void spill(int term);
  void compute(int term);

  const Expression& expression_;
  /// Whether the tape runs along each row, or else along all rows of a block as one.
  bool by_rows_;
  size_t room_;
  int operand_count_ = 1;
  int step_count_ = 0;
  /// The term that the accumulator holds after the steps so far.
  int held_ = -1;
  uint8_t uses_[kMostTerms] = {};
  bool is_spilled_[kMostTerms] = {};
  /// For each term that is a load, and each step that reads one. Otherwise 0.
  uint8_t operand_of_term_[kMostTerms] = {};
  uint8_t operand_of_step_[kMostSteps];
  TapeStep steps_[kMostSteps];
  alignas(64) float spills_[kMostTerms][kTapeLanes];
  Operand operands_[kMaxOperands];
};

}  // namespace sw::fusion
