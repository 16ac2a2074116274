// Gives a reduction the elements of a deferred tensor a tile at a time, so that they never leave the cache.
#pragma once

#include "engine/fusion/evaluate.h"

namespace sw::fusion {

/// The expression of `input`, if it is deferred and worth feeding to a reduction that reads it once.
const Expression* offer_feed(const Tensor& input);

/// One thread's way to compute parts of an expression somewhere other than its target.
class Feed {
 public:
  explicit Feed(const Expression& expression);

  /// Computes the `count` elements that the target would hold from `first` on.
  void fill(char* dst, const char* first, size_t count);

 private:
  Block first_block();

  const Expression& expression_;
  /// The target, and then the loads.
  const Place* places_[kMaxOperands];
  int count_ = 0;
  Block whole_;
  Evaluator evaluator_;
};

}  // namespace sw::fusion
