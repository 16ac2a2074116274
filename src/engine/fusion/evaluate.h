// Computes an expression, block by block.
#pragma once

#include "engine/fusion/schedule.h"

namespace sw::fusion {

/// Writes all elements to the target. It neither allocates nor fails.
void evaluate(const Expression& expression);

/// One thread's buffers. Operand 0 of a block is the result, and the expression's loads follow in order.
class Evaluator {
 public:
  explicit Evaluator(const Schedule& schedule);

  /// Takes a block of any size.
  void run(const Block& block);

 private:
  /// What a leaf's buffer holds: a broadcast operand is the same in block after block.
  struct Staged {
    const char* source;
    size_t rows;
    size_t cols;
  };

  Block part_of(const Block& block, size_t row, size_t col, size_t rows, size_t cols) const;
  void run_tile(const Block& tile);
  void run_kernels(const Block& tile) const;
  void run_terms(const Block& tile);
  Plane find_leaf(int term, const Block& tile);
  void compute(int term, const Plane& result, const Block& tile) const;

  const Schedule& schedule_;
  Plane planes_[kMostTerms];
  Staged staged_[kMostTerms];
  alignas(64) char buffers_[Schedule::kBufferBytes];
};

}  // namespace sw::fusion
