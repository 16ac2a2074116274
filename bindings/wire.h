// The format of the scratch area, through which arguments, results and errors cross as doubles. js/wire.ts is its twin.
#pragma once

#include <span>

#include "engine/value.h"

namespace sw::wire {

/// The scratch area, with room for at least `slots` doubles. Growing keeps its contents; asking for 0 shrinks it back.
/// Null if memory is out.
double* scratch(size_t slots);

/// Reads `count` tagged values from the start of the scratch area.
std::span<const Value> read_values(size_t count);

/// Makes room for these results, so that writing them cannot fail.
void reserve_results(size_t count);

/// Writes results, and hands their new storages over to the host.
const double* write_results(Results::Kind kind, TensorList tensors);

}  // namespace sw::wire
