// Inside a scope, a pointwise op on a large tensor only notes its expression, which is computed in one pass when
// something needs its elements. See "Fusion" in docs/architecture.md.
#pragma once

#include "engine/fusion/tuning.h"
#include "engine/pointwise/map.h"

namespace sw::fusion {

/// What an op may do with deferred tensors. The inputs of any other are computed before it is called.
enum class Role : uint8_t {
  None,
  /// It reaches elements only through map(), copy_elements() and a ReduceJob with one input and one pass, or after
  /// settle().
  Reads,
  /// It does so with its own results too, which may therefore be deferred.
  Defers,
};

struct State {
  /// The host keeps this at the number of the current scope, or at 0 where nothing may be deferred.
  uint32_t scope;
  /// It is 0 while nothing is deferred, and changes whenever something is.
  uint32_t version;
  /// Smaller results are computed at once. Tests lower it.
  uint32_t min_elements = tuning::fusion::kMinElements;
  /// That of the op that is running.
  Role role;
};

extern State state;

/// Defers a mapping, or runs it in one pass with its deferred inputs. Otherwise it returns false, and all is ready for
/// running it as usual.
bool fuse(const Tensor& out, Operands inputs, const Mapping& mapping);

/// Whether fuse() has a say in writing `out`.
inline bool applies_to(const Tensor& out) {
  return state.role != Role::None && (state.version != 0 || out.capacity >= state.min_elements);
}

/// Computes a storage if it is deferred.
void settle(const char* storage);

/// Also computes all that would read it later.
void prepare_write(const char* storage);

/// Computes what a scope has deferred, or for 0 everything.
void settle_scope(uint32_t scope);

/// Computes everything, for a form of an op that does not keep to its role.
inline void opt_out() {
  state.role = Role::None;
  settle_scope(0);
}

/// Forgets what the call deferred, except the storage that it has handed over, if any.
void end_fused_call(const char* result);

/// Frees a storage of the host's, as soon as nothing deferred reads it.
void release(char* storage);

}  // namespace sw::fusion
