// The storages whose elements have not been computed yet, each with its expression.
//
// Such a storage is allocated like any other, so a call runs out of memory where it would have, and computing it later
// cannot fail. Memory that is never written costs no time. The host may be stopped at any instruction, so an entry is
// made, replaced or removed by one store, and computing one twice does no harm.
#pragma once

#include "engine/fusion/expression.h"
#include "engine/fusion/fusion.h"
#include "engine/fusion/tuning.h"

namespace sw::fusion {

struct Deferred {
  Expression expression;
  /// Later entries have higher ones.
  uint32_t serial;
  uint32_t scope;
  /// How many times over other expressions have taken in its elements.
  float uses;

  /// Whether taking them in so many more times would repeat more work than storing them costs.
  bool is_overused(float more) const {
    return uses + more > 1 &&
           (uses + more - 1) * static_cast<float>(expression.cost()) > tuning::fusion::kMostRepeatedWork;
  }
};

/// Null if the storage is computed.
Deferred* find_deferred(const char* storage);

/// Whether there is room for another entry, which computing older ones may make.
bool make_room();

/// The same elements in memory that lasts while any entry reads it, for a small tensor that the call has made, such as
/// the means of an image's channels. Nothing if it is too large, or if all such memory is in use.
std::optional<Tensor> lasting_copy(const Tensor& tensor);

/// Takes the place of any entry for the same storage.
void defer(const Expression& expression, const Tensor& out);

/// Computes the entries that read a storage.
void settle_readers(const char* storage);

}  // namespace sw::fusion
