// Masks as runs. A row is the list of the columns where it changes: each even entry starts a run of set pixels, and
// the next is one past its end.
#pragma once

#include "kernels/simd/simd.h"

namespace sw {

/// Sets a bit for each change, in `width / 64 + 1` words. Returns their number.
size_t mark_changes(uint64_t* words, const char* row, size_t width);
void list_changes(int32_t* changes, const uint64_t* words, size_t count);

/// Links the changes of two neighbouring rows along the borders between them: `next[a]` is the change that follows `a`.
/// A border runs down the starts of runs and up their ends, and runs that touch at a corner share it. The rows are
/// from `upper` to `lower`, and from there to `end`.
void link_changes(int32_t* next, const int32_t* changes, size_t upper, size_t lower, size_t end);

/// Writes the label of each of `count` runs, and 0 between them.
void paint_runs(int32_t* row, size_t width, const int32_t* changes, const int32_t* labels, size_t count);

/// The first set pixel, or `width`.
size_t first_set(const char* row, size_t width);
/// One past the last set pixel, or `from` if that is larger.
size_t end_of_set(const char* row, size_t from, size_t width);

}  // namespace sw
