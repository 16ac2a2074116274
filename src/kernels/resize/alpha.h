// RGBA is filtered with its colours weighted by their alpha. Both ways round as Pillow does.
#pragma once

#include <cstddef>

namespace sw {

enum class Alpha : bool { Multiply, Divide };

/// Converts `count` pixels of four bytes. `dst` may be `src`.
void apply_alpha(char* dst, const char* src, size_t count, Alpha direction);

}  // namespace sw
