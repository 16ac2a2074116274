// The one stable sort, of keys (kernels/keys.h), in linear time. It neither allocates nor fails.
#pragma once

#include "kernels/sort.h"

namespace sw {

/// The places from `first` up to `last` of a sorted sequence.
struct Ranks {
  size_t first;
  size_t last;
};

/// Two buffers, each with room for 4 entries more than are sorted.
struct SortSpace {
  Entry* entries;
  Entry* spare;
};

/// Returns entries, in one of the buffers, that are right at the wanted ranks. Their offsets count `step` bytes for
/// each key, which must be 8 for wide keys.
Entry* sort_keys(const char* keys, size_t step, size_t count, Ranks wanted, const SortSpace& space);

}  // namespace sw
