// The serial loops behind unique, bincount and histc.
#pragma once

#include "core/dtype.h"

namespace sw {

/// Sets `order` to the stable lexicographic order of rows of keys. `spare` is as long.
void sort_rows(int64_t* order, int64_t* spare, const char* keys, size_t width, size_t rows, size_t cols);

/// Gives each element the number of its run, where `starts` holds 1 at the first of each run and else 0. With `places`,
/// the i-th number goes to `places[i]`.
void number_runs(int64_t* numbers, const char* starts, const int64_t* places, size_t count);

/// Adds each weight to the total of its bin. Both are float32 or float64.
void add_weights(char* totals, DType dtype, const uint32_t* bins, const char* weights, size_t count);

/// Adds 1 to the count of each bin, where the first count is that of `lowest`.
void count_bins(int64_t* counts, const uint32_t* bins, uint32_t lowest, size_t count);

/// The same for contiguous bytes, each of which is its own bin.
void count_bytes(int64_t* counts, const char* values, size_t count);

/// A value from `lowest` to `highest` belongs to the bin `(value - lowest) * multiplier / divisor`, or to the last.
struct EvenBins {
  double lowest;
  double highest;
  double multiplier;
  double divisor;
  uint32_t count;
};

/// Adds 1 to the count of the bin of each float32 or float64 value. One more count takes those that have no bin.
void count_even_bins(int64_t* counts, const EvenBins& bins, const char* values, DType dtype, size_t count);

}  // namespace sw
