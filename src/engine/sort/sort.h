// Sorting along one dim of a tensor, which serves sort, topk and unique.
#pragma once

#include "core/tensor.h"
#include "engine/sort/radix_sort.h"

namespace sw {

struct SortOptions {
  Ranks wanted;
  bool descending = false;
};

/// Writes the wanted elements of each line along `dim`, and their int64 indices. Ties go lowest index first.
/// Either result may be null. They have the shape of `input`, but for `dim`, and lie apart from it.
void sort_along_dim(const Tensor* values, const Tensor* indices, const Tensor& input, int dim,
                    const SortOptions& ordering);

/// The least working memory that sorting whole lines of this length takes.
uint64_t bytes_to_sort(int64_t length, DType dtype);

/// make_keys for any number of values: in pieces that stay in cache, and on several threads.
void make_all_keys(char* keys, const char* values, DType dtype, size_t count, bool descending);

}  // namespace sw
