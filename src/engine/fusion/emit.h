// Writes the module of a program's loop.
#pragma once

#include "engine/fusion/program.h"

namespace sw::fusion {

/// The most that a module and its constants take together.
constexpr size_t kMostModuleBytes = 32 << 10;

/// Writes the loop's constants and then its module into kMostModuleBytes at `room`, where the constants must stay.
/// Returns the module, which is empty if it does not fit.
std::span<const uint8_t> emit(const Program& program, uint8_t* room);

}  // namespace sw::fusion
