// Joins and products of tensors that may be deferred. They run the usual engine on one slab of the result at a time,
// with the inputs' part of it computed into a buffer.
#pragma once

#include "core/tensor.h"

namespace sw::fusion {

/// As sw::join().
void join(const Tensor& dst, int dim, TensorList parts);

/// As sw::multiply_matrices(). A matrix is fed where each result is the product of one of its rows and a vector.
void multiply_matrices(const Tensor& out, const Tensor& a, const Tensor& b);

}  // namespace sw::fusion
