// The loops that have been compiled, by their programs.
#pragma once

#include "engine/fusion/program.h"

namespace sw::fusion {

/// A program's loop, which is compiled once the `elements` that it was wanted for add up to repay that. Until then it
/// is null, as it is if the host refuses or the cache is full. Inside a job on threads, nothing is compiled.
EmittedLoop find_loop(const Program& program, size_t elements);

/// Empties the cache if it is full. No loop may be in use.
void make_room_for_loops();

}  // namespace sw::fusion
