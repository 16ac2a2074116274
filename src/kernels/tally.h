// The serial loops behind unique and bincount.
#pragma once

#include "core/dtype.h"

namespace sw {

/// Sets `order` to the stable lexicographic order of rows of keys. `spare` is as long.
void sort_rows(int64_t* order, int64_t* spare, const char* keys, size_t width, size_t rows, size_t cols);

/// Gives each element the number of its run, where `starts` holds 1 at the first of each run and else 0. With `places`,
/// the i-th number goes to `places[i]`.
void number_runs(int64_t* numbers, const char* starts, const int64_t* places, size_t count);

/// Adds to the total of each bin: 1 if totals are int64, and else its weight, a float32 or float64 like them.
void tally(char* totals, DType dtype, const uint32_t* bins, const char* weights, size_t count);

}  // namespace sw
